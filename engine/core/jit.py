"""Compiling with numba: the decorator, the cache folder and bit counting."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numba
import platformdirs
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


@cache
def cache_folder() -> str | None:
    """A folder keyed on every engine source, since numba misses edits to a callee in another module."""
    digest = hashlib.sha256(numba.__version__.encode())
    for source in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(source.read_bytes())
    root = os.environ.get("TRICKBOOK_CACHE") or platformdirs.user_cache_dir("trickbook")
    folder = Path(root, "compiled", digest.hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return str(folder)


def _compile(function: Function, **options: object) -> Function:
    folder = cache_folder()
    # numba reads the setting as it decorates; a notebook's own compiled code keeps its own folder.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder or ""
    try:
        decorate = numba.njit(
            cache=folder is not None, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options
        )
        return cast(Function, decorate(function))
    finally:
        numba.config.CACHE_DIR = theirs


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
