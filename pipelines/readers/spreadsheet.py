"""xlsx, xls and ods."""

import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import orjson

from trickbook.engine.language import listed, tr
from trickbook.pipelines.allowance import checkpoint
from trickbook.pipelines.readers import limits, spreadsheet_worker
from trickbook.pipelines.readers.grid import CellGrid, Cells, cell_text
from trickbook.pipelines.readers.limits import MEGABYTE, LimitError
from trickbook.pipelines.readers.log import Findings, Place, Upload

_BASE_MEMORY = 400 * MEGABYTE
_MEMORY_PER_BYTE = 8


class Worksheets(NamedTuple):
    visible: dict[str, Path]
    hidden: list[str]


def unpack(upload: Upload, scratch: Path) -> Worksheets:
    """Write each visible worksheet that has anything in it to `scratch`, as a JSON list of cells a line.

    That is done in a process with capped memory: a few bytes can describe a sheet of billions of cells.
    """
    limits.check_size(upload.size)
    workbook = scratch / "workbook"
    with upload.open() as file:
        workbook.write_bytes(file.read())
    with workbook.open("rb") as file:
        unpacked = _unpacked_size(workbook, upload.largest_unpacked) if file.read(2) == b"PK" else upload.size
    if _is_ods(workbook):  # where calamine has to guess the format, it does not say why a file failed
        workbook = workbook.rename(scratch / "workbook.ods")
    caps = (
        _BASE_MEMORY + _MEMORY_PER_BYTE * unpacked,
        limits.MOST_COLUMNS,
        limits.LONGEST_LINE,
        upload.largest_unpacked,
    )
    command = [sys.executable, "-P", spreadsheet_worker.__file__, str(workbook), *map(str, caps)]
    done = _run(command)
    if done.returncode:
        raise _refusal(done, upload.largest_unpacked)
    visible, hidden = orjson.loads(done.stdout)
    return Worksheets({name: scratch / f"{index}.jsonl" for index, name in enumerate(visible)}, hidden)


def _run(command: list[str]) -> "subprocess.CompletedProcess[bytes]":
    """It is stopped if the visitor who asked for it leaves."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as worker:
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    out, errors = worker.communicate(timeout=0.1)
                    return subprocess.CompletedProcess(command, worker.returncode, out, errors)
                checkpoint(may_pause=False)
        finally:
            worker.kill()


def spreadsheet_grids(worksheets: Worksheets, findings: Findings) -> Iterator[CellGrid]:
    if worksheets.hidden:
        findings.note(
            tr(
                "Hidden worksheets are left out: {names}. To import one, unhide it.",
                names=listed(worksheets.hidden[:20]),
            )
        )
    for name, path in worksheets.visible.items():
        shown = name if len(worksheets.visible) > 1 else ""
        yield CellGrid(shown, _rows(shown, path))


def _rows(name: str, path: Path) -> Iterator[tuple[Place, Cells]]:
    with path.open("rb") as file:
        for line in file:
            row, *cells = orjson.loads(line)
            yield Place(row, name), [cell if type(cell) is str else cell_text(cell) for cell in cells]


def _is_ods(path: Path) -> bool:
    with path.open("rb") as file:
        return b"opendocument.spreadsheet" in file.read(200)


def _unpacked_size(path: Path, limit: int) -> int:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > limit:
                raise limits.too_much_unpacked(limit)
            total = 0
            for member in archive.infolist():
                member.file_size = 2 * limit  # the stated size may be untrue, so read past it
                with archive.open(member) as part:
                    while piece := part.read(MEGABYTE):
                        total += len(piece)
                        if total > limit:
                            raise limits.too_much_unpacked(limit)
            return total
    except LimitError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise limits.damaged() from None


def _refusal(done: "subprocess.CompletedProcess[bytes]", limit: int) -> Exception:
    if done.returncode == spreadsheet_worker.TOO_WIDE:
        return limits.too_wide()
    if done.returncode == spreadsheet_worker.LINE_TOO_LONG:
        return limits.line_too_long(int(done.stdout))
    if done.returncode == spreadsheet_worker.TOO_LARGE:
        return limits.too_much_unpacked(limit)
    if any(
        sign in done.stderr
        for sign in (b"memory allocation", b"MemoryError", b"capacity overflow", b"limit exceeded")
    ):
        return limits.too_many_cells(limit)
    return limits.damaged()
