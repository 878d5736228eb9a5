"""Finding an experiment's situations as bots play, and the move that each choice comes to in them."""

from typing import Annotated, NamedTuple

import numpy as np

from trickbook.engine.bots.rule_list import count_of, first_rule, trump_for
from trickbook.engine.bots.style import bot_move
from trickbook.engine.core.deal import Deal
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import compiled, lowest_bit
from trickbook.engine.core.masks import suit_of, team_of
from trickbook.engine.core.records import UNKNOWN, Array, Record
from trickbook.engine.core.table import PLAYING, Table
from trickbook.engine.games.dealing import drawn_call
from trickbook.engine.games.klaverjas.calls import is_drawing
from trickbook.engine.games.klaverjas.scoring import KRAAK
from trickbook.engine.games.match import Match, all_played, finish_deal, start_deal
from trickbook.engine.games.play import legal_moves, make_move
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.trials.trials import Trial
from trickbook.engine.words.choices import DOUBLING, PASSING, RULES, left_to_bot, plan_for
from trickbook.engine.words.features import (
    BEFORE_A_KRAAK,
    CHOICES_DIFFER,
    COUNT,
    FEATURES,
    all_hold,
    describe,
    describe_suit,
    yes_or_no,
)

MOST_CHOICES, MOST_SCORES = 8, 4


class SituationSearch(Record):
    """What to look for, and how far the looking has come."""

    choices: Annotated[Array, "i8", MOST_CHOICES]
    seats: int  # a bit for each seat that may be the chooser
    last_card: int  # no situation comes after so many cards, and nothing else needs the rest of the deal
    doubling: int  # the choice is a defender's, whether to double
    # Match scores to start from, which the matches take in turns. They are added to the match's own.
    score_count: int
    totals_a: Annotated[Array, "i8", MOST_SCORES]
    totals_b: Annotated[Array, "i8", MOST_SCORES]
    deals_before: Annotated[Array, "i8", MOST_SCORES]

    deals: int
    found: int
    near_misses: int  # the conditions held, but a choice was not legal


class Setting(NamedTuple):
    rules: Rulebook
    styles: Array
    dice: Dice
    search: SituationSearch
    tests: Array


class Situations(NamedTuple):
    """Each array has a row for each situation."""

    tables: Array
    features: Array  # int32, by feature
    deal_numbers: Array  # counted from 0 in the search
    trials: Array  # by choice

    @staticmethod
    def blank(rows: int, choices: int) -> "Situations":
        features, trials = np.zeros((rows, len(FEATURES)), np.int32), Trial.array(rows * choices)
        return Situations(
            Table.array(rows), features, np.zeros(rows, np.int64), trials.reshape(rows, choices)
        )


@compiled
def _bots_pick(setting: Setting, table: Table, held: int, moves: int, bots_move: int) -> int:
    """Its own move if that is among `moves`. The dice are left as they were."""
    if moves >> bots_move & 1:
        return bots_move
    if not moves & moves - 1:
        return lowest_bit(moves) if moves else UNKNOWN
    state, dealt = setting.dice.state, held | table.gone_from[table.turn]
    move = bot_move(setting.rules, setting.styles[team_of(table.turn)], setting.dice, table, dealt, moves)
    setting.dice.state = state
    return move


@compiled
def _by_rule(setting: Setting, table: Table, held: int, legal: int, choice: int) -> int:
    """The move of a playbook's rule, or that of the rules after it. UNKNOWN unless that rule decides."""
    place, is_skipped = choice - RULES >> 1, choice - RULES & 1
    style, state, dealt = (
        setting.styles[team_of(table.turn)],
        setting.dice.state,
        held | table.gone_from[table.turn],
    )
    deciding, move = first_rule(setting.rules, style, setting.dice, table, dealt, legal, 0)
    if deciding == place and is_skipped:
        move = first_rule(setting.rules, style, setting.dice, table, dealt, legal, place + 1)[1]
    setting.dice.state = state
    return move if deciding == place else UNKNOWN


