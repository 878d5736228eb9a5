"""Guessing the other hands: each deal comes up as often as it explains the calls and cards so far.

A careful player mostly does what the model bot would, which covers calls, signals and habits alike. The opponents
may also be careless, and play any legal card. The guesses are a Metropolis chain over the possible deals.
"""

from typing import Annotated, NamedTuple

from trickbook.engine.bots.random_bot import random_move
from trickbook.engine.bots.style import RANDOM, Style, bot_move, entry_of
from trickbook.engine.core.branchless import nth_bit
from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.jit import compiled, count_bits, inlined
from trickbook.engine.core.masks import next_seat, partner_of, team_of
from trickbook.engine.core.records import Array, Record
from trickbook.engine.core.table import CALLING, Table
from trickbook.engine.games.play import legal_moves
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.trials.history import MOST_MOVES, History, retrace
from trickbook.engine.trials.unseen import Unseen, chance, deal_unseen, seat_of, survey

_PLAUSIBLE_CALLS = 3  # however many are legal

# How often a careful player makes any move in place of the expected one. Partner is an expert, who differs more.
_PARTNER_SLIPS, _OPPONENT_SLIPS = 0.2, 0.05
_CARELESS = 0.6  # the chance of such opponents, before they have made a move
_SWAPS = 6  # between guesses
_WARM_UP = 10  # guesses


class Guess(Record):
    hands: Annotated[Array, "i8", 4]  # as dealt
    if_careful: Annotated[Array, "f8", 4]  # by seat: the chance of all its moves, given its hand
    if_careless: Annotated[Array, "f8", 4]


class Guesser(NamedTuple):
    """All the memory that guessing needs. Nothing in it carries over from one position to the next."""

    unseen: Unseen
    history: History
    tables: Array
    guess: Guess
    trial: Guess
    models: Array  # by team: the careful player
    styles: Array  # by team: how to play the guess out
    careless_entry: int  # that of `random`

    @staticmethod
    def new() -> "Guesser":
        tables, styles = Table.array(MOST_MOVES + 1), (Style.array(2), Style.array(2))
        return Guesser(
            Unseen.new(), History.new(), tables, Guess.new(), Guess.new(), *styles, entry_of(random_move)
        )


@compiled
def _explain(rules: Rulebook, dice: Dice, guesser: Guesser, seat: int) -> None:
    """Find how likely the moves of `seat` are with its hand in the trial."""
    history, trial, model = guesser.history, guesser.trial, guesser.models[team_of(seat)]
    slips = _PARTNER_SLIPS if seat == partner_of(guesser.unseen.seat) else _OPPONENT_SLIPS
    careful = careless = 1.0
    for index in range(history.counts[seat]):
        then, hand = guesser.tables[history.places[seat, index]], trial.hands[seat]
        legal = legal_moves(rules, then, hand)
        if legal & legal - 1:
            any_move = 1 / (_PLAUSIBLE_CALLS if then.phase == CALLING else count_bits(legal))
            expected = bot_move(rules, model, dice, then, hand, legal) == history.moves[seat, index]
            careful *= (1 - slips) * expected + slips * any_move
            careless *= any_move
    trial.if_careful[seat], trial.if_careless[seat] = careful, careless


@inlined
def _weights(guess: Guess, seat: int) -> tuple[float, float]:
    """How well a guess explains the moves so far: with careful opponents, and with careless ones."""
    left, partner = next_seat(seat), guess.if_careful[partner_of(seat)]
    careful = (1 - _CARELESS) * guess.if_careful[left] * guess.if_careful[partner_of(left)]
    careless = _CARELESS * guess.if_careless[left] * guess.if_careless[partner_of(left)]
    return partner * careful, partner * careless


@inlined
def _copy(guess: Guess, into: Guess) -> None:
    for seat in range(4):
        into.hands[seat] = guess.hands[seat]
        into.if_careful[seat], into.if_careless[seat] = guess.if_careful[seat], guess.if_careless[seat]


@compiled
def _consider(rules: Rulebook, dice: Dice, guesser: Guesser) -> None:
    """Move to the trial's hands if they explain the moves better, and now and then if they do not."""
    guess, trial, seat = guesser.guess, guesser.trial, guesser.unseen.seat
    for other in range(4):
        if other != seat and trial.hands[other] != guess.hands[other]:
            _explain(rules, dice, guesser, other)
    if sum(_weights(trial, seat)) >= chance(dice) * sum(_weights(guess, seat)):
        _copy(trial, guess)
    else:
        _copy(guess, trial)


@inlined
def _swap_cards(dice: Dice, unseen: Unseen, hands: Array) -> bool:
    """Let two of the others swap a card, if the two that are picked can."""
    player = below(dice, 3)
    one, other = seat_of(unseen, player), seat_of(unseen, player + 1)
    shared = unseen.may_hold[one] & unseen.may_hold[other]
    gives, takes = hands[one] & shared, hands[other] & shared
    if not gives or not takes:
        return False
    swapped = 1 << nth_bit(gives, below(dice, count_bits(gives)))
    swapped |= 1 << nth_bit(takes, below(dice, count_bits(takes)))
    hands[one] ^= swapped
    hands[other] ^= swapped
    return True


@compiled
def start_guessing(
    rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, guesser: Guesser
) -> None:
    """Get ready to guess for the player in turn, whose partner plays in the same `style`."""
    survey(rules, table, table.turn, hand, guesser.unseen)
    retrace(rules, table, guesser.history, guesser.tables)
    for team in range(2):
        model, ours = guesser.models[team], team == team_of(table.turn)
        model.kind, model.entry, model.networks = style.kind, style.entry, style.networks
        model.signals, model.boldness = (style.signals, style.boldness) if ours else (1, 0)
        guesser.styles[team] = model
    for seat in range(4):  # a guess of weight 0, so that the first trial replaces it
        guesser.guess.hands[seat] = guesser.guess.if_careful[seat] = guesser.guess.if_careless[seat] = 0
    for _ in range(_WARM_UP):
        next_guess(rules, dice, guesser)


@compiled
def next_guess(rules: Rulebook, dice: Dice, guesser: Guesser) -> None:
    """Leave new hands in `guesser.guess.hands`, and the styles to play them out in `guesser.styles`."""
    unseen, trial = guesser.unseen, guesser.trial
    deal_unseen(dice, unseen, trial.hands)
    _consider(rules, dice, guesser)
    for _ in range(_SWAPS):
        if _swap_cards(dice, unseen, trial.hands):
            _consider(rules, dice, guesser)
    careful, careless = _weights(guesser.guess, unseen.seat)
    opponents, model = guesser.styles[1 - team_of(unseen.seat)], guesser.models[0]
    if chance(dice) * (careful + careless) < careless:
        opponents.kind, opponents.entry = RANDOM, guesser.careless_entry
    else:
        opponents.kind, opponents.entry = model.kind, model.entry
