"""The statistics of fit_basic.py: how the rewards of options go with their traits."""

from typing import Annotated

import numpy as np
from numba import literal_unroll, njit

from trickbook.engine.bots.weight_table import UNIT, WEIGHTS
from trickbook.engine.core.records import Array, Record

TRAITS = WEIGHTS.shape[2]
LONG_SHOT = 0.002  # an option with a smaller share is not worth playing out

# Not the engine's decorator: its cache would miss edits to these files.
compiled = njit(error_model="numpy", _nrt=False)


class Option(Record):
    move: int
    reward: float
    share: float
    traits: Annotated[Array, "f8", TRAITS]


class Evidence(Record):
    """The two sides of a least-squares fit of one situation's weights."""

    spread: Annotated[Array, "f8", (TRAITS, TRAITS)]
    gain: Annotated[Array, "f8", TRAITS]


@compiled
def note(option: Option, move: int, traits: tuple[float, ...]) -> None:
    option.move = move
    option.traits[:] = 0
    index = 0
    for trait in literal_unroll(traits):
        option.traits[index] = trait
        index += 1  # noqa: SIM113 (numba cannot enumerate a mixed tuple)


@compiled
def add(evidence: Evidence, traits: Array, reward: float, share: float) -> None:
    for row in range(TRAITS):
        if traits[row]:
            part = share * traits[row]
            evidence.gain[row] += part * reward
            for column in range(TRAITS):
                evidence.spread[row, column] += part * traits[column]


@compiled
def set_shares(options: Array, weights: Array, temperature: float) -> None:
    """Softmax: options that the weights have all but ruled out count for little."""
    heaviest, total = -np.inf, 0.0
    for option in options:
        option.share = 0
        for index in range(TRAITS):
            option.share += option.traits[index] * weights[index] / (UNIT * temperature)
        heaviest = max(heaviest, option.share)
    for option in options:
        option.share = np.exp(option.share - heaviest)
        total += option.share
    for option in options:
        option.share /= total


@compiled
def add_contrast(evidence: Evidence, options: Array) -> None:
    """Record how the options of one turn differ from their mean, which takes out the luck of the deal."""
    total = mean_reward = 0.0
    for option in options:
        option.share *= option.share > LONG_SHOT
        total += option.share
        mean_reward += option.share * option.reward
    for index in range(TRAITS):
        mean = 0.0
        for option in options:
            mean += option.share * option.traits[index] / total
        for option in options:
            option.traits[index] -= mean
    for option in options:
        if option.share:
            add(evidence, option.traits, option.reward - mean_reward / total, option.share)
