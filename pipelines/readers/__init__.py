"""One reader for each format. Which one applies is told from the contents, since names often mislead."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from trickbook.pipelines.readers.json_lines import read_json_lines
from trickbook.pipelines.readers.log import Log, Upload
from trickbook.pipelines.readers.text import find_encoding


@contextmanager
def open_log(upload: Upload) -> Iterator[Log]:
    yield partial(read_json_lines, upload, find_encoding(upload))
