from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import chisquare

from support import plain_rules as plain
from trickbook.engine import simulation
from trickbook.engine.bots.seating import styles_of
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.bots.style import RANDOM
from trickbook.engine.core.calls import parse_call
from trickbook.engine.core.cards import JACK, SUIT_WIDTH, SUITS, card_text, cards_in, mask_of
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.table import Table, clear_table
from trickbook.engine.errors import IllegalError, RulesError
from trickbook.engine.expert import move_choice
from trickbook.engine.expert.guess_hands import Guesser, next_guess, start_guessing
from trickbook.engine.games.play import legal_moves, make_move
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.simulation import Run, play_matches
from trickbook.engine.solver import positions
from trickbook.engine.trials.unseen import Unseen, deal_unseen, survey

CARD_PLAY = "rotterdam trump_source=drawn may_pass=false"
HASTY = "expert:effort=16"


def play(rules, bots, count, seed=1, first=1):
    return play_matches(Run(Rules.of(rules), Lineup.of(bots), seed, True), range(first, first + count), count)


def texts(hands):
    return [[card_text(card) for card in cards_in(hand)] for hand in hands]


def fits(rules, deal, hands, cards_played):
    """Whether the plays so far would have been legal from these hands."""
    other = deal.copy()
    other.hands[:], other.cards_played = hands, cards_played
    try:
        positions(rules, other)
    except IllegalError:
        return False
    return True


def sampled(position, count, shown=-1):
    unseen, dice, hands = Unseen.new(), Dice.new(state=1), np.zeros(4, np.int64)
    table = position.table
    table.shown = shown
    survey(rulebook(position.rules), table, table.turn, position.hands[table.turn], unseen)
    for _ in range(count):
        deal_unseen(dice, unseen, hands)
        yield tuple(hands.tolist())


def guessed(rules, table, hand, count):
    guesser, dice, style = Guesser.new(), Dice.new(state=1), styles_of(Lineup.of("expert"), rules)[0]
    start_guessing(rulebook(rules), style, dice, table, hand, guesser)
    for _ in range(count):
        next_guess(rulebook(rules), dice, guesser)
        yield guesser


@pytest.mark.parametrize("preset", PRESETS)
def test_it_plays_by_the_rules(preset):
    rules = Rules.of(preset)
    deals = np.concatenate([play(preset, bots, 3) for bots in (HASTY, f"random,{HASTY}", f"{HASTY},basic")])
    played = deals[deals["passed"] == 0]
    assert len(played) > 3
    for deal in played:
        cards = [card_text(card) for card in deal.plays[: 4 * rules.tricks]]
        leader = deal.maker if rules.game == "tarneeb" else (deal.dealer + 1) % 4
        tricks, *_, choices = plain.play_through(rules, texts(deal.hands), SUITS[deal.trump], leader, cards)
        assert all(card in legal for card, legal in zip(cards, choices, strict=True))
        assert (list(deal.tricks), deal.free_choices) == (tricks, sum(len(legal) > 1 for legal in choices))


@pytest.mark.parametrize("preset", ["rotterdam", "leiden", "kruisjassen", "tarneeb-strict"])
def test_its_moves_do_not_depend_on_the_other_hands(preset, monkeypatch):
    """Play a deal again with two other hands swapped: its first move must be the same."""
    start_deal, expert_move, moves, swap = simulation.start_deal, move_choice.expert_move, [], {}

    def deal_with_swap(rules, match, dice, table, deal):
        start_deal(rules, match, dice, table, deal)
        for seat, cards in swap.items():
            deal.hands[seat] ^= cards

    def record(rules, style, dice, table, hand, search):
        seat = int(table.turn)
        move = expert_move(rules, style, dice, table, hand, search)
        moves.append((seat, move))
        return move

    monkeypatch.setattr(simulation, "start_deal", deal_with_swap)
    monkeypatch.setattr(move_choice, "expert_move", record)
    for seed in range(6):
        moves.clear()
        swap.clear()
        deal = play(preset, HASTY, 1, seed)[0]
        before, others = moves.copy(), [(moves[0][0] + 1) % 4, (moves[0][0] + 2) % 4]
        swap.update(dict.fromkeys(others, deal.hands[others[0]] | deal.hands[others[1]]))
        moves.clear()
        assert play(preset, HASTY, 1, seed)[0].hands[others[0]] == deal.hands[others[1]]
        assert moves[0] == before[0]


