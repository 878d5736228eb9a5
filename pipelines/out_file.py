"""A file that a user has named with --out. It overwrites only a file that Trickbook wrote and nobody has changed.

A marker inside a CSV file would disturb other programs, and would survive a person's edits. So the digest of each
written file is noted instead, as the name of an empty file in the user's state folder.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.pipelines.files import replacing
from trickbook.pipelines.store.copies import check_apart
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.errors import check_not_a_folder


class OutFile:
    """Make it before the work starts, so that a refusal comes at once."""

    def __init__(self, path: str | os.PathLike[str], store: Store, *, force: bool = False) -> None:
        self.path, self._force = Path(path).expanduser(), force
        check_not_a_folder(self.path)
        check_apart(self.path, store.path)
        self._check_replaceable()

    def write(self, content: bytes) -> None:
        with self.draft() as draft:
            draft.write_bytes(content)

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """As `replacing`."""
        with replacing(self.path) as draft:
            yield draft
            self._check_replaceable()  # again, since someone may have saved it meanwhile
            note = _note_of(draft)
            with suppress(OSError):  # without the note, replacing this file will need --force
                note.parent.mkdir(parents=True, exist_ok=True)
                note.touch()

    def _check_replaceable(self) -> None:
        if self._force or not self.path.exists() or not self.path.stat().st_size:
            return
        with suppress(OSError):
            if _note_of(self.path).exists():
                return
        raise TrickbookError(
            tr(
                "{path} was not written by Trickbook, or has been changed since. Choose another name, or add --force to replace it.",
                path=self.path,
            )
        )


def _note_of(path: Path) -> Path:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return platformdirs.user_state_path("trickbook") / "written" / digest
