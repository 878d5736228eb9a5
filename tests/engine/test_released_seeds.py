"""The released bots play their seeds for ever as they did. The digests were recorded with version 0.1.0."""

import hashlib

import pytest

from support.runs import run_of
from trickbook.engine.simulation import play_matches

DEALS = {
    "random": 1000,
    "basic": 1000,
    "basic:signals=false:boldness=2,random": 300,
    "expert:effort=24,basic": 8,
    "expert:effort=16:boldness=-1": 4,
}
FIELDS = "hands calls plays score dealer offered maker trump bid forced made pit"
FIELDS += " points roem tricks honours strength free_choices ends_match"
DIGESTS = {
    "rotterdam": "2d2ad70a 8b8372e7 8a787bc7 08614546 27b182ae",
    "amsterdam": "f74cd51e 366a65ed 28d385a2 c3095ba6 cb886524",
    "amsterdam-club": "df9fb36a f755a26f 887747e2 74460380 83157f75",
    "utrecht": "7624bd0b 2ff27508 7341c281 02a6b293 9935210e",
    "leiden": "35e42a98 b8c19396 0c177d21 09b97703 b2af4c4d",
    "kruisjassen": "858cd8a4 6fc138ea 7b8dfad3 1b388665 0d5f22ec",
    "tarneeb": "465b6809 4916b30a 81ba6894 5846ce97 de284654",
    "tarneeb-standard": "8fdbe695 b1d5c836 06cf3fd4 c70028d9 be420d79",
    "tarneeb-strict": "10f0f680 faa113bb a2a7d70e a8d6f711 07b2a614",
    "rotterdam trump_source=drawn": "5f360abc 8c988ee5 5b4cd246 e21450ac 7da75337",
    "amsterdam trump_source=drawn may_pass=false first_clubs=false": "3779150d e35c2f52 a3f9181f 8ad3ad21 fcae794b",
    "amsterdam-club trump_source=rotating counter_pit=true target=1500": "8ce6d55c 64b5e0b5 20aebcba 4ebd7ede b91886b3",
    "rotterdam trump_source=auction min_bid=2 overtrump=free four_of_a_kind=any": "bd1a0a3c ec592968 8a175360 32c24c43 3e2b2e6e",
    "kruisjassen target=3": "bf566c94 a98b077a 0ecca9c2 862bbd81 0d5f22ec",
    "tarneeb-standard all_pass=dealer_bids opener=last_winner target=41": "ad2eadaa 4d59432c 3bfe6619 0a9a1775 4c63fb13",
}


@pytest.mark.parametrize("bots", DEALS)
@pytest.mark.parametrize("rules", DIGESTS)
def test_a_seed_gives_the_released_deals(rules, bots):
    deals = play_matches(run_of(rules, bots, seed=7), range(1, 1001), DEALS[bots])
    digest = hashlib.sha256(str([deals[field].tolist() for field in FIELDS.split()]).encode()).hexdigest()
    assert digest[:8] == dict(zip(DEALS, DIGESTS[rules].split(), strict=True))[bots]
