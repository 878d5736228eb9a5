"""Choices without a branch. A processor guesses every branch, and on shuffled cards it guesses badly."""

from typing import TYPE_CHECKING

import numba
from llvmlite.ir import FunctionType
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

from trickbook.engine.core.jit import inlined, lowest_bit


def _count_up_to(mask: int, index: int) -> int:
    for _ in range(index):
        mask &= mask - 1
    return lowest_bit(mask)


if TYPE_CHECKING:

    def pick(condition: bool, this: int, otherwise: int) -> int: ...
    def nth_bit(mask: int, index: int) -> int: ...

else:

    @intrinsic
    def pick(_typing, condition, this, otherwise):
        """`this if condition else otherwise`, which the compiler may not turn into a branch."""

        def emit(context, builder, signature, args):
            choice = builder.select(*args)
            choice.set_metadata("unpredictable", builder.module.add_metadata([]))
            return choice

        return numba.int64(numba.boolean, numba.int64, numba.int64), emit

    @intrinsic
    def nth_bit(_typing, mask, index):
        """The set bit that has `index` set bits below it: two instructions with x86's bit deposit."""

        def emit(context, builder, signature, args):
            if "+bmi2" not in context.codegen().magic_tuple()[2]:
                return context.compile_internal(builder, _count_up_to, signature, args)
            word = args[0].type
            deposit = get_or_insert_function(
                builder.module, FunctionType(word, [word, word]), "llvm.x86.bmi.pdep.64"
            )
            bit = builder.call(deposit, [builder.shl(word(1), args[1]), args[0]])
            return builder.cttz(bit, context.get_constant(numba.boolean, True))

        return numba.int64(numba.int64, numba.int64), emit


@inlined
def either(cards: int, otherwise: int) -> int:
    """`cards`, unless there are none."""
    return pick(cards != 0, cards, otherwise)
