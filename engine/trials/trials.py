"""A trial is one way that the unseen cards may lie, and what a choice then leads to."""

from typing import Annotated

from trickbook.engine.bots.basic import basic_call, basic_trump
from trickbook.engine.bots.settings import Style
from trickbook.engine.bots.valuation import hand_value
from trickbook.engine.bots.weighing import WEIGHTS
from trickbook.engine.core.calls import PASS, SUIT_BID, TRICKS_CALL
from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.jit import compiled
from trickbook.engine.core.masks import team_of
from trickbook.engine.core.records import UNKNOWN, Array, Byte, Int, Record, Short
from trickbook.engine.core.table import PLAYED, Table
from trickbook.engine.games.dealing import share_out, show_trump
from trickbook.engine.games.hands import honours, side_aces, strength, trump_length
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.scoring import table_outcome, team_scores
from trickbook.engine.games.switch import legal_calls
from trickbook.engine.trials.trying import try_move


class Trial(Record):
    hands: Annotated[Array, "i8", 4]
    misfit: float  # 0 if `basic` would have made every call that the others made
    luck: Int  # settles the bots' ties alike for every choice

    # The choice to try. UNKNOWN leaves it to `basic`.
    call: Byte
    named: Byte  # the trump to name after winning Tarneeb's auction

    # How the deal ended. The maker is UNKNOWN if everyone passed.
    maker: Byte
    bid: Byte
    trump: Byte
    made: Byte
    net: Short  # the chooser's team's score less the other's

    # The chooser's hand with `named` as trump, as on a `Deal`.
    trump_length: Byte
    honours: Byte
    side_aces: Byte
    strength: Byte


@compiled
def _misfit(rules: Rulebook, style: Style, dice: Dice, then: Table, hand: int, call: int) -> float:
    """How badly a hand explains a call: 1 if `basic` would call otherwise, and more the further a bid is beyond it."""
    if basic_call(rules, style, dice, then, hand, legal_calls(rules, then)) == call:
        return 0.0
    if call == PASS:
        return 1.0
    if rules.bids_then_trump:
        tricks, trump = call - TRICKS_CALL, basic_trump(rules, style, dice, then, hand)
    else:
        tricks, trump = divmod(call - SUIT_BID, 4)
    return 1.0 + max(0.0, tricks - hand_value(WEIGHTS, rules, then, hand, trump))


@compiled
def draw_trials(
    rules: Rulebook, style: Style, dice: Dice, now: Table, tables: Array, hand: int, trials: Array
) -> None:
    """Deal into empty trials around the `hand` of the player in turn, or deal that one too if it is 0.

    `tables` has the table before each call so far.
    """
    seat, size = now.turn if hand else UNKNOWN, rules.tricks
    room = (size * (seat != 0), size * (seat != 1), size * (seat != 2))
    for index in range(len(trials)):
        trial = trials[index]
        trial.hands[now.turn], trial.luck = hand, below(dice, 1 << 30)
        share_out(dice, rules.pack & ~hand, room, trial.hands)
        for earlier in range(now.calls_made):
            then = tables[earlier]
            if then.turn != now.turn:
                trial.misfit += _misfit(
                    rules, style, dice, then, trial.hands[then.turn], now.calls[earlier] + 0
                )


@compiled
def describe_trials(rules: Rulebook, style: Style, dice: Dice, now: Table, trials: Array) -> None:
    """Name the offered suit, or else each hand's best, and describe the hand with that trump."""
    for index in range(len(trials)):
        trial = trials[index]
        hand, trump = trial.hands[now.turn], now.offered
        if trump == UNKNOWN:
            trump = basic_trump(rules, style, dice, now, hand)
        trial.named, trial.trump_length = trump, trump_length(hand, trump)
        trial.honours, trial.side_aces = honours(rules.game, hand, trump), side_aces(hand, trump)
        trial.strength = strength(rules, hand, trump)


@compiled
def play_trials(rules: Rulebook, styles: Array, dice: Dice, now: Table, spare: Array, trials: Array) -> None:
    """Make each trial's choice and play the deal to its end, on the first of the `spare` tables."""
    for index in range(len(trials)):
        spare[0] = now
        table, trial = spare[0], trials[index]
        dice.state = trial.luck
        if not rules.has_calls:
            show_trump(rules, dice, table, trial.hands)
        try_move(rules, styles, dice, table, trial.hands, (trial.call + 0, trial.named + 0))
        trial.maker, trial.bid, trial.trump = table.maker, table.bid, table.trump
        ours, theirs = team_scores(rules, table, team_of(now.turn))
        trial.made, trial.net = table.phase == PLAYED and table_outcome(rules, table)[0], ours - theirs