@pytest.mark.parametrize("preset", ["amsterdam", "kruisjassen", "tarneeb"])
def test_a_deal_is_played_the_same_in_any_batch_or_thread(preset):
    run = Run(Rules.of(preset, target=1), Lineup.of(HASTY), 3)
    together = play_matches(run, range(1, 5), 1000)
    with ThreadPoolExecutor(2) as pool:
        apart = list(pool.map(lambda number: play_matches(run, range(number, number + 1), 1000), range(1, 5)))
    assert together["plays"].tolist() == [plays for deals in apart for plays in deals["plays"].tolist()]


@pytest.mark.parametrize("preset", ["rotterdam", "amsterdam-club", "kruisjassen", "tarneeb-strict"])
def test_sampled_hands_fit_the_play(preset):
    rules = Rules.of(preset)
    deals = play(preset, "random", 12)
    for index, deal in enumerate(deals[deals["passed"] == 0]):
        cards_played = (5 + 7 * index) % deal.cards_played
        position = positions(rules, deal)[cards_played]
        for hands in sampled(position, 5):
            assert hands[position.table.turn] == deal.hands[position.table.turn]
            assert fits(rules, deal, hands, cards_played)


def test_every_deal_that_fits_is_sampled_equally_often():
    rules, cards_played, counted = Rules.of("rotterdam"), 24, []
    for deal in play("rotterdam", "random", 5):
        position = positions(rules, deal)[cards_played]
        first, second, third = ((position.table.turn + step) % 4 for step in (1, 2, 3))
        hidden = mask_of(deal.plays[cards_played:32]) & ~deal.hands[position.table.turn]
        possible = set()
        for one in map(mask_of, combinations(cards_in(hidden), 2)):
            for two in map(mask_of, combinations(cards_in(hidden & ~one), 2)):
                hands = deal.hands & ~hidden
                hands[[first, second, third]] |= [one, two, hidden & ~one & ~two]
                if fits(rules, deal, hands, cards_played):
                    possible.add(tuple(hands.tolist()))
        counts = Counter(sampled(position, 3000))
        assert counts.keys() == possible
        assert len(counts) == 1 or chisquare(list(counts.values())).pvalue > 0.001
        counted.append(len(counts))
    assert 1 < min(count for count in counted if count > 1) < 90


def test_the_shown_card_stays_with_the_dealer():
    deal = play("kruisjassen", "random", 1)[0]
    shown = cards_in(deal.hands[deal.dealer])[0]
    start = positions(Rules.of("kruisjassen"), deal)[0]
    assert all(hands[deal.dealer] >> shown & 1 for hands in sampled(start, 50, shown))


def test_it_expects_the_jack_with_whoever_chose_trump():
    rules, table, spades = Rules.of("rotterdam"), Table.new(), SUITS.index("S")
    jack = SUIT_WIDTH * spades + JACK
    hand = next(hand for hand in play("rotterdam", "random", 1)[0].hands if not hand >> jack & 1)
    clear_table(table, 3)
    for call in ("pass", "pass", "S"):
        make_move(rulebook(rules), table, parse_call(call))
    assert legal_moves(rulebook(rules), table, hand) == hand
    assert np.mean([each.guess.hands[2] >> jack & 1 for each in guessed(rules, table, hand, 1000)]) > 0.5


def test_it_tells_careless_opponents_from_careful_ones():
    rules, shares = Rules.of(CARD_PLAY), {}
    for bots in ("random", "basic"):
        late = [positions(rules, deal)[24] for deal in play(rules, bots, 20)]
        shares[bots] = np.mean(
            [
                each.styles[1 - state.turn % 2]["kind"] == RANDOM
                for state in late
                for each in guessed(rules, state.table, state.hands[state.turn], 20)
            ]
        )
    assert shares["basic"] < 0.2 < 0.7 < shares["random"]


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "count"), [(CARD_PLAY, 120), ("tarneeb-strict", 40)])
def test_it_beats_basic(rules, count):
    first, second = (
        play(rules, bots, count)["score"] for bots in ("expert:effort=100,basic", "basic,expert:effort=100")
    )
    gains = first[:, 0] - first[:, 1] + second[:, 1] - second[:, 0]
    assert gains.mean() > gains.std() / count**0.5


def test_boldness_moves_its_calls():
    careful, bold = (
        play("rotterdam", f"{HASTY}:boldness={step}", 30)["calls_made"].mean() for step in (-5, 5)
    )
    assert bold < careful


def test_settings():
    assert Lineup.of("basic,expert:effort=50").is_slow and not Lineup.of("basic,random").is_slow
    with pytest.raises(RulesError, match="effort"):
        Lineup.of("expert:effort=0")
