"""Play or pass, or how high to bid, for each class of hand: the same cards are played every way."""

from dataclasses import replace
from typing import NamedTuple

import duckdb
import numpy as np
import pandas as pd

from trickbook.engine.core.calls import PASS
from trickbook.engine.core.cards import HEARTS
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import tr
from trickbook.engine.state import offers_a_suit
from trickbook.engine.trials.situation import Situation, dice_for
from trickbook.engine.trials.trials import describe_trials
from trickbook.pipelines.recipes import by_recipe
from trickbook.pipelines.simulation.workers import ALL_CORES
from trickbook.pipelines.stats.dimensions import DIMENSIONS, Dimension
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.paired import mean_of
from trickbook.pipelines.strategy.choice_ranking import COMFORTABLE, is_trap
from trickbook.pipelines.strategy.measure import reported_gain, values_of
from trickbook.pipelines.strategy.prospect import LIKELY
from trickbook.pipelines.strategy.question import AdviceRequest, fit_the_calls, take_seat

CLOSE, TOO_FEW = "close", "?"
_BIDS_TRIED = 5
_ENOUGH_TO_BE_CLOSE = 200  # with fewer deals, even a large gain can be unclear
# The other charts show only hands that did bid, so their bands do not set the weakest hands apart.
_STRENGTH = replace(
    DIMENSIONS["strength"],
    sql="least(greatest(strength // 4 - 1, 0), 4)",
    namer=lambda band, game: ("≤7", "8–11", "12–15", "16–19", "20+")[band],
)


class _Contract(NamedTuple):
    gains: Array  # over a pass, in each deal
    made: float


def class_dimensions(game: str) -> tuple[Dimension, Dimension]:
    return DIMENSIONS["trump_length"], DIMENSIONS["honours"] if game_of(game).has_card_points else _STRENGTH


def any_hand(rules: Rules, seat: str, calls: str = "", score: str = "", bots: str = "") -> AdviceRequest:
    question = take_seat(rules, seat, calls, HEARTS if offers_a_suit(rules) else UNKNOWN, score, bots)
    if not question.state.is_calling or PASS not in question.state.legal_moves:
        raise UsageError(tr("After these calls the player cannot pass, so there is nothing to compare."))
    return question


@by_recipe
def hand_classes(question: AdviceRequest, side_aces: int | None, deals: int, seed: int) -> pd.DataFrame:
    """What each class should call, and what that contract gains over a pass.

    Trump is the offered suit, or else the hand's best. The table is cached, so do not change it.
    """
    dice, game = dice_for(seed), question.rules.game
    trials = question.fitting_deals(deals, dice)
    describe_trials(rulebook(question.rules), dice, question.state.table, trials)
    if side_aces is not None:
        trials = trials[trials["side_aces"] == side_aces]
    dimensions, keys = class_dimensions(game), _classes(game, trials)
    classes = {key: trials[members.index] for key, members in keys.groupby(list(keys.columns))}
    solid = sum(len(members) >= ENOUGH for members in classes.values())
    found = ALL_CORES.map(_try_contracts, ((question, members) for members in classes.values()))
    table = pd.DataFrame(
        {each.key: each.name(part, game) for each, part in zip(dimensions, key, strict=True)}
        | _advice(question, contracts, solid)
        | {"usual_calls": fit_the_calls(trials)}
        for key, contracts in zip(classes, found, strict=True)
        if contracts
    )
    for each in dimensions if len(table) else ():
        table[each.key] = pd.Categorical(
            table[each.key], [each.name(part, game) for part in np.unique(keys[each.key])]
        )
    return table.astype({"bolder_bid": "Int64"}) if len(table) else table


def _try_contracts(question: AdviceRequest, trials: Array) -> dict[int, _Contract]:
    """From the lowest bid up, until one is unlikely to be made."""
    situation, contracts = question.situation, {}
    passing = values_of(question, situation.play(trials, PASS, UNKNOWN))
    tricks = _tricks_unopposed(situation, trials) if question.rules.has_bids else np.zeros(1)
    for bid, calls in _calls(situation).items():
        played = situation.play(trials, calls[trials["named"]], trials["named"])
        made = played["made"][(played["maker"] == question.state.turn) & (played["bid"] == bid)]
        # A bid on a poor hand stands only when partner has the cards, so it must also be likely on its own merits.
        chance = min(made.mean() if len(made) else 1.0, (tricks >= bid).mean())
        contracts[bid] = _Contract(values_of(question, played) - passing, float(chance))
        if chance < LIKELY:
            break
    return contracts


