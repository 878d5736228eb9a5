"""The compiled loops: finding the situations as bots play, and trying the choices in each."""

from typing import Annotated, NamedTuple

from trickbook.engine.bots.moves import quick_move
from trickbook.engine.core.calls import PASS
from trickbook.engine.core.deal import Deal
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import compiled, inlined, lowest_bit
from trickbook.engine.core.masks import team_of
from trickbook.engine.core.records import UNKNOWN, Array, Byte, Record
from trickbook.engine.core.table import PLAYED, PLAYING, Table
from trickbook.engine.experiments import features
from trickbook.engine.experiments.choices import PASSING, left_to_bot, plan_for
from trickbook.engine.experiments.features import ABSENT, FEATURES, CallsSoFar, Held, Moment
from trickbook.engine.games.dealing import drawn_call
from trickbook.engine.games.klaverjas.calls import is_drawing
from trickbook.engine.games.match import Match, all_played, finish_deal, start_deal
from trickbook.engine.games.play import legal_moves, make_move
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.scoring import table_outcome, team_scores
from trickbook.engine.trials.playout import try_move

MOST_CHOICES = 8
# Where each tuple of features starts among them all.
_HELD = len(Moment._fields)
_HEARD = _HELD + len(Held._fields)
_TRICK = _HEARD + len(CallsSoFar._fields)
_SAME_OR_NOT = len(FEATURES) - 1


class Test(Record):
    """A condition: a feature has one of these bits or, if there are none, lies in this range."""

    feature: int
    bits: int
    low: int
    high: int
    wanted: int  # 0 turns it round


class CaseSearch(Record):
    """What to look for, and how far the looking has come."""

    choices: Annotated[Array, "i8", MOST_CHOICES]
    choice_count: int
    split: int  # the feature whose value a case keeps
    furthest: int  # the last of the features that are asked for
    seats: int  # a bit for each seat that may be the chooser
    last_card: int  # no situation comes after so many cards, and nothing else needs the rest of the deal
    totals: Annotated[Array, "i8", 2]  # added to the match's
    deals_before: int

    deals: int
    near_misses: int  # the conditions held, but a choice was not legal


class Case(Record):
    """A situation. Its `Table` is kept beside it."""

    hands: Annotated[Array, "i8", 4]
    deal: int  # counted from 0 in its search
    luck: int  # settles the bots' ties alike for every choice
    split: int
    differ: Byte
    moves: Annotated[Array, "i1", MOST_CHOICES]
    named: Annotated[Array, "i1", MOST_CHOICES]  # the trump that a call is for

    # By choice, for the chooser's team. `made` is UNKNOWN after a pass, or a call that was outbid.
    ours: Annotated[Array, "i8", MOST_CHOICES]
    theirs: Annotated[Array, "i8", MOST_CHOICES]
    made: Annotated[Array, "i1", MOST_CHOICES]


class Setting(NamedTuple):
    rules: Rulebook
    styles: Array
    dice: Dice
    search: CaseSearch
    tests: Array


@inlined
def _passes(setting: Setting, case: Case, values: tuple[int, ...], first: int) -> bool:
    """Whether the tests of these features hold."""
    if 0 <= setting.search.split - first < len(values):
        case.split = values[setting.search.split - first]
    for index in range(len(setting.tests)):
        test = setting.tests[index]
        if 0 <= test.feature - first < len(values):
            value = values[test.feature - first]
            holds = value & test.bits != 0 if test.bits else test.low <= value <= test.high
            if value == ABSENT or holds != test.wanted:
                return False
    return True


@compiled
def _bots_pick(setting: Setting, table: Table, held: int, moves: int, bots_move: int) -> int:
    """Its own move if that is among `moves`. The dice are left as they were."""
    if moves >> bots_move & 1:
        return bots_move
    if not moves & moves - 1:
        return lowest_bit(moves) if moves else UNKNOWN
    state, dealt = setting.dice.state, held | table.gone_from[table.turn]
    move = quick_move(setting.rules, setting.styles[team_of(table.turn)], setting.dice, table, dealt, moves)
    setting.dice.state = state
    return move


