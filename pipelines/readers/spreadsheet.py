"""xlsx, xls and ods."""

import re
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
from trickbook.pipelines.readers.cells import cell_text
from trickbook.pipelines.readers.limits import MEGABYTE, LimitError
from trickbook.pipelines.readers.log import CellGrid, Place, Upload, Written
from trickbook.pipelines.readers.reading import Reading

_BASE_MEMORY = 400 * MEGABYTE
_MEMORY_PER_BYTE = 8
_OUT_OF_MEMORY = re.compile(rb"memory allocation|MemoryError|capacity overflow|limit exceeded")


class Worksheets(NamedTuple):
    visible: dict[str, Path]
    hidden: list[str]


def unpack(upload: Upload, scratch: Path) -> Worksheets:
    """Write each visible worksheet that has anything in it to `scratch`, as a JSON list of cells a line.

    That is done in a process with capped memory: a few bytes can describe a sheet of billions of cells.
    """
    limits.check_size(upload.size)
    with upload.open() as file:
        content = file.read()
    # Where calamine has to guess the format, it does not say why a file failed.
    workbook = scratch / ("workbook.ods" if b"opendocument.spreadsheet" in content[:200] else "workbook")
    workbook.write_bytes(content)
    unpacked = _unpacked_size(workbook, upload.largest_unpacked) if content[:2] == b"PK" else upload.size
    memory = _BASE_MEMORY + _MEMORY_PER_BYTE * unpacked
    caps = memory, limits.MOST_COLUMNS, limits.LONGEST_LINE, upload.largest_unpacked
    done = _run([sys.executable, "-P", spreadsheet_worker.__file__, str(workbook), *map(str, caps)])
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


def spreadsheet_grids(worksheets: Worksheets, reading: Reading) -> Iterator[CellGrid]:
    if names := listed(worksheets.hidden[:20]):
        reading.note(tr("Hidden worksheets are left out: {names}. To import one, unhide it.", names=names))
    for name, path in worksheets.visible.items():
        shown = name if len(worksheets.visible) > 1 else ""
        yield CellGrid(shown, _rows(shown, path))


def _rows(name: str, path: Path) -> Iterator[Written]:
    with path.open("rb") as file:
        for line in file:
            row, *cells = orjson.loads(line)
            yield Place(row, name), [cell if type(cell) is str else cell_text(cell) for cell in cells]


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
    return limits.too_many_cells(limit) if _OUT_OF_MEMORY.search(done.stderr) else limits.damaged()
