"""Random numbers that depend on a key alone, so that any deal can be made without those before it."""

import numpy as np

from trickbook.engine.core.jit import inlined
from trickbook.engine.core.records import Record

# SplitMix64 (Steele, Lea and Flood, 2014). Stored seeds rely on these numbers never changing.
_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)


class Dice(Record):
    state: int


@inlined
def _roll(dice: Dice) -> int:
    bits = np.uint64(dice.state) + _STEP
    dice.state = np.int64(bits)  # type: ignore[assignment]
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST_MIX
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND_MIX
    return np.int64(bits ^ bits >> np.uint64(31))  # type: ignore[return-value]


@inlined
def set_dice(dice: Dice, key: tuple[int, int, int, int]) -> None:
    dice.state = 0
    for part in key:
        dice.state ^= part
        dice.state = _roll(dice)


@inlined
def below(dice: Dice, limit: int) -> int:
    """A whole number from 0 up to `limit`, which is under 2**31."""
    return (_roll(dice) & 0xFFFF_FFFF) * limit >> 32
