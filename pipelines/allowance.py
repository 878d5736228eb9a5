"""What the work in this thread may use. It is a context variable, so it holds for every step without being passed on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Allowance(NamedTuple):
    threads: int | None  # None for as many as it asks
    check_in: Callable[[bool], None]  # raises to stop the work; if given True, it may also pause it


_allowed: ContextVar[Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def allowing(allowance: Allowance) -> Iterator[None]:
    token = _allowed.set(allowance)
    try:
        yield
    finally:
        _allowed.reset(token)


def allowed_threads(wanted: int) -> int:
    allowance = _allowed.get()
    return min(wanted, allowance.threads or wanted) if allowance else wanted


def checkpoint(*, may_pause: bool = True) -> None:
    """A place where long work can be stopped, or wait while others have a turn. Never pause while holding a lock."""
    if allowance := _allowed.get():
        allowance.check_in(may_pause)
