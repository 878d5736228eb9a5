"""Bots act on what a player could know, and what the table remembers is true."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.strategies import any_rules
from trickbook.engine.bots.autoplay import play_out
from trickbook.engine.bots.seating import styles_of
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.cards import cards_in, mask_of
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.table import CALLING, NAMING_TRUMP, PLAYED, PLAYING, Table
from trickbook.engine.games.match import Match, start_deal
from trickbook.engine.games.play import legal_cards, make_call, play_card, start_play
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.games.switch import denied_by


def copy(table):
    return np.array([table], Table.array(0).dtype)[0]


def turns(book, styles, seed):
    """The table before each move of one deal, with the hands as dealt."""
    table, deal = Table.new(), blank_deals(1)[0]
    start_deal(book, Match.new(seed=seed, number=1, dealer=seed % 4), Dice.new(), table, deal)
    end = copy(table)
    play_out(book, styles, Dice.new(state=seed), end, deal.hands)
    while table.phase < PLAYED:
        yield copy(table), deal.hands
        if table.phase == CALLING:
            make_call(book, table, int(end.calls[table.calls_made]))
        elif table.phase == NAMING_TRUMP:
            start_play(book, table, end.trump)
        else:
            play_card(book, table, int(end.plays[table.cards_played]))


def next_move(player, book, styles, table, hands):
    end = copy(table)
    player(book, styles, Dice.new(state=7), end, hands)
    if table.phase == CALLING:
        return end.calls[table.calls_made]
    return end.trump if table.phase == NAMING_TRUMP else end.plays[table.cards_played]


def reshuffled(table, hands, chance):
    others = [seat for seat in range(4) if seat != table.turn]
    hidden = [card for seat in others for card in cards_in(hands[seat] & ~table.gone)]
    chance.shuffle(hidden)
    changed = hands.copy()
    for seat in others:
        held = cards_in(hands[seat] & ~table.gone)
        changed[seat] = hands[seat] & table.gone | mask_of(hidden.pop() for _ in held)
    return changed


def moves_swayed_by_hidden_cards(player, rules, bots):
    book, styles, chance = (
        rulebook(Rules.of(rules)),
        styles_of(Lineup.of(bots), Rules.of(rules)),
        random.Random(1),
    )
    return [
        table.phase
        for seed in range(6)
        for table, hands in turns(book, styles, seed)
        if next_move(player, book, styles, table, hands)
        != next_move(player, book, styles, table, reshuffled(table, hands, chance))
    ]


@pytest.mark.parametrize("bots", ["basic", "random", "veteran"])
@pytest.mark.parametrize("rules", [*PRESETS, "rotterdam trump_source=drawn"])
def test_no_move_depends_on_the_hidden_cards(rules, bots):
    assert moves_swayed_by_hidden_cards(play_out, rules, bots) == []


def peeking_player(book, styles, dice, table, hands):
    """Plays as the bots do, but knows that partner holds none of the opponents' cards, and dares by that."""
    partner = table.turn ^ 2
    table.lacks[partner] = ~hands[partner]
    styles = styles.copy()
    styles["boldness"] = 5 if int(hands[partner]) % 3 else -5
    play_out(book, styles, dice, table, hands)


@pytest.mark.parametrize("bots", ["basic", "veteran"])
def test_a_player_who_peeks_is_caught(bots):
    assert {CALLING, PLAYING} <= set(moves_swayed_by_hidden_cards(peeking_player, "tarneeb", bots))


@settings(max_examples=60)
@given(any_rules(), st.integers(0, 10**6))
def test_a_card_denies_exactly_the_cards_that_would_have_forbidden_it(rules, seed):
    book = rulebook(rules)
    for table, hands in turns(book, styles_of(Lineup.of("random"), rules), seed):
        assert not np.any(table.lacks & hands & ~table.gone)
        if table.phase != PLAYING or not table.trick:
            continue
        card = cards_in(legal_cards(book, table, hands[table.turn] & ~table.gone))[-1]
        others = book.pack & ~table.gone & ~(1 << card)
        forbidding = [
            other
            for other in cards_in(others)
            if not legal_cards(book, table, 1 << card | 1 << other) >> card & 1
        ]
        assert cards_in(denied_by(book, table, card) & others) == forbidding


@settings(max_examples=25)
@given(any_rules(), st.sampled_from(["basic", "random", "basic,random", "veteran"]), st.integers(0, 10**6))
def test_a_deal_can_be_played_out_from_any_position(rules, bots, seed):
    book, styles = rulebook(rules), styles_of(Lineup.of(bots), rules)
    for table, hands in turns(book, styles, seed):
        before = table.plays[: table.cards_played].tolist()
        play_out(book, styles, Dice.new(state=seed), table, hands)
        assert table.phase >= PLAYED
        if table.phase == PLAYED:
            plays = table.plays[: table.cards_played].tolist()
            assert plays[: len(before)] == before
            assert mask_of(plays) == book.pack
            assert table.gone_from.tolist() == hands.tolist()
