"""What every reader is given, and what it gives back."""

import io
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from trickbook.engine.errors import AmbiguousError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import Cells
from trickbook.pipelines.readers.limits import LARGEST_FILE, LARGEST_UNPACKED, check_size

Fields: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Upload:
    """A file on disk, or the bytes that were uploaded or pasted."""

    name: str
    content: Path | bytes
    largest_unpacked: int = LARGEST_UNPACKED

    @staticmethod
    def at(path: str | os.PathLike[str]) -> "Upload":
        file = Path(path).expanduser()
        name = file.name.encode(errors="replace").decode()
        if file.is_file():
            return Upload(name, file)
        with file.open("rb") as pipe:  # which can be read only once
            return Upload(name, pipe.read(LARGEST_FILE + 1))

    def open(self) -> io.BufferedReader | io.BytesIO:
        if isinstance(self.content, Path):
            return self.content.open("rb")
        check_size(self.size)
        return io.BytesIO(self.content)

    @property
    def size(self) -> int:
        return self.content.stat().st_size if isinstance(self.content, Path) else len(self.content)


class Place(NamedTuple):
    row: int  # as a spreadsheet or an editor numbers it
    sheet: str = ""  # only where the file has several

    def __str__(self) -> str:
        if self.sheet:
            return tr("{sheet}, row {row}", sheet=self.sheet, row=self.row)
        return tr("row {row}", row=self.row)


Written: TypeAlias = tuple[Place, Cells]


@dataclass(frozen=True)
class CellGrid:
    """Rows of cells, whichever kind of file they came from."""

    name: str  # "" if it is the file's only one
    rows: Iterable[Written]
    size: int = 0  # of a text file, whose limit depends on what it turns out to hold
    guarded: bool = False  # names that look like formulas may have an apostrophe before them
    spaced: bool = False  # only spaces part the cells, so an empty one leaves no trace
    from_app: bool = False  # its headers are roles, and its scores may differ from the rules'
    target: int | None = None  # that the match was played to
    lacks_kaboot_bonus: bool = False  # and its scores show it


class Row(NamedTuple):
    """One deal or result in the fields of the JSON Lines format, or the reason why it cannot be read."""

    place: Place
    headers: Sequence[str]
    cells: Sequence[str]  # as written, so that the row can be corrected
    fields: Fields
    problem: str = ""
    # The sheet reader knows which rows make up a match. Its fields are parsed already: suits and teams are numbers.
    match: int | None = None


class RulesNeededError(AmbiguousError):
    """The file does not say which rules were played."""


class MappingNeededError(AmbiguousError):
    """A column that is needed was not recognised."""


class UnknownEncodingError(AmbiguousError):
    """The bytes may be text, but not in the encoding that was tried."""
