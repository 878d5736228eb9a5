"""Every turn at which one team has a choice, and what playbooks and `veteran` make of those turns."""

from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.rule_list import KNOWN, count_of, first_rule, move_by_rule, trump_for
from trickbook.engine.bots.style import Style, bot_move
from trickbook.engine.bots.veteran.card_inputs import describe_turn
from trickbook.engine.bots.veteran.card_play import POINTS_PER_UNIT, SIGHT, best_choice, worth_weighing
from trickbook.engine.bots.veteran.network import ONE
from trickbook.engine.bots.veteran.vectors import on_stack
from trickbook.engine.bots.veteran.weights import FOR_CARDS, network_at
from trickbook.engine.core.calls import MOST_CALLS
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import compiled, count_bits, highest_bit, lowest_bit
from trickbook.engine.core.masks import suit_mask, suit_of, team_of
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import PLAYING, Table
from trickbook.engine.games.dealing import drawn_call
from trickbook.engine.games.klaverjas.calls import is_drawing
from trickbook.engine.games.match import GRID_DEALS, Match, finish_deal, start_deal
from trickbook.engine.games.play import legal_moves, make_move
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.trials.trials import Trial
from trickbook.engine.words.choices import FIRST_SUIT, PASSING, plan_for
from trickbook.engine.words.features import COUNT, describe, describe_suit

_POINT = ONE // POINTS_PER_UNIT
_WASTE = 3 * _POINT  # of a card that `veteran` would not think of, beside the lower one that does the same


class Turns(NamedTuple):
    """Each array has a row for each turn."""

    tables: Array
    trials: Array  # with the hands, the move that was made, and the dice before it
    deal_numbers: Array  # places among the deals that were watched

    def where(self, rows: Array) -> "Turns":
        places = np.arange(len(self.tables))[rows]
        return Turns(*(each.take(places) for each in self))  # indexing would copy records field by field


def watch_team(
    rules: Rulebook, styles: Array, team: int, seed: int, matches: range, *, calls_only: bool = False
) -> tuple[Turns, Array]:
    """Play these matches of the grid. Returns the team's turns, and its score less the other's in each deal."""
    match = Match.new(seed=seed, on_grid=True, over=True, number=matches.start - 1)
    deals = blank_deals(GRID_DEALS * len(matches))
    room = len(deals) * (MOST_CALLS + 2 * rules.tricks)  # memory that is never written costs nothing
    turns = Turns(Table.array(room), Trial.array(room), np.zeros(room, np.int64))
    last_phase = PLAYING - calls_only
    found = _watch(rules, styles, match, Dice.new(), Table.new(), deals, (team, last_phase), turns)
    scores = deals["score"][:, team].astype(np.int64) - deals["score"][:, 1 - team]
    return Turns(*(each[:found] for each in turns)), scores


@compiled
def _watch(
    rules: Rulebook,
    styles: Array,
    match: Match,
    dice: Dice,
    table: Table,
    deals: Array,
    watched: tuple[int, int],
    turns: Turns,
) -> int:
    (team, last_phase), found = watched, 0
    for number in range(len(deals)):
        deal = deals[number]
        start_deal(rules, match, dice, table, deal)
        while table.phase <= last_phase:
            hand, luck = deal.hands[table.turn], dice.state
            legal = legal_moves(rules, table, hand)
            move = lowest_bit(legal)
            if table.phase != PLAYING and is_drawing(rules, table):
                move = drawn_call(dice, table, deal.hands)
            elif legal != 1 << move or table.phase != PLAYING:
                move = bot_move(rules, styles[team_of(table.turn)], dice, table, hand, legal)
                if legal != 1 << move and team_of(table.turn) == team:
                    turns.tables[found], turns.deal_numbers[found], trial = table, number, turns.trials[found]
                    trial.luck, trial.move, trial.named = luck, move, UNKNOWN
                    for seat in range(4):
                        trial.hands[seat] = deal.hands[seat]
                    found += 1
            make_move(rules, table, move)
        finish_deal(rules, match, table, deal, 0)
    return found


