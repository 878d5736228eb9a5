"""A file that is one JSON value: an app's backup, or deals in a list."""

import re
from collections.abc import Iterator

import orjson

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.apps import skorat_grids, telraam_grids
from trickbook.pipelines.readers.grids import read_grids
from trickbook.pipelines.readers.json_lines import read_line
from trickbook.pipelines.readers.limits import MEGABYTE, Nesting, check_size
from trickbook.pipelines.readers.log import Place, Row, Upload
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.text import FENCE, open_text

_OF_A_BACKUP = re.compile(r'"(?:games|rounds|history|deals)"\s*:\s*\[')
_SPREAD_OVER_LINES = re.compile(r'\{[ \t]*\n\s*"')
_A_LINE_OF_JSON = re.compile(r"\n\{")


def is_document(start: str) -> bool:
    """Whether text that starts like this is one value, rather than one a line."""
    if start.startswith("["):
        first, _, rest = start.partition("\n")
        return not (first.rstrip().endswith("]") and _A_LINE_OF_JSON.search("\n" + rest))
    return bool(_SPREAD_OVER_LINES.match(start) or _OF_A_BACKUP.search(start))


def load_document(upload: Upload, encoding: str) -> object:
    check_size(upload.size)
    nesting, text = Nesting(), bytearray()
    with open_text(upload, encoding) as file:
        while piece := FENCE.sub("", file.read(MEGABYTE).replace("\ufeff", "")).encode():
            nesting.check(piece)
            text += piece
    try:
        try:
            return orjson.loads(text)
        except orjson.JSONDecodeError:
            # Tools that indent JSON Lines leave one object after another.
            return orjson.loads(b"[" + re.sub(rb"(?m)^\}(?=\s*\{)", b"},", text) + b"]")
    except orjson.JSONDecodeError as error:
        raise UnreadableError(
            tr(
                "The file is not valid JSON: it breaks off in line {line}. Save or export it again.",
                line=error.lineno,
            )
        ) from None


def read_document(document: object, reading: Reading) -> Iterator[Row]:
    items = _items(document)
    games = [item for item in items if isinstance(item, dict)]
    if any("rounds" in game for game in games):
        yield from read_grids(telraam_grids(games), reading)
    elif any("history" in game for game in games):
        yield from read_grids(skorat_grids(games, reading), reading)
    else:
        for number, item in enumerate(items, 1):
            yield from read_line(Place(number), orjson.dumps(item).decode(), reading)


def _items(document: object) -> list[object]:
    """The list of games or deals, which may stand in an envelope."""
    if isinstance(document, dict) and not {"rounds", "gameType"} & document.keys():
        lists = (document.get(name) for name in ("games", "deals", "history", "data"))
        document = next((each for each in lists if isinstance(each, list | dict)), document)
    return document if isinstance(document, list) else [document]
