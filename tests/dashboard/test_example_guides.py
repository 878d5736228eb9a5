"""The example guides build anywhere, and their rules are what their charts show."""

import pytest

from support.commands import trickbook
from trickbook.dashboard.guide import workload
from trickbook.dashboard.guide.formats import answers_of
from trickbook.dashboard.guide.spec import EXAMPLES, GUIDE
from trickbook.dashboard.runtime.limits import PUBLIC
from trickbook.engine.games.rules import GAMES
from trickbook.pipelines.store.sources import list_sources

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("example-guides")]
# For each section, by the group in its chart: the call that the text advises, or whether it says that the first
# choice gains (+) or loses (-). If new bots fail this, the text has to be rewritten.
ADVISED = {
    "klaverjassen": [
        {
            "2, jack and nine": "play",
            "3, just the jack": "play",
            "2, just the jack": "play",
            "4, just the nine": "play",
        },
        {"forehand": "+", "second": "-", "third": "+", "dealer": "-"},
        {"1": "-", "3": "+"},
        {"2": "-", "4": "+"},
        {"partner": "+", "defender": "-"},
        {"master": "+", "beatable": "-"},
        {"3": "+", "4": "+"},
    ],
    "tarneeb": [
        {"4, ≤7": "pass", "5, ≤7": "pass", "4, 12–15": "7", "5, 8–11": "7", "6, 8–11": "8", "6, 12–15": "8"},
        {"4": "-", "6": "+"},
        {"4": "-", "5": "-", "6": "-"},
        {"5": "+", "6": "+", "7": "+"},
        {"3": "+"},
        {"8": "-", "9": "-"},
    ],
    "kruisjassen": [
        {"2": "-", "4": "+"},
        {"1": "-"},
        {"0..9": "-", "10..19": "+", "20..29": "+"},
        {"master": "+", "beatable": "-"},
    ],
}
# The exceptions that the texts mention. A chart must find no other.
EXCEPTIONS = {
    "klaverjassen": {
        "suit_void=partner side_aces>=1",
        "roem_cost>=1",
        "place<=3 roem_cost>=10",
        "roem_cost>=10",
    },
    "tarneeb": {
        "trumps=5 strength<=8",
        "bid=7 trumps>=6",
        "bid=8 trumps>=6",
        "trumps=4 partner_called=nothing",
    },
    "kruisjassen": {"trumps=2 side_aces=2"},
}


def shown_by(table):
    if "call" in table:
        return {f"{trumps}, {held}": call for trumps, held, call in table.iloc[:, :3].itertuples(index=False)}
    first = table.drop_duplicates("group").itertuples()
    return {row.group: "+" if row.low > 0 else "-" if row.high < 0 else "" for row in first}


@pytest.mark.parametrize("game", GAMES)
def test_a_guides_rules_are_what_its_charts_show(store, game):
    guide = GUIDE.read(EXAMPLES[game].read_bytes(), game)
    found = answers_of(store, guide)
    evidence = [each for source, each in found.items() if source.chart != "experiment-example"]
    assert len(found) == 2 * len(evidence) and not any(each.table.empty for each in found.values())
    for each, advised in zip(evidence, ADVISED[game], strict=True):
        assert advised.items() <= shown_by(each.table).items(), each.sentence
        if "exception" in each.table:
            assert set(each.table["group"][each.table["exception"]]) <= EXCEPTIONS[game], each.sentence
    assert len(found) <= PUBLIC.charts_in_a_guide
    assert workload.deals_of_work(store, tuple(found)) <= PUBLIC.deals_in_a_guide
    for options in (dict(source.options) for source in found):
        assert int(options.get("situations", 0)) <= PUBLIC.situations
        assert int(options.get("deals", 0)) <= PUBLIC.simulated_deals


@pytest.mark.parametrize("game", GAMES)
def test_a_guide_builds_on_an_empty_database(store, tmp_path, game):
    assert trickbook("guide", game, "--out", tmp_path / "guide.html", "--lang", "ar").status == 0
    page = (tmp_path / "guide.html").read_text("utf-8")
    assert page.count("<aside>") == page.count("<blockquote>") == len(ADVISED[game])
    assert '<html lang="ar" dir="rtl">' in page and "الاستثناءات" in page
    assert not list_sources(store)
