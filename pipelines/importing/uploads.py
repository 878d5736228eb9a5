"""Imported files, kept as they came, and the column mappings that were made for them."""

import hashlib
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.limits import LARGEST_FILE, MEGABYTE
from trickbook.pipelines.readers.log import Upload
from trickbook.pipelines.readers.reading import Layout
from trickbook.pipelines.store.database import Connection, Store

_PART = 4 * MEGABYTE


class Packed(NamedTuple):
    digest: str
    size: int
    parts: list[bytes]  # none for a file that is too large to keep


def digest_of(upload: Upload) -> str:
    with upload.open() as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def pack(upload: Upload) -> Packed:
    parts, size = [], upload.size
    with upload.open() as file:
        while size <= LARGEST_FILE and (part := file.read(_PART)):
            parts.append(zlib.compress(part, 1))
    return Packed(digest_of(upload), size, parts)


def keep(connection: Connection, source_id: int, packed: Packed, season: str | None) -> None:
    connection.execute(
        "INSERT INTO uploads VALUES (?, ?, ?, ?)", [source_id, packed.digest, packed.size, season]
    )
    for number, part in enumerate(packed.parts):
        connection.execute("INSERT INTO upload_parts VALUES (?, ?, ?)", [source_id, number, part])


def earlier_import(connection: Connection, digest: str, demo: bool) -> int | None:
    """The source that the same bytes were imported as. A user's import never reuses the demo's, which may be removed."""
    [(source_id,)] = connection.execute(
        "SELECT max(source_id) FROM uploads JOIN source_rows USING (source_id) WHERE digest = ? AND (? OR NOT demo)",
        [digest, demo],
    ).fetchall()
    return None if source_id is None else int(source_id)


def kept_files(store: Store) -> set[int]:
    with store.read() as connection:
        return {
            key for (key,) in connection.execute("SELECT DISTINCT source_id FROM upload_parts").fetchall()
        }


def original_file(store: Store, source_id: int) -> bytes:
    with store.read() as connection:
        query = "SELECT content FROM upload_parts WHERE source_id = ? ORDER BY part"
        parts = connection.execute(query, [source_id]).fetchall()
    if not parts:
        raise TrickbookError(tr("No file is kept for source {id}.", id=source_id))
    return b"".join(zlib.decompress(part) for (part,) in parts)


def remembered_mappings(store: Store) -> dict[str, Sequence[str]]:
    if not store.path.exists():
        return {}
    with store.read() as connection:
        return dict(connection.execute("SELECT signature, roles FROM column_mappings").fetchall())


def remember(connection: Connection, layouts: Iterable[Layout]) -> None:
    for layout in layouts:
        if layout.signature and layout.mapped:
            connection.execute("DELETE FROM column_mappings WHERE signature = ?", [layout.signature])
            connection.execute(
                "INSERT INTO column_mappings VALUES (?, ?)",
                [layout.signature, list(layout.roles[layout.margin :])],
            )
