"""Records for compiled code, declared as classes so that mypy checks their fields.

numba passes a numpy record as a bare pointer, which makes it the cheapest way to share state.
"""

from functools import cache
from typing import Annotated, Any, Self, TypeAlias, cast, get_type_hints

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Byte: TypeAlias = Annotated[int, "i1"]
Short: TypeAlias = Annotated[int, "i2"]
Int: TypeAlias = Annotated[int, "i4"]

UNKNOWN = -1
_PLAIN = {int: "i8", float: "f8"}


class Record:
    """Fields are `int`, `float`, one of the aliases above, or `Annotated[Array, dtype, shape]`."""

    @classmethod
    def array(cls, length: int) -> Array:
        """`length` records, filled with zeros."""
        return np.zeros(length, layout(cast(type, cls)))

    @classmethod
    def new(cls, **fields: object) -> Self:
        record = cls.array(1)[0]
        for name, value in fields.items():
            record[name] = value
        return cast(Self, record)


@cache
def layout(record: type) -> np.dtype[Any]:
    fields = [
        (name, _PLAIN[hint]) if hint in _PLAIN else (name, *hint.__metadata__)
        for name, hint in get_type_hints(record, include_extras=True).items()
    ]
    if taken := [name for name, *_ in fields if hasattr(np.record, name)]:
        raise TypeError(f"outside compiled code, numpy's own attributes would hide the fields {taken}")
    return np.dtype((np.record, np.dtype(fields, align=True)))
