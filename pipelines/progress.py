"""How long work reports on itself."""

from collections.abc import Callable
from typing import TypeAlias

# Called with (done, total) on the caller's own thread. Raising from it stops the work cleanly.
Progress: TypeAlias = Callable[[int, int], None]


def silent(done: int, total: int) -> None:
    """The `Progress` of work that nobody watches."""
