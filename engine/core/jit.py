"""Compiling with numba: the decorators, bit counting, and calling a function by its address."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numba
from numba.extending import intrinsic

from trickbook.engine.core.compiler import CompiledFunction

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile without the GIL and without reference counts: the caller passes in all memory."""
    return cast(Function, CompiledFunction(function, inline=False))


def inlined(function: Function) -> Function:
    """As `compiled`, for a function in a hot loop that is to be merged into its callers."""
    return cast(Function, CompiledFunction(function, inline=True))


if TYPE_CHECKING:

    def count_bits(mask: int) -> int: ...
    def lowest_bit(mask: int) -> int: ...
    def highest_bit(mask: int) -> int: ...
    def call_at(address: int, arguments: tuple[object, ...]) -> int: ...

else:

    @intrinsic
    def count_bits(_typing, mask):
        """How many bits are set. For compiled code only, as are the next two."""
        return numba.int64(numba.int64), lambda context, builder, signature, args: builder.ctpop(args[0])

    @intrinsic
    def lowest_bit(_typing, mask):
        """The index of the lowest set bit, or 64 if there is none."""

        def emit(context, builder, signature, args):
            return builder.cttz(args[0], context.get_constant(numba.boolean, False))

        return numba.int64(numba.int64), emit

    @intrinsic
    def highest_bit(_typing, mask):
        """The index of the highest set bit, or -1 if there is none."""

        def emit(context, builder, signature, args):
            zeros = builder.ctlz(args[0], context.get_constant(numba.boolean, False))
            return builder.sub(context.get_constant(numba.int64, 63), zeros)

        return numba.int64(numba.int64), emit

    @intrinsic
    def call_at(_typing, address, arguments):
        """Call the function at a `CompiledFunction.address`. It must take these very types, and return an int."""

        def emit(context, builder, signature, args):
            kind = context.call_conv.get_function_type(numba.int64, arguments.types)
            function = builder.inttoptr(args[0], kind.as_pointer())
            values = [builder.extract_value(args[1], index) for index in range(len(arguments))]
            return context.call_conv.call_function(builder, function, numba.int64, arguments.types, values)[1]

        return numba.int64(numba.int64, arguments), emit