@compiled
def _is_case(setting: Setting, table: Table, held: int, legal: int, bots_move: int, case: Case) -> bool:
    """It is given the player's own cards alone. If this is the situation, `case` gets the choices' moves."""
    rules, search = setting.rules, setting.search
    if not _passes(setting, case, features.moment(rules, table, held, legal), 0):
        return False
    trump = features.trump_in_mind(rules, setting.dice, table, held)
    if not _passes(setting, case, features.hand(rules, table, held, trump), _HELD):
        return False
    if not _passes(setting, case, features.heard(rules, table, held, trump), _HEARD):
        return False
    if search.furthest >= _TRICK and not _passes(
        setting, case, features.trick(rules, table, held, legal), _TRICK
    ):
        return False
    case.differ = False
    for place in range(search.choice_count):
        choice, named = search.choices[place], UNKNOWN + 0
        if choice >= PASSING:
            move, named = plan_for(rules, table, held, legal, trump, choice)
        else:
            move = _bots_pick(setting, table, held, left_to_bot(table, legal, choice), bots_move)
        if move == UNKNOWN:
            search.near_misses += 1
            return False
        case.moves[place], case.named[place] = move, named
        other_suit = named != case.named[0] and min(named, case.named[0]) != UNKNOWN
        case.differ |= move != case.moves[0] or other_suit
    return _passes(setting, case, (features.yes_or_no(case.differ != 0),), _SAME_OR_NOT)


@compiled
def _watch_deal(setting: Setting, table: Table, hands: Array, cases: Array, tables: Array) -> int:
    """Let the bots play a deal, and return how many cases it gave.

    Each seat gives its first. Taking only the deal's first would tell a later seat what the earlier ones do not hold.
    """
    rules, dice, waiting, found = setting.rules, setting.dice, setting.search.seats, 0
    while table.phase < PLAYING or (table.phase == PLAYING and table.cards_played < setting.search.last_card):
        seat, hand = table.turn, hands[table.turn]
        legal = legal_moves(rules, table, hand)
        move = lowest_bit(legal)
        if table.phase != PLAYING and is_drawing(rules, table):
            move = drawn_call(dice, table, hands)
        elif legal != 1 << move or table.phase != PLAYING:
            move, case = (
                quick_move(rules, setting.styles[team_of(seat)], dice, table, hand, legal),
                cases[found],
            )
            is_free = waiting >> seat & 1 and legal != 1 << move
            if is_free and _is_case(setting, table, hand & ~table.gone, legal, move, case):
                for each in range(4):
                    case.hands[each] = hands[each]
                case.deal, case.luck, tables[found] = setting.search.deals, dice.state, table
                waiting, found = waiting ^ 1 << seat, found + 1
        make_move(rules, table, move)
    return found


@compiled
def find_cases(setting: Setting, match: Match, table: Table, deal: Deal, cases: Array, tables: Array) -> int:
    """Play on from where `match` stands, to its last deal or until `cases` is nearly full. Returns how many it has."""
    search, found = setting.search, 0
    while not all_played(match) and found + 4 <= len(cases):
        start_deal(setting.rules, match, setting.dice, table, deal)
        table.deals_played += search.deals_before
        for team in range(2):
            table.totals[team] += search.totals[team]
            deal.score[team] = 0
        found += _watch_deal(setting, table, deal.hands, cases[found:], tables[found:])
        finish_deal(setting.rules, match, table, deal, 0 + 0)
        search.deals += 1
    return found


@compiled
def try_cases(setting: Setting, cases: Array, tables: Array, endings: Array) -> None:
    """Play every choice out. `endings` has a table for each choice, and is left with those of the last case."""
    rules = setting.rules
    for index in range(len(cases)):
        case, now = cases[index], tables[index]
        for place in range(setting.search.choice_count):
            endings[place], setting.dice.state = now, case.luck
            ended = endings[place]
            plan = case.moves[place] + 0, case.named[place] + 0
            try_move(rules, setting.styles, setting.dice, ended, case.hands, plan)
            case.ours[place], case.theirs[place] = team_scores(rules, ended, team_of(now.turn))
            case.made[place] = UNKNOWN
            if now.phase == PLAYING or _stood(now, ended):
                case.made[place] = case.ours[place] > 0 if rules.goal else table_outcome(rules, ended)[0]


@inlined
def _stood(now: Table, ended: Table) -> bool:
    """Whether the chooser's call became the contract."""
    for index in range(now.calls_made + 1, ended.calls_made):
        if ended.calls[index] != PASS:
            return False
    return ended.phase == PLAYED and ended.maker == now.turn
