"""One reader for each format. Which one applies is told from the contents, since names often mislead."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.delimited import delimited_grids
from trickbook.pipelines.readers.grids import read_grids
from trickbook.pipelines.readers.json_document import is_document, load_document, read_document
from trickbook.pipelines.readers.json_lines import read_json_lines
from trickbook.pipelines.readers.limits import LONGEST_LINE
from trickbook.pipelines.readers.log import CellGrid, Row, UnknownEncodingError, Upload
from trickbook.pipelines.readers.parquet import parquet_rows
from trickbook.pipelines.readers.reading import Log, Reading
from trickbook.pipelines.readers.spreadsheet import spreadsheet_grids, unpack
from trickbook.pipelines.readers.text import FENCE, encoding_note, find_encoding, open_text

_SPREADSHEET_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")
_OTHER_FORMATS = re.compile(r"%PDF|\{\\rtf|<\?xml|<!doctype|<html", re.IGNORECASE)
_WIDE_LETTERS = re.compile(r"\x00?(?:[^\x00]\x00){4}")  # UTF-16, read a byte at a time
_JSON = re.compile(r'\{|\[\s*[\[\]{]|(?:.*\n){1,5} *\[?\s*\{\s*"')


@contextmanager
def open_log(upload: Upload, encoding: str | None = None) -> Iterator[Log]:
    with upload.open() as file:
        mark = file.read(4)
    if mark == b"PAR1":
        yield lambda reading: read_grids([CellGrid("", parquet_rows(upload, reading.findings))], reading)
    elif mark in _SPREADSHEET_MARKS:
        with tempfile.TemporaryDirectory() as scratch:
            worksheets = unpack(upload, Path(scratch))
            yield lambda reading: read_grids(spreadsheet_grids(worksheets, reading), reading)
    else:
        yield _text_log(upload, encoding)


def _text_log(upload: Upload, chosen: str | None) -> Log:
    encoding = chosen or find_encoding(upload)
    with open_text(upload, encoding) as file:
        start = FENCE.sub("", file.read(LONGEST_LINE).lstrip("\ufeff"), count=1).lstrip()
    if not start:
        raise UnreadableError(tr("The file is empty."))
    if _WIDE_LETTERS.match(start):
        raise UnknownEncodingError(
            tr("The file is not text as Trickbook expects it. If it is UTF-16, choose that encoding.")
        )
    if len(_NOT_TEXT.findall(start[:1000])) > len(start[:1000]) // 100 or _OTHER_FORMATS.match(start):
        raise UnreadableError(
            tr("This kind of file cannot be read. Save it as CSV, xlsx, xls, ods, JSON Lines or Parquet.")
        )
    is_json = _JSON.match(start) or upload.name.lower().endswith((".jsonl", ".ndjson"))
    document = load_document(upload, encoding) if is_json and is_document(start) else None

    def read(reading: Reading) -> Iterator[Row]:
        if not chosen and (note := encoding_note(encoding, start)):
            reading.note(note)
            reading.findings.guessed_encoding = encoding
        if not is_json:
            return read_grids(delimited_grids(upload, encoding, reading.findings), reading)
        if document is None:
            return read_json_lines(upload, encoding, reading)
        return read_document(document, reading)

    return read
