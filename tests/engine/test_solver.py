import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from random import Random

import pytest

from support import plain_rules as plain
from support.outside import reference_lines
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.cards import SUITS, card_text, cards_in, mask_of, parse_cards, parse_suit
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.errors import IllegalError, TrickbookError, UsageError
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.simulation import Run, play_matches
from trickbook.engine.solver import Solver, klaverjas, positions
from trickbook.engine.solver.transpositions import EDITIONS

ROTTERDAM, TARNEEB = Rules.of("rotterdam"), Rules.of("tarneeb")
SOLVER = Solver()


def logged_position(line):
    deal, plays = blank_deals(1)[0], parse_cards(line["plays"])
    deal.hands[:] = [mask_of(parse_cards(hand)) for hand in line["hands"]]
    deal.dealer, deal.maker, deal.bid = line["dealer"], line["maker"], line.get("bid", -1)
    deal.trump, deal.cards_played, deal.plays[: len(plays)] = parse_suit(line["trump"]), len(plays), plays
    return positions(Rules.of(line["rules"], **line.get("options", {})), deal)[-1]


def played_deals(rules, count, seed=1, bots="random"):
    deals = play_matches(Run(rules, Lineup.of(bots), seed, on_grid=True), range(1, count + 1), 8 * count)
    return deals[deals["passed"] == 0][:count]


def final_value(rules, deal):
    us = deal.maker_team
    return deal.tricks[us] if rules.game == "tarneeb" else deal.score[us] - deal.score[1 - us]


