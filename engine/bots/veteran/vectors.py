"""The few steps of a network that numba cannot write well by itself, in LLVM's own terms.

The vectors are of whole numbers and name no instruction set, so every processor gets the same sums.
"""

from functools import cache, reduce
from itertools import accumulate
from math import prod
from typing import TYPE_CHECKING, TypeAlias, TypeVar, get_type_hints

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from trickbook.engine.core.records import Array, Record, layout

Kind = TypeVar("Kind", bound=Record)
Parts: TypeAlias = tuple[int, ...]
WEIGHT_BITS = 10  # the binary places of a layer's weights
_LANES = 4  # separate sums, so that one multiply-add need not wait for the last
_SHORT, _INT = ir.IntType(16), ir.IntType(32)


@cache
def shapes(inputs: type) -> list[tuple[int, ...]]:
    """For each field of a named tuple of inputs, how many values each of its parts can take."""
    return [hint.__metadata__ for hint in get_type_hints(inputs, include_extras=True).values()]


def rows_for(inputs: type) -> int:
    """How many rows of weights these inputs need: one for each value of each field."""
    return sum(map(prod, shapes(inputs)))


if TYPE_CHECKING:

    def on_stack(kind: Kind) -> Kind: ...
    def at_address(kind: Kind, address: int) -> Kind: ...
    def type_of(record: type[Kind]) -> Kind: ...
    def write_rows(inputs: tuple[object, ...], first_row: int, rows: Array) -> None: ...
    def add_rows(weights: Array, rows: Array, start: Array, sums: Array) -> None: ...
    def run_layer(weights: Array, bias: Array, inputs: Array, outputs: Array) -> None: ...

else:

    def type_of(record):
        """A class of records as `on_stack` and `at_address` take it."""
        return numba.from_dtype(layout(record))

    @intrinsic
    def on_stack(_typing, kind):
        """A record of no particular contents, which lasts until the calling function returns."""

        def emit(context, builder, signature, args):
            with builder.goto_entry_block():
                memory = builder.alloca(context.get_data_type(kind.instance_type))
            memory.align = 64
            return memory

        return kind.instance_type(kind), emit

    @intrinsic
    def at_address(_typing, kind, address):
        """The record at an address, which Python must keep alive."""

        def emit(context, builder, signature, args):
            return builder.inttoptr(args[1], context.get_value_type(kind.instance_type))

        return kind.instance_type(kind, numba.int64), emit

    def _vectors(context, builder, signature, args, index, element, length):
        """An array argument as a pointer to vectors."""
        array = context.make_array(signature.args[index])(context, builder, args[index])
        return builder.bitcast(array.data, ir.VectorType(element, length).as_pointer())

    @intrinsic
    def write_rows(_typing, inputs, first_row, rows):
        """Write the row that each field of `inputs` selects. A part out of its range counts as the nearest."""
        fields = shapes(inputs.instance_class)

        def emit(context, builder, signature, args):
            into = context.make_array(rows)(context, builder, args[2]).data
            number = args[1].type
            for index, start in zip(
                range(len(fields)), accumulate(map(prod, fields), initial=0), strict=False
            ):
                row = number(0)
                for place, (kind, size) in enumerate(zip(inputs[index], fields[index], strict=True)):
                    part = context.cast(
                        builder, builder.extract_value(args[0], [index, place]), kind, numba.int64
                    )
                    part = builder.select(builder.icmp_signed("<", part, number(0)), number(0), part)
                    part = builder.select(
                        builder.icmp_signed("<", part, number(size)), part, number(size - 1)
                    )
                    row = builder.add(builder.mul(row, number(size)), part)
                row = builder.add(row, builder.add(args[1], number(start)))
                builder.store(builder.trunc(row, _SHORT), builder.gep(into, [number(index)]))

        return numba.void(inputs, numba.int64, rows), emit

    @intrinsic
    def add_rows(_typing, weights, rows, start, sums):
        """`sums = start + weights[rows].sum(axis=0)`, in 16 bits."""

        def emit(context, builder, signature, args):
            table, first, into = (
                _vectors(context, builder, signature, args, index, _SHORT, weights.shape[1])
                for index in (0, 2, 3)
            )
            chosen = context.make_array(rows)(context, builder, args[1])
            total = cgutils.alloca_once_value(builder, builder.load(first, align=2))
            with cgutils.for_range(builder, chosen.nitems) as loop:
                row = builder.load(builder.gep(chosen.data, [loop.index]))
                added = builder.load(builder.gep(table, [row]), align=2)
                builder.store(builder.add(builder.load(total), added), total)
            builder.store(builder.load(total), into, align=2)

        return numba.void(weights, rows, start, sums), emit

    def _pick(builder, vector, places):
        return builder.shuffle_vector(
            vector, vector, ir.Constant(ir.VectorType(_INT, len(places)), list(places))
        )

    @intrinsic
    def run_layer(_typing, weights, bias, inputs, outputs):
        """`outputs = bias + maximum(inputs, 0) @ weights >> WEIGHT_BITS`, summed in 32 bits.

        The weights are by pair of inputs, output and input of the pair, which suits a processor's multiply-add.
        """
        pairs, count, _ = weights.shape
        sums, products = ir.VectorType(_INT, count), ir.VectorType(_INT, 2 * count)

        def emit(context, builder, signature, args):
            table = _vectors(context, builder, signature, args, 0, _SHORT, 2 * count)
            given = _vectors(context, builder, signature, args, 2, _SHORT, 2 * pairs)
            values, zeros = builder.load(given, align=2), given.type.pointee(None)
            builder.store(
                builder.select(builder.icmp_signed(">", values, zeros), values, zeros), given, align=2
            )
            given = builder.bitcast(given, ir.VectorType(_INT, 1).as_pointer())
            totals = [cgutils.alloca_once_value(builder, sums(None)) for _ in range(_LANES)]
            with cgutils.for_range(builder, _INT(pairs // _LANES)) as loop:
                for lane, total in enumerate(totals):
                    place = [builder.add(builder.mul(loop.index, _INT(_LANES)), _INT(lane))]
                    row = builder.load(builder.gep(table, place), align=2)
                    pair = _pick(builder, builder.load(builder.gep(given, place), align=2), [0] * count)
                    both = builder.mul(
                        builder.sext(builder.bitcast(pair, row.type), products), builder.sext(row, products)
                    )
                    halves = (_pick(builder, both, range(half, 2 * count, 2)) for half in (0, 1))
                    builder.store(builder.add(builder.load(total), builder.add(*halves)), total)
            start = builder.load(_vectors(context, builder, signature, args, 1, _INT, count), align=4)
            result = builder.ashr(
                reduce(builder.add, map(builder.load, totals), start), sums([WEIGHT_BITS] * count)
            )
            into = _vectors(context, builder, signature, args, 3, _SHORT, count)
            builder.store(builder.trunc(result, into.type.pointee), into, align=2)

        return numba.void(weights, bias, inputs, outputs), emit
