"""Play or pass, or how high to bid, for each class of hand: the same cards are played every way."""

from dataclasses import replace
from functools import lru_cache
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
from trickbook.engine.state import State, offers_a_suit
from trickbook.engine.trials.sample_hands import ODD_CALL
from trickbook.engine.trials.situation import Situation, dice_for
from trickbook.engine.trials.trials import describe_trials
from trickbook.pipelines.simulation.workers import ALL_CORES
from trickbook.pipelines.stats.dimensions import DIMENSIONS, Dimension
from trickbook.pipelines.stats.intervals import ENOUGH, is_real, standard_error
from trickbook.pipelines.strategy.choice_ranking import LIKELY, is_plainer_than_a_pass, is_trap, values_of
from trickbook.pipelines.strategy.prospect import mean_of
from trickbook.pipelines.strategy.question import AdviceRequest, take_seat

CLOSE, TOO_FEW = "close", "?"
_BIDS_TRIED = 5
_ENOUGH_TO_BE_CLOSE = 200  # with fewer deals, even a large gain can be unclear
# The other charts' bands are for hands that did bid. These must also set the hopeless ones apart.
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


@lru_cache(maxsize=64)
def hand_classes(question: AdviceRequest, side_aces: int | None, deals: int, seed: int) -> pd.DataFrame:
    """What each class should call, and what that contract gains over a pass.

    Trump is the offered suit, or else the hand's best. The table must not be changed.
    """
    situation, dice, game = question.situation, dice_for(seed), question.rules.game
    trials = situation.draw(deals, dice)
    describe_trials(rulebook(question.rules), dice, question.state.table, trials)
    if side_aces is not None:
        trials = trials[trials["side_aces"] == side_aces]
    dimensions, keys = class_dimensions(game), _classes(game, trials)
    classes = {key: trials[members.index] for key, members in keys.groupby(list(keys.columns))}
    solid = sum(len(members) >= ENOUGH for members in classes.values())
    found = ALL_CORES.map(_try_contracts, ((question, members) for members in classes.values()))
    table = pd.DataFrame(
        {each.key: each.name(part, game) for each, part in zip(dimensions, key, strict=True)}
        | _advice(question.state, contracts, solid)
        | {"usual_calls": bool((trials["misfit"] < ODD_CALL).all())}
        for key, contracts in zip(classes, found, strict=True)
        if contracts
    )
    for each in dimensions if len(table) else ():
        table[each.key] = pd.Categorical(
            table[each.key], [each.name(part, game) for part in np.unique(keys[each.key])]
        )
    return table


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


def _advice(state: State, contracts: dict[int, _Contract], classes: int) -> dict[str, object]:
    """The figures are the best likely contract's, or else the lowest's. `call` names every bid that could be the best."""
    likely = {bid: each for bid, each in contracts.items() if each.made >= LIKELY}
    best = max(likely.values(), key=lambda each: each.gains.sum(), default=contracts[min(contracts)])
    value, low, high = mean_of(best.gains)
    clear = is_real(value, standard_error(low, high), classes)
    safest = max(each.made for each in contracts.values())
    takes = is_trap(state, safest) or (value > 0 if clear else is_plainer_than_a_pass(state, safest))
    if len(best.gains) < ENOUGH:
        call = TOO_FEW
    elif likely and takes:
        close = [
            bid for bid, each in likely.items() if not _is_positive(best.gains - each.gains, len(likely) - 1)
        ]
        call = "play" if close == [UNKNOWN] else _bids_text(close)
    elif clear or not likely:
        call = "pass"
    else:
        call = CLOSE if len(best.gains) >= _ENOUGH_TO_BE_CLOSE else TOO_FEW
    gamble = call == "pass" and clear and value > 0
    return {
        "call": call,
        "deals": len(best.gains),
        "value": value,
        "low": low,
        "high": high,
        "made": best.made,
        "gamble": gamble,
    }


def _is_positive(gaps: Array, comparisons: int) -> bool:
    gap, *bounds = mean_of(gaps)
    return is_real(gap, standard_error(*bounds), comparisons)


def _bids_text(bids: list[int]) -> str:
    return str(bids[0]) if len(bids) == 1 else f"{bids[0]}–{bids[-1]}"


def _calls(situation: Situation) -> dict[int, Array]:
    """For each of the lowest bids (or UNKNOWN, without an auction), the call by trump.

    Where bids name a suit, a suit that is too low for the number is bid one trick higher.
    """
    contracts = [each for each in situation.choices() if each.is_contract]
    return {
        bid: np.array(
            [
                min((each.call for each in contracts if each.trump == suit and each.bid >= bid), default=PASS)
                for suit in range(4)
            ]
        )
        for bid in sorted({each.bid for each in contracts})[:_BIDS_TRIED]
    }


def _classes(game: str, trials: Array) -> pd.DataFrame:
    """A dimension's bands are written in SQL."""
    dimensions = class_dimensions(game)
    hands = pd.DataFrame({each.key: trials[each.key].astype(int) for each in dimensions})
    columns = ", ".join(f"{each.sql_for(game)} AS {each.key}" for each in dimensions)
    with duckdb.connect() as connection:
        return pd.DataFrame(connection.from_df(hands).project(columns).fetchnumpy())
