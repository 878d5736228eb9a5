"""A trial is one way that the unseen cards may lie, and what a choice then leads to."""

from typing import Annotated

from trickbook.engine.bots.autoplay import try_move
from trickbook.engine.bots.valuation import best_suit
from trickbook.engine.bots.weight_table import WEIGHTS
from trickbook.engine.core.calls import PASS
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.masks import team_of
from trickbook.engine.core.records import UNKNOWN, Array, Byte, Record, Short
from trickbook.engine.core.table import PLAYED, PLAYING, Table
from trickbook.engine.games.dealing import show_trump
from trickbook.engine.games.hands import honours, side_aces, strength, trump_length
from trickbook.engine.games.play import start_play
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.scoring import counts_as_made, table_outcome, team_scores


class Trial(Record):
    hands: Annotated[Array, "i8", 4]
    misfit: float  # 0 if the bots would have made every move that the others made
    luck: int  # the state of the bots' dice, which is the same for every choice

    # The choice to try. UNKNOWN leaves it to the bot.
    move: Byte
    named: Byte  # the trump to name after winning Tarneeb's auction
    doubled: Byte  # for a defender's choice before the first card: the factor of a kraak, or 1 for none

    # How the deal ended. The maker is UNKNOWN if everyone passed.
    maker: Byte
    bid: Byte
    trump: Byte
    made: Byte  # see `counts_as_made`
    stood: Byte  # whether the choice was a card, or a call that became the contract
    tricks: Byte  # the makers'
    ours: Short  # the score of the chooser's team
    theirs: Short

    # The chooser's hand with `named` as trump, as on a `Deal`.
    trump_length: Byte
    honours: Byte
    side_aces: Byte
    strength: Byte


@compiled
def describe_trials(rules: Rulebook, dice: Dice, now: Table, trials: Array) -> None:
    """Name the offered suit, or else each hand's best, and describe the hand with that trump."""
    for index in range(len(trials)):
        trial = trials[index]
        hand, trump = trial.hands[now.turn], now.offered
        if trump == UNKNOWN or now.passes == 4:
            trump, _ = best_suit(WEIGHTS, rules, dice, now, hand)
        trial.named, trial.trump_length = trump, trump_length(hand, trump)
        trial.honours, trial.side_aces = honours(rules.game, hand, trump), side_aces(hand, trump)
        trial.strength = strength(rules, hand, trump)


@compiled
def play_trials(
    rules: Rulebook, styles: Array, dice: Dice, tables: Array, trials: Array, endings: Array
) -> None:
    """Make each trial's choice and play the deal to its end. Each of `tables` has a row of `trials`.

    They are played on the `endings` in turn, so with as many as a row has trials, those show how the last row ended.
    """
    for index in range(len(tables)):
        now = tables[index]
        for place in range(trials.shape[1]):
            endings[place % len(endings)] = now
            table, trial = endings[place % len(endings)], trials[index, place]
            dice.state = trial.luck
            if not rules.has_calls and table.trump == UNKNOWN:
                show_trump(rules, dice, table, trial.hands)
            if trial.doubled:
                table.doubled = trial.doubled if trial.doubled > 1 else UNKNOWN
                start_play(rules, table, table.trump)  # the turn goes back to whoever leads
            try_move(rules, styles, dice, table, trial.hands, (trial.move, trial.named))
            trial.maker, trial.bid, trial.trump = table.maker, table.bid, table.trump
            trial.ours, trial.theirs = team_scores(rules, table, team_of(now.turn))
            made = table.phase == PLAYED and table_outcome(rules, table)[0]
            trial.made, trial.stood = counts_as_made(rules, made, trial.ours), _stood(now, table)
            trial.tricks = table.tricks[team_of(table.maker)]


@inlined
def _stood(now: Table, ended: Table) -> bool:
    for index in range(now.calls_made + 1, ended.calls_made):
        if ended.calls[index] != PASS:
            return False
    return now.phase == PLAYING or (ended.phase == PLAYED and ended.maker == now.turn)
