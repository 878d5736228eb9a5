"""The network in floating point, and how it learns: back-propagation and AdamW."""

from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from trickbook.engine.bots.veteran.network import NARROW, ONE, OUTPUTS, WIDE, Network
from trickbook.engine.bots.veteran.vectors import WEIGHT_BITS
from trickbook.engine.core.records import Array

BATCH, MOST_CHOICES = 2048, 5
_LARGE_PAGE = 1 << 21
_DECAY, _MOMENTUM, _MEMORY = 0.02, 0.9, 0.998
compiled = numba.njit(error_model="numpy", _nrt=False)
_quick = numba.njit(fastmath=True, error_model="numpy", _nrt=False)


class Batch(NamedTuple):
    shared: Array  # by turn: rows
    own: Array  # by choice: rows
    starts: Array  # by turn, and one more: where its choices start


@compiled
def copy_rows(rows: Array, into: Array) -> None:
    for index in range(len(rows)):
        into[index] = rows[index]


@intrinsic
def _add(_typing, into, place, source, row):
    """`into[place] += source[row]` as one vector, which is twice as quick as numba's loop."""

    def emit(context, builder, signature, args):
        vectors = ir.VectorType(ir.FloatType(), WIDE).as_pointer()
        target, added = (
            builder.gep(
                builder.bitcast(context.make_array(kind)(context, builder, array).data, vectors), [index]
            )
            for kind, array, index in ((into, *args[:2]), (source, *args[2:]))
        )
        builder.store(
            builder.fadd(builder.load(target, align=4), builder.load(added, align=4)), target, align=4
        )

    return numba.void(into, numba.int64, source, numba.int64), emit


@_quick
def _gather(rows: Array, shared: Array, own: Array, starts: Array, by_turn: Array, by_choice: Array) -> None:
    for turn in range(len(shared)):
        for row in shared[turn]:
            _add(by_turn, turn, rows, row)
        for choice in range(starts[turn], starts[turn + 1]):
            _add(by_choice, choice, by_turn, turn)
            for row in own[choice]:
                _add(by_choice, choice, rows, row)


@_quick
def _scatter(
    slopes: Array, shared: Array, own: Array, starts: Array, by_turn: Array, by_choice: Array
) -> None:
    for turn in range(len(shared)):
        for choice in range(starts[turn], starts[turn + 1]):
            _add(by_turn, turn, by_choice, choice)
            for row in own[choice]:
                _add(slopes, row, by_choice, choice)
        for row in shared[turn]:
            _add(slopes, row, by_turn, turn)


@_quick
def _adam(weights: Array, slopes: Array, mean: Array, square: Array, rate: float, floor: float) -> None:
    f = np.float32
    for index in range(len(weights)):
        slope, slopes[index] = slopes[index], 0
        # The tiny terms keep unused rows clear of subnormal numbers, which are slow.
        mean[index] = f(_MOMENTUM) * mean[index] + f(1 - _MOMENTUM) * slope + f(1e-20)
        square[index] = f(_MEMORY) * square[index] + f(1 - _MEMORY) * slope * slope + f(1e-20)
        step = mean[index] / (np.sqrt(square[index]) + f(floor))
        weights[index] -= f(rate) * (step + f(_DECAY) * weights[index])


def _aligned(shape: tuple[int, ...]) -> Array:
    """Zeros from the start of a large page, where rows in random order are found much sooner."""
    size = 4 * int(np.prod(shape))
    memory = np.zeros(size + 2 * _LARGE_PAGE, np.uint8)
    return memory[-memory.ctypes.data % _LARGE_PAGE :][:size].view(np.float32).reshape(shape)


class Learner:
    def __init__(self, rows: int, random: np.random.Generator) -> None:
        shapes = {
            "rows": ((rows, WIDE), 0.03),
            "wide_bias": ((WIDE,), 0.0),
            "middle": ((WIDE, NARROW), 0.12),
            "narrow_bias": ((NARROW,), 0.0),
            "last": ((NARROW, OUTPUTS), 0.1),
            "output_bias": ((OUTPUTS,), 0.0),
        }
        self.weights, self.slopes, self.means, self.squares = (
            {name: _aligned(shape) for name, (shape, _) in shapes.items()} for _ in range(4)
        )
        for name, (shape, spread) in shapes.items():
            self.weights[name][:] = random.normal(0, spread, shape)
        self._by_turn = _aligned((BATCH, WIDE))
        self._by_choice, self._back = _aligned((2, BATCH * MOST_CHOICES, WIDE))

    def outputs(self, batch: Batch) -> Array:
        """By choice. `learn` goes on from here."""
        weights, self._batch = self.weights, batch
        self._wide, by_turn = self._by_choice[: len(batch.own)], self._by_turn
        self._wide[:], by_turn[:] = 0, weights["wide_bias"]
        _gather(weights["rows"], *batch, by_turn, self._wide)
        np.maximum(self._wide, 0, out=self._wide)
        self._narrow = np.maximum(self._wide @ weights["middle"] + weights["narrow_bias"], 0)
        return self._narrow @ weights["last"] + weights["output_bias"]

    def learn(self, errors: Array, rate: float) -> None:
        """Take one step, given the slope of the loss at each of the latest outputs."""
        weights, slopes = self.weights, self.slopes
        slopes["last"][:], slopes["output_bias"][:] = self._narrow.T @ errors, errors.sum(0)
        narrow = errors @ weights["last"].T * (self._narrow > 0)
        slopes["middle"][:], slopes["narrow_bias"][:] = self._wide.T @ narrow, narrow.sum(0)
        wide, by_turn = np.matmul(narrow, weights["middle"].T, out=self._back[: len(narrow)]), self._by_turn
        wide *= self._wide > 0
        by_turn[:] = 0
        _scatter(slopes["rows"], *self._batch, by_turn, wide)
        slopes["wide_bias"][:] = by_turn.sum(0)
        for name in weights:
            parts = (part[name].reshape(-1) for part in (weights, slopes, self.means, self.squares))
            # The floor slows the rows that are seldom used, which would otherwise learn mostly noise.
            _adam(*parts, rate if name == "rows" else rate / 2, 0.05)

    def whole_numbers(self) -> dict[str, Array]:
        """The weights as the fields of a `Network`."""
        weights, scale = self.weights, 1 << WEIGHT_BITS
        used = self.squares["rows"].max(axis=1, keepdims=True) > 1e-15
        scaled = {"rows": weights["rows"] * used * ONE, "wide_bias": weights["wide_bias"] * ONE}
        for name, bias in (("middle", "narrow_bias"), ("last", "output_bias")):
            scaled[name] = weights[name].reshape(-1, 2, weights[name].shape[1]).transpose(0, 2, 1) * scale
            scaled[bias] = weights[bias] * ONE * scale
        fields = Network.array(0).dtype
        return {name: np.rint(values).astype(fields[name].base) for name, values in scaled.items()}

    def _state(self) -> dict[str, Array]:
        parts = {"weights": self.weights, "means": self.means, "squares": self.squares}
        return {f"{kind}.{name}": values for kind, part in parts.items() for name, values in part.items()}

    def save(self, path: Path) -> None:
        np.savez(path, **self._state())

    def load(self, path: Path) -> None:
        with np.load(path) as saved:
            for name, values in self._state().items():
                values[:] = saved[name]
