"""Dealing the unseen cards, and asking how well each deal explains what the others have done."""

from typing import NamedTuple

from trickbook.engine.bots.style import bot_move
from trickbook.engine.bots.valuation import best_suit, hand_value
from trickbook.engine.bots.weight_table import WEIGHTS
from trickbook.engine.core.calls import PASS, SUIT_BID, TRICKS_CALL
from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.jit import compiled
from trickbook.engine.core.masks import team_of
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import CALLING, PLAYING, Table
from trickbook.engine.games.dealing import share_out
from trickbook.engine.games.hands import trump_length
from trickbook.engine.games.play import legal_moves
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.trials.history import History
from trickbook.engine.trials.unseen import Unseen, chance, deal_unseen

# The misfit of a move that the bot would not have made. One such call counts for more than all such cards.
ODD_CALL, _ODD_CARD = 1.0, 0.02
_EXCUSED = 0.3  # people's cards often differ from a bot's, so this share of the cards is not checked
_LONG_SUIT = 6


class Clues(NamedTuple):
    """What the player in turn has to go by."""

    now: Table
    hand: int  # 0 if that is to be dealt too, which is possible before the first lead
    unseen: Unseen
    history: History
    tables: Array


@compiled
def _odd_call(rules: Rulebook, dice: Dice, then: Table, hand: int, call: int) -> float:
    """A bid fits worse the further it is beyond the hand."""
    if then.phase != CALLING or call == PASS or not rules.has_bids:
        return ODD_CALL
    if rules.bids_then_trump:
        tricks, (_, value) = call - TRICKS_CALL, best_suit(WEIGHTS, rules, dice, then, hand)
    else:
        tricks, value = call - SUIT_BID >> 2, hand_value(WEIGHTS, rules, then, hand, call - SUIT_BID & 3)
    return ODD_CALL + max(0.0, tricks - value)


@compiled
def _misfit(rules: Rulebook, styles: Array, dice: Dice, clues: Clues, hands: Array, limit: float) -> float:
    """0 if the bots would have made the others' moves with these hands. It stops counting past `limit`."""
    now, history, misfit = clues.now, clues.history, 0.0
    if not rules.has_calls and now.phase == PLAYING and now.shown == UNKNOWN and now.turn != now.dealer:
        # The more cards of a suit the dealer holds, the likelier it was to be turned up.
        misfit += ODD_CALL * (below(dice, _LONG_SUIT) >= trump_length(hands[now.dealer], now.trump))
    for playing in range(2):  # the calls first, since they rule out most
        for step in range(1, 4):
            seat = now.turn + step & 3
            for index in range(history.counts[seat]):
                then, move = clues.tables[history.places[seat, index]], history.moves[seat, index]
                if misfit > limit or (then.phase == PLAYING) != playing:
                    continue
                legal = legal_moves(rules, then, hands[seat])
                if legal == 1 << move or (playing and chance(dice) < _EXCUSED):
                    continue
                if bot_move(rules, styles[team_of(seat)], dice, then, hands[seat], legal) != move:
                    misfit += _ODD_CARD if playing else _odd_call(rules, dice, then, hands[seat], move)
    return misfit


@compiled
def draw_trials(
    rules: Rulebook, styles: Array, dice: Dice, clues: Clues, limit: float, trials: Array
) -> None:
    """Deal into empty trials, and give each its misfit."""
    seat, size = clues.now.turn if clues.hand else UNKNOWN, rules.tricks
    room = (size * (seat != 0), size * (seat != 1), size * (seat != 2))
    for index in range(len(trials)):
        trial = trials[index]
        trial.hands[clues.now.turn], trial.luck = clues.hand, below(dice, 1 << 30)
        if clues.now.phase == PLAYING:
            deal_unseen(dice, clues.unseen, trial.hands)
        else:
            share_out(dice, rules.pack & ~clues.hand, room, trial.hands)
        trial.misfit = _misfit(rules, styles, dice, clues, trial.hands, limit)