@compiled
def ask_bot(rules: Rulebook, style: Style, dice: Dice, turns: Turns, deciding: Array, moves: Array) -> None:
    """For each turn, the place of the rule that decides (UNKNOWN for the base), and the move."""
    for row in range(len(moves)):
        table, trial = turns.tables[row], turns.trials[row]
        hand, dice.state = trial.hands[table.turn], trial.luck
        deciding[row], moves[row] = first_rule(
            rules, style, dice, table, hand, legal_moves(rules, table, hand), 0
        )


@compiled
def describe_turns(rules: Rulebook, style: Style, dice: Dice, turns: Turns, features: Array) -> None:
    """As the bot sees them. On a lead, the suit at hand is that of the card that was led."""
    for row in range(len(features)):
        table, trial, no_tests = turns.tables[row], turns.trials[row], style.tests[:0]
        hand, dice.state = trial.hands[table.turn], trial.luck
        held, legal = hand & ~table.gone, legal_moves(rules, table, hand)
        trump = trump_for(rules, style, dice, table, held, legal)
        describe(rules, table, held, legal, trump, no_tests, features[row])
        describe_suit(rules, table, held, trial.move, no_tests, features[row])
        features[row, COUNT] = count_of(rules, style, table, (held, legal, trump))


@compiled
def describe_trumps(rules: Rulebook, style: Style, turns: Turns, features: Array, moves: Array) -> None:
    """By call and suit: the features with that trump, and the cheapest move that takes the contract with it.

    A fifth move is the pass. Those that are not legal are UNKNOWN.
    """
    for row in range(len(moves)):
        table = turns.tables[row]
        hand = turns.trials[row].hands[table.turn]
        legal = legal_moves(rules, table, hand)
        for suit in range(4):
            describe(rules, table, hand, legal, suit, style.tests[:0], features[row, suit])
            moves[row, suit] = plan_for(rules, table, hand, legal, suit, FIRST_SUIT)[0]
        moves[row, 4] = plan_for(rules, table, hand, legal, UNKNOWN, PASSING)[0]


@compiled
def weigh_rules(rules: Rulebook, style: Style, dice: Dice, turns: Turns, costs: Array) -> None:
    """By turn and rule: what the rule's card costs in `veteran`'s eyes, in quarters of a point. UNKNOWN without a card.

    The rules are those of `style`, whose base is `veteran`.
    """
    sight, known, network = on_stack(SIGHT), on_stack(KNOWN), network_at(style.networks, FOR_CARDS)
    for row in range(len(costs)):
        table = turns.tables[row]
        held = turns.trials[row].hands[table.turn] & ~table.gone
        legal = legal_moves(rules, table, held)
        weighed = worth_weighing(rules, table, legal)
        describe_turn(rules, style, table, held, weighed, sight)
        best_choice(network, dice, sight, count_bits(weighed))
        best = -1 << 30
        for place in range(count_bits(weighed)):
            sight.values[place] -= _POINT * sight.habits[place]
            best = max(best, sight.values[place])
        known.parts = 0
        for place in range(style.rule_count):
            card = move_by_rule(rules, style, dice, table, (held, legal, table.trump), place, known)
            costs[row, place] = UNKNOWN
            if card != UNKNOWN:
                like, is_equal = _weighed_like(rules, table, held, weighed, card)
                value = sight.values[count_bits(weighed & (1 << like) - 1)] - _WASTE * (not is_equal)
                costs[row, place] = 4 * (best - value) // _POINT


@compiled
def _weighed_like(rules: Rulebook, table: Table, held: int, weighed: int, card: int) -> tuple[int, bool]:
    """The card among `weighed` that stands for this one, and whether no card of another lies between the two."""
    in_suit = weighed & suit_mask(suit_of(card))
    lower = in_suit & (2 << card) - 1
    like = highest_bit(lower) if lower else lowest_bit(in_suit)
    between = (1 << max(card, like)) - (1 << min(card, like))
    return like, between & rules.pack & ~held & (~table.gone | table.trick) == 0
