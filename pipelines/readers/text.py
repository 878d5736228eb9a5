"""From bytes to lines of text, in whichever encoding the file was saved."""

import codecs
import io
import re
from collections.abc import Iterator

from trickbook.pipelines.readers.limits import LONGEST_LINE, MEGABYTE, line_too_long
from trickbook.pipelines.readers.log import Upload

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around text that was copied from a chat
_ACCENT_IN_A_WORD = re.compile(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]")
_ARABIC_WORD = re.compile(rb"(?<![A-Za-z\xc0-\xff])[\xc1-\xed]{2,}")


def find_encoding(upload: Upload) -> str:
    with upload.open() as file:
        piece = file.read(MEGABYTE)
        for mark, encoding in _MARKS.items():
            if piece.startswith(mark):
                return encoding
        even, odd = piece[:4096:2].count(0), piece[1:4096:2].count(0)
        if max(even, odd) > 4 * min(even, odd) + min(len(piece), 4096) // 16:
            return "utf-16-be" if even > odd else "utf-16-le"
        decoder = codecs.getincrementaldecoder("utf-8")()
        while piece:
            try:
                # One character beyond ASCII that decodes is as good as proof.
                if not decoder.decode(piece, final=len(piece) < MEGABYTE).isascii():
                    break
            except UnicodeDecodeError:
                return _code_page(piece)
            piece = file.read(MEGABYTE)
    return "utf-8"


def _code_page(piece: bytes) -> str:
    """A score sheet has too few words for a statistical guess, but accents stand among plain letters."""
    arabic, accents = _ARABIC_WORD.findall(piece), _ACCENT_IN_A_WORD.findall(piece)
    return "cp1256" if len(arabic) > len(accents) else "cp1252"


def open_text(upload: Upload, encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(upload.open(), encoding, errors="replace")


def lines(file: io.TextIOWrapper) -> Iterator[str]:
    for row, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 2), ""), 1):
        if len(line) > LONGEST_LINE // 4 and len(line.rstrip("\n").encode()) > LONGEST_LINE:
            raise line_too_long(row)
        yield "\n" if FENCE.match(line) else line
