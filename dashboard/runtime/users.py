"""Whom a page is drawn for: the owner, a visitor to a public server, or a phone that keeps one match."""

import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from trickbook.dashboard.runtime.limits import Limits


@dataclass(eq=False)
class User:
    """One object for all of a user's tabs, so it can be a key. Any thread may read it."""

    limits: Limits
    pad: int | None = None  # the one match that this phone may keep
    tabs: int = 1  # that are connected now
    scratch: tempfile.TemporaryDirectory[str] | None = field(default=None, repr=False)

    @property
    def is_here(self) -> bool:
        """False as soon as the last tab has closed, and for a moment during a reload."""
        return self.tabs > 0

    @property
    def folder(self) -> Path:
        self.scratch = self.scratch or tempfile.TemporaryDirectory(
            prefix="trickbook-visitor-", ignore_cleanup_errors=True
        )
        return Path(self.scratch.name)


OWNER = User(Limits())
