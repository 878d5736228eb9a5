"""Compiling with numba: the decorators and bit counting."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numba
from numba.extending import intrinsic

from trickbook.engine.core.compile_cache import keep_on_disk

Function = TypeVar("Function", bound=Callable[..., Any])


def _compile(function: Function, **options: object) -> Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    if not numba.config.DISABLE_JIT:
        keep_on_disk(dispatcher)
    return cast(Function, dispatcher)


def compiled(function: Function) -> Function:
    """Compile without the GIL and without reference counts: the caller passes in all memory."""
    return _compile(function, _nrt=False)


def inlined(function: Function) -> Function:
    """As `compiled`, for a function in a hot loop that is to be merged into its callers."""
    return _compile(function, _nrt=False, forceinline=True)


if TYPE_CHECKING:

    def count_bits(mask: int) -> int: ...
    def lowest_bit(mask: int) -> int: ...
    def highest_bit(mask: int) -> int: ...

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