@compiled
def _is_situation(
    setting: Setting, table: Table, held: int, legal: int, bots_move: int, found: Situations
) -> bool:
    """It is given the player's own cards alone. If this is one, the next row gets its features and moves."""
    rules, search = setting.rules, setting.search
    row, trials = found.features[search.found], found.trials[search.found]
    style = setting.styles[team_of(table.turn)]
    trump = trump_for(rules, style, setting.dice, table, held, legal)
    if not describe(rules, table, held, legal, trump, setting.tests, row):
        return False
    row[COUNT] = count_of(rules, style, table, (held, legal, trump))
    differ, card = False, UNKNOWN
    for place in range(len(trials)):
        choice, named, first = search.choices[place], UNKNOWN, trials[0]
        if choice >= RULES:
            move = _by_rule(setting, table, held, legal, choice)
        elif choice >= PASSING:
            move, named = plan_for(rules, table, held, legal, trump, choice)
        else:
            move = _bots_pick(setting, table, held, left_to_bot(table, legal, choice), bots_move)
        if move == UNKNOWN:
            search.near_misses += 1
            return False
        trials[place].move, trials[place].named = move, named
        differ |= move != first.move or (named != first.named and min(named, first.named) != UNKNOWN)
        if card == UNKNOWN or suit_of(card) == table.trump:  # the first side card names the suit at hand
            card = move
    row[CHOICES_DIFFER] = yes_or_no(differ)
    return describe_suit(rules, table, held, card, setting.tests, row) and all_hold(
        setting.tests, row, CHOICES_DIFFER, len(row)
    )


@compiled
def _may_double(setting: Setting, table: Table, held: int, found: Situations) -> bool:
    """As `_is_situation`, for a defender before the first card."""
    rules, search = setting.rules, setting.search
    row, trials = found.features[search.found], found.trials[search.found]
    differ = False
    for place in range(len(trials)):
        trials[place].move = trials[place].named = UNKNOWN
        trials[place].doubled = KRAAK if search.choices[place] == DOUBLING else 1
        differ |= trials[place].doubled != trials[0].doubled
    row[CHOICES_DIFFER] = yes_or_no(differ)
    row[COUNT] = count_of(
        rules, setting.styles[team_of(table.turn)], table, (held, BEFORE_A_KRAAK, table.trump)
    )
    return (
        describe(rules, table, held, BEFORE_A_KRAAK, table.trump, setting.tests, row)
        and describe_suit(rules, table, held, UNKNOWN, setting.tests, row)
        and all_hold(setting.tests, row, CHOICES_DIFFER, len(row))
    )


@compiled
def _keep(setting: Setting, table: Table, hands: Array, found: Situations) -> None:
    index = setting.search.found
    found.tables[index], found.deal_numbers[index] = table, setting.search.deals
    for place in range(found.trials.shape[1]):
        trial = found.trials[index, place]
        trial.luck = setting.dice.state
        for seat in range(4):
            trial.hands[seat] = hands[seat]
    setting.search.found += 1


@compiled
def _watch_defenders(setting: Setting, table: Table, hands: Array, found: Situations) -> None:
    """Each gets the turn for a moment, since features are of the player in turn."""
    leader = table.turn
    for seat in range(1 - team_of(table.maker), 4, 2):
        table.turn = seat
        if setting.search.seats >> seat & 1 and _may_double(setting, table, hands[seat], found):
            _keep(setting, table, hands, found)
    table.turn = leader


@compiled
def _watch_deal(setting: Setting, table: Table, hands: Array, found: Situations) -> None:
    """Let the bots play a deal, and keep each seat's first situation.

    Taking only the deal's first would tell a later seat what the earlier ones do not hold.
    """
    rules, dice, waiting = setting.rules, setting.dice, 0 if setting.search.doubling else setting.search.seats
    while table.phase < PLAYING or (table.phase == PLAYING and table.cards_played < setting.search.last_card):
        if setting.search.doubling and table.phase == PLAYING and not table.cards_played:
            _watch_defenders(setting, table, hands, found)
        seat, hand = table.turn, hands[table.turn]
        legal = legal_moves(rules, table, hand)
        move = lowest_bit(legal)
        if table.phase != PLAYING and is_drawing(rules, table):
            move = drawn_call(dice, table, hands)
        elif legal != 1 << move or table.phase != PLAYING:
            move = bot_move(rules, setting.styles[team_of(seat)], dice, table, hand, legal)
            is_free = waiting >> seat & 1 and legal != 1 << move
            if is_free and _is_situation(setting, table, hand & ~table.gone, legal, move, found):
                _keep(setting, table, hands, found)
                waiting ^= 1 << seat
        make_move(rules, table, move)


@compiled
def find_situations(setting: Setting, match: Match, table: Table, deal: Deal, found: Situations) -> None:
    """Play on from where `match` stands, to its last deal or until `found` is nearly full."""
    search = setting.search
    while not all_played(match) and search.found + 4 <= len(found.tables):
        start_deal(setting.rules, match, setting.dice, table, deal)
        score = match.number % max(1, search.score_count)
        table.deals_played += search.deals_before[score]
        table.totals[0] += search.totals_a[score]
        table.totals[1] += search.totals_b[score]
        deal.score[0] = deal.score[1] = 0
        _watch_deal(setting, table, deal.hands, found)
        finish_deal(setting.rules, match, table, deal, 0)
        search.deals += 1
