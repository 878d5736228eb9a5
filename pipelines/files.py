"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr


@contextmanager
def replacing(path: Path, draft: Path | None = None) -> Iterator[Path]:
    """Give a draft to write, which takes the place of `path` only if the block ends well.

    A caller that holds a lock can name the draft, so that the next try reuses what a kill left behind.
    """
    draft = draft or path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        cause = error.strerror or error
        raise TrickbookError(tr("{path} cannot be used: {cause}", path=path, cause=cause)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
