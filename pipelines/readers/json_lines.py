"""The full format: one deal a line."""

from collections.abc import Iterator

import orjson

from trickbook.engine.language import tr
from trickbook.pipelines.progress import Progress
from trickbook.pipelines.readers.limits import DEEPEST_NESTING, LimitError, Nesting
from trickbook.pipelines.readers.log import Place, Row, Upload
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.text import find_encoding, lines, open_text

_HEADERS = ("JSON",)


def json_rows(upload: Upload, progress: Progress) -> Iterator[Row]:
    """The lines of a file that is not being imported."""
    reading = Reading()
    for row in read_json_lines(upload, find_encoding(upload), reading):
        yield row
        progress(reading.findings.position, upload.size)


def read_json_lines(upload: Upload, encoding: str, reading: Reading) -> Iterator[Row]:
    with open_text(upload, encoding) as file:
        for number, line in enumerate(lines(file), 1):
            reading.findings.position += len(line)
            yield from read_line(Place(number), line, reading)


def read_line(place: Place, line: str, reading: Reading) -> Iterator[Row]:
    if place in reading.options.corrections:
        line = "".join(reading.options.corrections[place])
    # Joining files leaves their byte-order marks in the middle, and DOS ends one with Ctrl-Z.
    line = line.strip().strip("\ufeff\x1a")
    if not line:
        return
    try:
        if line.count("[") + line.count("{") > DEEPEST_NESTING:
            Nesting().check(line.encode())
        fields = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        problem = tr(
            "this is not valid JSON: it breaks off at character {position}. Check the quotes, commas and brackets.",
            position=error.pos + 1,
        )
    except LimitError as error:
        problem = str(error)
    else:
        if isinstance(fields, dict):
            yield Row(place, _HEADERS, (line,), fields)
            return
        problem = tr("this is JSON, but not a deal. Write each deal as one object, in curly brackets.")
    yield Row(place, _HEADERS, (line,), {}, problem)
