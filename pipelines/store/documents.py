"""The guides and notebooks that are kept in the database."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Generic

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.pipelines.documents import Document, Item, Kind
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.schema import next_ids

_MOST_DOCUMENTS = 200


@dataclass(frozen=True)
class Documents(Generic[Item]):
    store: Store
    kind: Kind[Item]

    def titles(self) -> dict[int, str]:
        """By id, the one that was saved last first."""
        query = (
            "SELECT document_id, title FROM documents WHERE kind = ? ORDER BY saved_at DESC, document_id DESC"
        )
        with self.store.read() as connection:
            return dict(connection.execute(query, [self.kind.name]).fetchall())

    def load(self, document_id: int) -> Document[Item]:
        query = "SELECT content, title FROM documents WHERE document_id = ?"
        with self.store.read() as connection:
            for content, title in connection.execute(query, [document_id]).fetchall():
                return self.kind.read(content.encode(), title)
        raise TrickbookError(tr("That has been deleted in the meantime."))

    def add(self, document: Document[Item]) -> int:
        with self.store.write() as connection:
            if len(self.titles()) >= _MOST_DOCUMENTS:
                raise TrickbookError(
                    tr("There is room for {count}. Delete one first.", count=_MOST_DOCUMENTS)
                )
            [document_id] = next_ids(connection, "document")
            row = [document_id, self.kind.name, document.title, self.kind.write(document), datetime.now()]
            connection.execute("INSERT INTO documents VALUES (?, ?, ?, ?, ?)", row)
        return document_id

    def change(self, document_id: int, change: Callable[[Document[Item]], Document[Item]]) -> None:
        """In one transaction, so that what another tab has just added is kept."""
        with self.store.write() as connection:
            changed = change(self.load(document_id))
            connection.execute(
                "UPDATE documents SET title = ?, content = ?, saved_at = ? WHERE document_id = ?",
                [changed.title, self.kind.write(changed), datetime.now(), document_id],
            )

    def delete(self, document_id: int) -> None:
        with self.store.write() as connection:
            connection.execute("DELETE FROM documents WHERE document_id = ?", [document_id])
