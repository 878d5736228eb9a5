"""The moves of any game: which are legal, and what each does to the table."""

from trickbook.engine.core.branchless import pick
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.masks import next_seat, partner_of, suit_of, team_of
from trickbook.engine.core.table import CALLING, PLAYED, PLAYING, Table
from trickbook.engine.games.klaverjas.roem import roem_kinds, roem_points
from trickbook.engine.games.ranking import beaters, card_points
from trickbook.engine.games.rulebook import OPENER_DEALER, Rulebook
from trickbook.engine.games.signals import signalled_by
from trickbook.engine.games.switch import denied_by, hear_call, legal_answers, legal_calls

MOVES = 64  # a call, a trump and a card are all numbers under this
_ANY_TRUMP = 0b1111


@inlined
def first_caller(rules: Rulebook, dealer: int) -> int:
    """Unless the last winners open. In Klaverjassen this is also who must play after four passes."""
    return dealer + (rules.opener != OPENER_DEALER) & 3


@compiled
def legal_moves(rules: Rulebook, table: Table, hand: int) -> int:
    """For the player in turn, who was dealt `hand`."""
    if table.phase == PLAYING:
        return legal_cards(rules, table, hand & ~table.gone)
    return legal_calls(rules, table) if table.phase == CALLING else _ANY_TRUMP


@compiled
def make_move(rules: Rulebook, table: Table, move: int) -> None:
    if table.phase == PLAYING:
        play_card(rules, table, move)
    elif table.phase == CALLING:
        make_call(rules, table, move)
    else:
        start_play(rules, table, move)


@compiled
def make_call(rules: Rulebook, table: Table, call: int) -> None:
    table.calls[table.calls_made] = call
    table.callers[table.calls_made] = table.turn
    table.calls_made += 1
    hear_call(rules, table, call)


@compiled
def start_play(rules: Rulebook, table: Table, trump: int) -> None:
    """Name trump for `table.maker`, and give the lead to whoever has it in this game."""
    table.trump = trump
    table.phase = PLAYING
    table.turn = table.maker if rules.maker_leads else next_seat(table.dealer)


@inlined
def legal_cards(rules: Rulebook, table: Table, hand: int) -> int:
    """Which of `hand` the player in turn may play."""
    if not table.trick:
        return hand
    partner_wins = table.winner == partner_of(table.turn)
    return legal_answers(rules.game, rules, hand, (table.trump, table.led, table.best), partner_wins)


@inlined
def play_card(rules: Rulebook, table: Table, card: int) -> None:
    seat = table.turn & 3
    if not table.trick:
        table.led, table.best, table.winner = suit_of(card), card, seat
    else:
        table.lacks[seat] |= denied_by(rules, table, card)
        if rules.has_signals:
            table.signalled[seat] |= signalled_by(table, card)
        takes_lead = beaters(rules.game, table.trump, table.best) >> card & 1 != 0
        table.best, table.winner = pick(takes_lead, card, table.best), pick(takes_lead, seat, table.winner)
    table.trick |= 1 << card
    table.gone |= 1 << card
    table.gone_from[seat] |= 1 << card
    table.at_stake += card_points(rules.game, table.trump, card)
    table.plays[table.cards_played & 63] = card
    table.cards_played += 1
    table.turn = next_seat(seat)
    if table.cards_played & 3 == 0:
        gather_trick(rules, table)


@inlined
def gather_trick(rules: Rulebook, table: Table) -> None:
    """Give a full trick to its winner."""
    index, team = (table.cards_played >> 2) - 1, team_of(table.winner)
    if index == rules.tricks - 1:
        table.at_stake += rules.last_trick
        table.phase = PLAYED
    table.tricks[team] += 1
    table.trick_winners |= table.winner << 2 * index
    if rules.has_card_points:
        table.points[team] += table.at_stake
        table.trick_points |= table.at_stake << 7 * index
    if rules.has_roem:
        kinds = roem_kinds(rules, table.trump, table.trick)
        table.roem[team] += roem_points(rules, table.trick, kinds)
        table.trick_roem |= kinds << 4 * index
    table.turn = table.winner
    table.trick = table.at_stake = 0
