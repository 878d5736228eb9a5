"""Choosing a move: all are played out on the same guesses, and those that fall behind drop out."""

from math import sqrt
from typing import Annotated, NamedTuple

from trickbook.engine.bots.autoplay import try_move
from trickbook.engine.bots.style import Style, bot_move
from trickbook.engine.core.calls import PASS
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import compiled, inlined, lowest_bit
from trickbook.engine.core.masks import team_of
from trickbook.engine.core.records import UNKNOWN, Array, Record
from trickbook.engine.core.table import CALLING, PLAYING, Table
from trickbook.engine.expert.guess_hands import Guesser, next_guess, start_guessing
from trickbook.engine.expert.worth import worth
from trickbook.engine.games.play import MOVES, legal_moves
from trickbook.engine.games.rulebook import Rulebook

_ROUND = 16  # guesses between looks at the standings
_STANDARD_ERRORS = 2.5
# These are in points, as `worth` gives them.
_RARE_SWING = 100.0
_NEGLIGIBLE = 1.2
_HABIT = 1.0
_BOLDER = 5.0


class Race(Record):
    """Arrays are by move."""

    running: int  # a bit for each move
    guesses: int
    head_start: Annotated[Array, "f8", MOVES]
    latest: Annotated[Array, "f8", MOVES]
    total: Annotated[Array, "f8", MOVES]
    squared_gaps: Annotated[Array, "f8", (MOVES, MOVES)]


class SearchState(NamedTuple):
    """The working memory of a search; one for each thread."""

    guesser: Guesser
    race: Race
    tables: Array

    @staticmethod
    def new() -> "SearchState":
        return SearchState(Guesser.new(), Race.new(), Table.array(1))


@inlined
def _one_of_each_sequence(table: Table, cards: int, favourite: int) -> int:
    """Without card points, cards with no live card between them are equal. Keep the lowest, or else `favourite`."""
    kept, dead = 0, table.gone & ~table.trick
    while cards:
        lowest, joined = cards & -cards, cards | dead
        sequence = cards & ~(joined + lowest)  # the carry runs up to the first gap
        kept |= 1 << favourite if sequence >> favourite & 1 else lowest
        cards &= ~sequence
    return kept


@compiled
def _line_up(race: Race, legal: int) -> None:
    race.running, race.guesses = legal, 0
    for move in range(MOVES):
        if legal >> move & 1:
            race.total[move] = race.head_start[move] = 0.0
            for other in range(MOVES):
                race.squared_gaps[move, other] = 0.0


@compiled
def _run_once(rules: Rulebook, dice: Dice, table: Table, search: SearchState) -> None:
    """Play out each move on a new guess, with the same luck for all."""
    guesser, race, moves = search.guesser, search.race, search.race.running
    next_guess(rules, dice, guesser)
    luck = dice.state
    race.guesses += 1
    while moves:
        move, earlier = lowest_bit(moves), race.running & ~moves
        moves &= moves - 1
        search.tables[0], dice.state = table, luck
        try_move(rules, guesser.styles, dice, search.tables[0], guesser.guess.hands, (move, UNKNOWN))
        race.latest[move] = result = worth(rules, search.tables[0], team_of(table.turn))
        race.total[move] += result
        while earlier:
            race.squared_gaps[lowest_bit(earlier), move] += (result - race.latest[lowest_bit(earlier)]) ** 2
            earlier &= earlier - 1


@inlined
def _standing(race: Race, move: int) -> float:
    mean: float = race.total[move] / race.guesses + race.head_start[move]
    return mean


@compiled
def _thin_out(race: Race) -> int:
    """Drop the moves that can hardly turn out better than the leader, and return the leader."""
    leader = lowest_bit(race.running)
    for move in range(MOVES):
        if race.running >> move & 1 and _standing(race, move) > _standing(race, leader):
            leader = move
    for move in range(MOVES):
        if race.running >> move & 1 and move != leader:
            # Add one large swing to the error, in case a rare one has not been sampled yet.
            error = (
                sqrt(race.squared_gaps[min(move, leader), max(move, leader)] + _RARE_SWING**2) / race.guesses
            )
            if _standing(race, move) + _STANDARD_ERRORS * error < _standing(race, leader) + _NEGLIGIBLE:
                race.running &= ~(1 << move)
    return leader


@compiled
def expert_move(
    rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, search: SearchState
) -> int:
    """The call, trump or card of the player in turn, who was dealt `hand`."""
    legal, race = legal_moves(rules, table, hand), search.race
    leader = bot_move(rules, style, dice, table, hand, legal)
    if not rules.has_card_points and table.phase == PLAYING:
        legal = _one_of_each_sequence(table, legal, leader)
    if legal == 1 << leader:
        return leader
    _line_up(race, legal)
    race.head_start[leader] = _HABIT  # partner expects the model's moves, and reads them best
    if table.phase == CALLING:
        race.head_start[PASS] -= _BOLDER * style.boldness
    start_guessing(rules, style, dice, table, hand, search.guesser)
    while race.guesses < style.effort and race.running & race.running - 1:
        for _ in range(min(_ROUND, style.effort - race.guesses)):
            _run_once(rules, dice, table, search)
        leader = _thin_out(race)
    return leader
