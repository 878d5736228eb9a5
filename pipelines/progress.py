"""How long work reports on itself."""

from collections.abc import Callable
from typing import TypeAlias

# Called with (done, total) on the caller's own thread. Raising from it stops the work cleanly.
Progress: TypeAlias = Callable[[int, int], None]


def silent(done: int, total: int) -> None:
    """The `Progress` of work that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The `Progress` of a step that takes the whole from the fraction `start` to `end`."""
    return lambda done, total: progress(round(1000 * (start + (end - start) * done / max(1, total))), 1000)