class Minimax:
    """Every line of play, tried under the plain rules. A result is (made, value)."""

    def __init__(self, rules, deal):
        self.rules, self.deal, self.trump = rules, deal, SUITS[deal.trump]
        self.hands = [[card_text(card) for card in cards_in(hand)] for hand in deal.hands]
        self.leader = int(deal.maker if rules.game == "tarneeb" else (deal.dealer + 1) % 4)
        self.trick = cache(self.trick)

    def trick(self, *cards):
        """Which card wins it, and what it adds to the tricks, points and roem."""
        points = sum(plain.card_points(self.rules, self.trump, card) for card in cards)
        return (
            plain.winning_index(self.rules, self.trump, cards),
            1,
            points,
            plain.roem(self.rules, self.trump, cards),
        )

    def by_card(self, plays, turn):
        trick = plays[len(plays) // 4 * 4 :]
        hand = [card for card in self.hands[turn] if card not in plays]
        results = {}
        for card in plain.legal(self.rules, self.trump, trick, hand):
            won_by = self.trick(*trick, card)[0] if len(trick) == 3 else 0
            results[card] = self.best([*plays, card], (turn + 1 + won_by) % 4)
        return results

    def best(self, plays, turn):
        if len(plays) == 4 * self.rules.tricks:
            return self.final(plays)
        choose = max if turn % 2 == self.deal.maker_team else min
        return tuple(map(choose, zip(*self.by_card(plays, turn).values(), strict=True)))

    def final(self, plays):
        taken, leader = ([0, 0], [0, 0], [0, 0]), self.leader
        for start in range(0, len(plays), 4):
            won_by, *gains = self.trick(*plays[start : start + 4])
            leader = (leader + won_by) % 4
            for pair, gain in zip(taken, gains, strict=True):
                pair[leader % 2] += gain
        taken[1][leader % 2] += plain.LAST_TRICK[self.rules.game]
        tricks, points, roem = (pair[::-1] if self.deal.maker_team else pair for pair in taken)
        made, ours, theirs = plain.score(self.rules, int(self.deal.bid), tricks, points, roem)
        return made, tricks[0] if self.rules.game == "tarneeb" else ours - theirs


def assert_agrees_with_minimax(rules, deal, cards_left):
    position = positions(rules, deal)[-1 - cards_left]
    plays, turn = [card_text(card) for card in deal.plays[: position.table.cards_played]], position.table.turn
    results = Minimax(rules, deal).by_card(plays, turn)
    made, value = map(max if turn % 2 == deal.maker_team else min, zip(*results.values(), strict=True))
    assert (SOLVER.made(position), SOLVER.value(position)) == (made, value)
    found = {card_text(card): value for card, value in SOLVER.card_values(position).items()}
    assert found == {card: value for card, (_, value) in results.items()}


def house_rules(random):
    names = ("partner_exempt", "overtrump", "undertrump", "four_of_a_kind", "counter_pit")
    options = {name: random.choice(game_of("klaverjassen").options[name].choices) for name in names}
    if random.random() < 0.5:
        options |= {"trump_source": "auction", "min_bid": random.randint(1, 7)}
    return Rules.of("rotterdam", **options)


def test_klaverjassen_agrees_with_other_solvers():
    lines = reference_lines("rotterdam-solved.jsonl")
    asked = [logged_position(line) for line in lines]
    assert [SOLVER.value(position) for position in asked] == [line["value"] for line in lines]
    assert [SOLVER.made(position) for position in asked] == [line["value"] > 0 for line in lines]


def test_tarneeb_agrees_with_double_dummy_tables(tmp_path, monkeypatch):
    pytest.importorskip("endplay")
    monkeypatch.chdir(tmp_path)
    lines = reference_lines("tarneeb-solved.jsonl")
    with ThreadPoolExecutor(4) as pool:
        values = pool.map(SOLVER.value, map(logged_position, lines))
        assert list(values) == [line["value"] for line in lines]
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize(
    "preset", ["rotterdam", "amsterdam", "amsterdam-club", "leiden", "kruisjassen", "tarneeb"]
)
def test_endings_agree_with_minimax(preset):
    if preset == "tarneeb":
        pytest.importorskip("endplay")
    rules = Rules.of(preset)
    for index, deal in enumerate(played_deals(rules, 26)):
        assert_agrees_with_minimax(rules, deal, 1 + index % 13)


def test_endings_agree_with_minimax_under_house_rules():
    random = Random(1)
    for seed in range(40):
        rules = house_rules(random)
        assert_agrees_with_minimax(rules, played_deals(rules, 1, seed)[0], random.randint(9, 12))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rotterdam counter_pit=true", "leiden counter_pit=true", "kruisjassen"])
@pytest.mark.parametrize("makers_tricks", [0, 8])
def test_endings_with_a_pit_in_sight_agree_with_minimax(name, makers_tricks):
    rules = Rules.of(name)
    deals = played_deals(rules, 30_000)
    pits = deals[deals["tricks"][range(len(deals)), deals["maker_team"]] == makers_tricks][:6]
    assert len(pits) == 6
    for deal in pits:
        assert_agrees_with_minimax(rules, deal, 12)


@pytest.mark.parametrize("name", ["rotterdam", "leiden counter_pit=true", "kruisjassen", "tarneeb"])
def test_the_values_of_a_whole_deal_lead_to_its_score(name):
    if name == "tarneeb":
        pytest.importorskip("endplay")
    rules = Rules.of(name)
    for deal in played_deals(rules, 3, bots="basic"):
        *before, end = positions(rules, deal)
        value = Solver().value(before[0])
        for position, card in zip(before, deal.plays, strict=False):
            values = SOLVER.card_values(position)
            choose = max if position.table.turn % 2 == deal.maker_team else min
            assert choose(values.values()) == value
            value = values[card]
        assert value == SOLVER.value(end) == final_value(rules, deal)
        assert (SOLVER.made(end), SOLVER.card_values(end)) == (deal.made, {})


def test_values_do_not_depend_on_what_is_remembered(monkeypatch):
    random = Random(2)
    variants = [house_rules(random) for _ in range(30)] + [Rules.of("kruisjassen")] * 15
    asked = [positions(rules, played_deals(rules, 1, seed)[0])[8] for seed, rules in enumerate(variants)]
    monkeypatch.setattr(klaverjas, "_MEMORIES", 2)
    forgetful, old = Solver(), Solver()
    monkeypatch.undo()
    expected = [SOLVER.card_values(position) for position in asked]
    assert [forgetful.card_values(position) for position in asked] == expected
    old._klaverjas._search.edition = EDITIONS - 5
    assert [old.card_values(position) for position in asked] == expected


def test_positions_that_play_alike_keep_their_own_values(monkeypatch):
    """One solver meets many endings of a deal, among them some that differ only in their cards' points."""
    monkeypatch.setattr(klaverjas, "_MEMORIES", 2)
    forgetful, random = Solver(), Random(3)
    for rules in (ROTTERDAM, Rules.of("leiden"), Rules.of("kruisjassen")):
        start = positions(rules, played_deals(rules, 1)[0])[8]
        for _ in range(25):
            position = start
            for _ in range(4):
                position = position.after(random.choice(list(SOLVER.card_values(position))))
            assert SOLVER.card_values(position) == forgetful.card_values(position)


def test_must_trump_is_refused():
    rules = Rules.of("tarneeb-strict")
    with pytest.raises(UsageError, match="must_trump"):
        SOLVER.value(positions(rules, played_deals(rules, 1)[0])[0])


def test_a_missing_endplay_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "endplay", None)
    with pytest.raises(TrickbookError, match="needs the package endplay"):
        SOLVER.value(positions(TARNEEB, played_deals(TARNEEB, 1)[0])[0])


@pytest.mark.parametrize(("field", "value"), [("hands", 0), ("trump", -1), ("maker", -1), ("bid", -1)])
def test_a_deal_that_is_not_fully_known_is_refused(field, value):
    deals = played_deals(TARNEEB, 1)
    deals[field] = value
    with pytest.raises(UsageError, match="all four hands and the contract"):
        positions(TARNEEB, deals[0])


def test_a_card_that_cannot_be_played_is_refused():
    deal = played_deals(ROTTERDAM, 1)[0]
    with pytest.raises(IllegalError, match="does not hold"):
        positions(ROTTERDAM, deal)[0].after(deal.plays[1])


def test_a_second_process_solves_from_the_cache_and_quick_bots_leave_the_solver_alone():
    script = """
import sys
from trickbook.engine.simulation import Lineup, Rules, Run, play_matches
rules = Rules.of("rotterdam")
deal = play_matches(Run(rules, Lineup.of("random"), 1, True), range(1, 2), 1)[0]
assert "trickbook.engine.solver" not in sys.modules
from trickbook.engine.solver import Solver, positions
print(Solver().value(positions(rules, deal)[0]))
assert "endplay" not in sys.modules
"""
    value = SOLVER.value(positions(ROTTERDAM, played_deals(ROTTERDAM, 1)[0])[0])
    assert int(subprocess.check_output([sys.executable, "-c", script])) == value
