"""Play or pass, or how high to bid, for each class of hand: the same cards are played every way."""

from functools import lru_cache

import duckdb
import numpy as np
import pandas as pd

from trickbook.engine.core.calls import PASS
from trickbook.engine.core.cards import HEARTS
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.rules import Rules, game_of
from trickbook.engine.state import offers_a_suit
from trickbook.engine.trials.situation import STYLES, Situation, dice_for
from trickbook.engine.trials.trials import describe_trials
from trickbook.pipelines.stats.dimensions import DIMENSIONS, Dimension
from trickbook.pipelines.stats.intervals import is_real, standard_error
from trickbook.pipelines.strategy.advice import mean_of, take_seat

_BIDS_TRIED = 5


def class_dimensions(game: str) -> tuple[Dimension, Dimension]:
    return DIMENSIONS["trump_length"], DIMENSIONS["honours" if game_of(game).has_card_points else "strength"]


@lru_cache(maxsize=64)
def hand_classes(rules: Rules, seat: str, side_aces: int | None, deals: int, seed: int) -> pd.DataFrame:
    """For a player who has heard only passes: what the best contract gains over a pass.

    Trump is the offered suit, or else the hand's best. The table must not be changed.
    """
    situation, dice = (
        take_seat(rules, seat, "", HEARTS if offers_a_suit(rules) else UNKNOWN).situation,
        dice_for(seed),
    )
    trials = situation.draw(0, deals, dice)
    describe_trials(rulebook(rules), STYLES[0], dice, situation.state.table, trials)
    if side_aces is not None:
        trials = trials[trials["side_aces"] == side_aces]
    passing = situation.play(trials, PASS, UNKNOWN)["net"].astype(float)
    gains = {
        bid: situation.play(trials, calls[trials["named"]], trials["named"])["net"] - passing
        for bid, calls in _contracts(situation).items()
    }
    rows, dimensions = [], class_dimensions(rules.game)
    keys = _classes(rules.game, trials)
    for key, members in keys.groupby(list(keys.columns)):
        figures = _best_contract({bid: gain[members.index] for bid, gain in gains.items()})
        names = {each.key: each.name(part, rules.game) for each, part in zip(dimensions, key, strict=True)}
        rows.append(names | figures | {"usual_calls": not trials["misfit"].any()})
    table = pd.DataFrame(rows)
    for each in dimensions if rows else ():
        table[each.key] = pd.Categorical(
            table[each.key], [each.name(part, rules.game) for part in np.unique(keys[each.key])]
        )
    return table


def _best_contract(gains: dict[int, Array]) -> dict[str, object]:
    """`call` names every bid that could be the best. The figures are the best one's."""
    best = max(gains.values(), key=np.sum)
    value, low, high = mean_of(best)
    close = []
    for bid, gain in gains.items():
        behind, *bounds = mean_of(best - gain)
        if not is_real(behind, standard_error(*bounds), len(gains) - 1):
            close.append(bid)
    call = "pass" if value <= 0 else "play" if close == [UNKNOWN] else _bids_text(close)
    return {"call": call, "deals": len(best), "value": value, "low": low, "high": high}


def _bids_text(bids: list[int]) -> str:
    unbroken = 1 < len(bids) == bids[-1] - bids[0] + 1
    return f"{bids[0]}–{bids[-1]}" if unbroken else "/".join(map(str, bids))


def _contracts(situation: Situation) -> dict[int, Array]:
    """For each of the lowest bids (or UNKNOWN, without an auction), the call by trump."""
    calls: dict[int, Array] = {}
    for choice in situation.choices():
        if choice.call != PASS:
            calls.setdefault(choice.bid, np.zeros(4, np.int8))[choice.trump] = choice.call
    return {bid: calls[bid] for bid in sorted(calls)[:_BIDS_TRIED]}


def _classes(game: str, trials: Array) -> pd.DataFrame:
    """In the bands that the other charts use, which are written in SQL."""
    dimensions = class_dimensions(game)
    hands = pd.DataFrame({each.key: trials[each.key].astype(int) for each in dimensions})
    columns = ", ".join(f"{each.sql_for(game)} AS {each.key}" for each in dimensions)
    with duckdb.connect() as connection:
        return pd.DataFrame(connection.from_df(hands).project(columns).fetchnumpy())