def _tricks_unopposed(situation: Situation, trials: Array) -> Array:
    lowest = {each.trump: each for each in reversed(situation.choices()) if each.is_contract}
    played = (
        situation.play_unopposed(trials[trials["named"] == suit], each) for suit, each in lowest.items()
    )
    tricks = np.concatenate([each["tricks"] for each in played])
    return np.pad(tricks, (0, len(trials) - len(tricks)))  # a suit that can no longer be bid takes none


def _advice(question: AdviceRequest, contracts: dict[int, _Contract], classes: int) -> dict[str, object]:
    """A row of the table. Its figures are the best honest contract's, or else the lowest's."""
    honest = {bid: each for bid, each in contracts.items() if each.made >= LIKELY or bid == UNKNOWN}
    best = max(honest.values(), key=lambda each: each.gains.sum(), default=contracts[min(contracts)])
    gain, call = reported_gain(question, mean_of(best.gains)), _call(question, honest, best, classes)
    advised = 0 if call in ("pass", CLOSE) else best.gains
    # Only the last bid that was tried can be unlikely.
    bolder_bid, bolder_gain = max(contracts), mean_of(contracts[max(contracts)].gains - advised)
    is_gamble = bolder_bid not in honest and call != TOO_FEW and bolder_gain.sign(classes) > 0
    return {
        "call": call,
        "deals": len(best.gains),
        **gain._asdict(),
        "made": best.made,
        "gamble": is_gamble,
        "bolder_bid": bolder_bid if is_gamble else None,
        "bolder_gain": bolder_gain.value if is_gamble else np.nan,
    }


def _call(question: AdviceRequest, honest: dict[int, _Contract], best: _Contract, classes: int) -> str:
    """The word in a cell. It names every bid that may be the best."""
    if len(best.gains) < ENOUGH:
        return TOO_FEW
    if not honest:
        return "pass"
    safest, gain = max(each.made for each in honest.values()), mean_of(best.gains)
    if (
        gain.sign(classes) > 0
        or (gain.value > 0 and safest >= COMFORTABLE)
        or is_trap(question.state, safest)
    ):
        behind = {bid: mean_of(best.gains - each.gains) for bid, each in honest.items()}
        alike = [bid for bid in honest if behind[bid].sign(len(honest) - 1) <= 0]
        return "play" if alike == [UNKNOWN] else f"{alike[0]}–{alike[-1]}" if alike[1:] else str(alike[0])
    if gain.sign(classes) < 0:
        return "pass"
    return CLOSE if len(best.gains) >= _ENOUGH_TO_BE_CLOSE else TOO_FEW


def _calls(situation: Situation) -> dict[int, Array]:
    """For each of the lowest bids (or UNKNOWN, without an auction), the call by trump.

    Where bids name a suit, a suit that is too low for the number is bid one trick higher.
    """
    contracts = [each for each in situation.choices() if each.is_contract]

    def lowest_call(bid: int, suit: int) -> int:
        return min((each.call for each in contracts if each.trump == suit and each.bid >= bid), default=PASS)

    bids = sorted({each.bid for each in contracts})[:_BIDS_TRIED]
    return {bid: np.array([lowest_call(bid, suit) for suit in range(4)]) for bid in bids}


def _classes(game: str, trials: Array) -> pd.DataFrame:
    """Each hand's class. It goes through DuckDB, because a dimension's bands are written in SQL."""
    dimensions = class_dimensions(game)
    hands = pd.DataFrame({each.key: trials[each.key].astype(int) for each in dimensions})
    columns = ", ".join(f"{each.sql_for(game)} AS {each.key}" for each in dimensions)
    with duckdb.connect() as connection:
        return pd.DataFrame(connection.from_df(hands).project(columns).fetchnumpy())
