"""Every feature and choice against a plain restatement, which is given only what the player can see."""

from dataclasses import replace

import pytest

from support.plain_words import View
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.state import State
from trickbook.engine.words import features
from trickbook.engine.words.conditions import ABSENT
from trickbook.pipelines.experiments.design import read_experiment
from trickbook.pipelines.experiments.jobs import run_job
from trickbook.pipelines.words.conditions import Condition
from trickbook.pipelines.words.vocabulary import CARDS, CHOICES, FEATURES, choices_for, features_for

RULES = list(map(Rules.of, ["rotterdam trump_source=drawn", "leiden", "kruisjassen", "tarneeb"]))
FIRST_LEAD = (Condition("trick", "=", "1"), Condition("place", "=", "1"))


def found(rules, most=40, **options):
    experiment = read_experiment(rules, {"try": "bot bot", "bots": "basic", **options})
    job = run_job(experiment, range(1, 1 + most // 4), most)
    for table, row, (trial, _) in zip(job.tables, job.features, job.trials, strict=True):
        case = dict(zip(features.FEATURES, row, strict=True)) | {"move": trial.move, "named": trial.named}
        yield case, View(State(rules, table, tuple(trial.hands.tolist())).seen_by(table.turn))


def test_the_vocabulary_names_what_the_engine_works_out():
    assert set(FEATURES) == set(features.FEATURES)
    for name, bits in (("holds", features.Holds), ("suit_holds", features.SuitHolds)):
        assert [word.replace("-", "_") for word in FEATURES[name].values] == list(bits._fields)


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES, ids=str)
def test_features_are_what_the_player_sees(rules):
    seen = [each for first in (1, 2, 4) for each in found(rules, 80, when=f"place=3 trick>={first}")]
    assert len(seen) == 240
    for case, view in seen:
        restated = view.features() | view.suit_at_hand(view.cards[0][1]) | {"choices": "same"}
        for name in features_for(rules):
            wanted, words = ABSENT if restated[name] is None else restated[name], FEATURES[name].values
            got = {word for bit, word in enumerate(words) if case[name] >> bit & 1} if words else case[name]
            assert got == ({wanted} if isinstance(wanted, str) else wanted), (name, view.held, view.cards)


def test_on_a_lead_the_suit_at_hand_is_that_of_the_first_side_card():
    seen = list(
        found(Rules.of("tarneeb"), 200, when="decision=lead trick>=6", **{"try": "lowest highest-trump"})
    )
    for case, view in seen:
        wanted = view.suit_at_hand(card_text(case["move"])[1])
        assert (case["suit_length"], case["suit_rounds"]) == (wanted["suit_length"], wanted["suit_rounds"])
        assert case["suit_void"] == ("opponent" in wanted["suit_void"]) + 2 * (
            "partner" in wanted["suit_void"]
        )
    assert {case["suit_void"] for case, _ in seen} == {0, 1, 2, 3}


@pytest.mark.parametrize("kraken", ["all", "points"])
def test_a_kraak_is_a_defenders_and_changes_only_the_score(kraken):
    experiment = read_experiment(Rules.of(f"rotterdam kraken={kraken}"), {"try": "double pass"})
    job = run_job(experiment, range(1, 9), 200)
    doubled, plain = job.trials.T
    assert ((job.tables["turn"] - job.tables["maker"]) % 2 == 1).all() and len(job.tables) == 200
    assert (doubled["tricks"] == plain["tricks"]).all() and 0 < plain["made"].sum() < 200
    undoubled = run_job(replace(experiment, choices=("bot", "bot"), when=FIRST_LEAD), range(1, 9), 100)
    assert (abs(job.values[::2, 1]) == abs(undoubled.values[:, 0])).all()
    if kraken == "all":
        assert (job.values[:, 0] == 2 * job.values[:, 1]).all()
    else:
        assert (abs(job.values[:, 0]) >= 324).all() and not (doubled["ours"] * doubled["theirs"]).any()


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("when", ["decision=lead", "place>=2 trick>=2"])
def test_cards_are_those_that_the_choices_name(rules, when):
    needs_a_trick = ("cheapest-winner", "finesse", "sure-winner", "best-winner", "smear")
    for name in (each.name for each in CARDS if each.applies(rules)):
        seen = list(found(rules, when=when, **{"try": f"{name} bot"}))
        assert seen or name in (needs_a_trick if when == "decision=lead" else ["draw-trumps"])
        for case, view in seen:
            assert card_text(case["move"]) in view.cards_for(name), (name, view.held, view.plays)


@pytest.mark.parametrize("rules", list(map(Rules.of, ["utrecht", "leiden", "tarneeb"])), ids=str)
def test_calls_are_the_cheapest_for_the_suit_that_the_choices_name(rules):
    honours = (
        game_of(rules).trump_ranks
        if game_of(rules).has_card_points
        else dict(zip("AKQJ", (4, 3, 2, 1), strict=True))
    )
    measures = {
        "longest-suit": len,
        "strongest-suit": lambda cards: sum(honours.get(card[0], 0) for card in cards),
        "suit-with-jack": lambda cards: len(cards) * any(card[0] == "J" for card in cards),
    }
    for name in measures.keys() & choices_for(rules).keys():
        seen = list(found(rules, **{"try": f"{name} bot"}))
        assert len(seen) == 40
        for case, view in seen:
            suit = SUITS[case["named"]]
            assert measures[name](view.suit(suit)) == max(measures[name](view.suit(each)) for each in SUITS)
            if view.state.is_calling:
                calls = [call_text(call) for call in view.state.legal_moves]
                assert call_text(case["move"]) == next(
                    call for call in calls if call.isdecimal() or call.endswith(suit)
                )


def test_a_bid_is_for_its_tricks_and_partners_suit_is_one_that_partner_showed():
    assert {call_text(case["move"]) for case, _ in found(Rules.of("tarneeb"), **{"try": "9 pass"})} == {"9"}
    seen = list(found(Rules.of("tarneeb"), **{"try": "partners-suit bot"}))
    assert len(seen) == 40 and CHOICES["bid-9"].label == "a bid of 9"
    for case, view in seen:
        led = [card[1] for seat, card in view.plays[::4] if seat == view.seat ^ 2 and card[1] != view.trump]
        assert card_text(case["move"])[1] == led[0]
