"""The guides, notebooks and playbooks that are kept in the database."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Generic

from trickbook.engine.bots.settings import Bot
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.pipelines.documents import Document, FileFormat, Item, with_other_languages
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.schema import next_ids

_MOST_DOCUMENTS = 200


@dataclass
class EditedDocument(Generic[Item]):
    """A document that is being edited. Each item has an id that does not change when items are added, removed or moved."""

    title: str
    items: dict[int, Item | str]

    @staticmethod
    def of(document: Document[Item], ids: Sequence[int] | None = None) -> "EditedDocument[Item]":
        ids = ids or range(len(document.items))
        return EditedDocument(document.title, dict(zip(ids, document.items, strict=True)))

    @property
    def document(self) -> Document[Item]:
        return Document(self.title, tuple(self.items.values()))

    def place(self, item_id: int, item: Item | str, before: int | None = None) -> None:
        """Put an item in front of another, or at the end if there is no such other."""
        ids = [each for each in self.items if each != item_id]
        ids.insert(ids.index(before) if before in ids else len(ids), item_id)
        self.items = {each: item if each == item_id else self.items[each] for each in ids}


def has_documents(store: Store) -> bool:
    return bool(store.rows("SELECT 1 FROM documents LIMIT 1"))


def new_item_id() -> int:
    return secrets.randbits(62)


@dataclass(frozen=True)
class Documents(Generic[Item]):
    store: Store
    kind: FileFormat[Item]

    def titles(self) -> dict[int, str]:
        """By id, the one that was saved last first."""
        query = (
            "SELECT document_id, title FROM documents WHERE kind = ? ORDER BY saved_at DESC, document_id DESC"
        )
        return dict(self.store.rows(query, self.kind.name))

    def load(self, document_id: int) -> Document[Item]:
        return self.contents(document_id).document

    def contents(self, document_id: int) -> EditedDocument[Item]:
        query = "SELECT content, title, item_ids FROM documents WHERE document_id = ?"
        for content, title, ids in self.store.rows(query, document_id):
            return EditedDocument.of(self.kind.read(content.encode(), title), ids)
        raise TrickbookError(tr("That has been deleted in the meantime."))

    def add(self, document: Document[Item], item_ids: Sequence[int] | None = None) -> int:
        with self.store.write(keeps_revision=True) as connection:
            if len(self.titles()) >= _MOST_DOCUMENTS:
                raise TrickbookError(
                    tr("There is room for {count}. Delete one first.", count=_MOST_DOCUMENTS)
                )
            [document_id] = next_ids(connection, "document")
            row = [document_id, self.kind.name, document.title, self.kind.write(document), datetime.now()]
            connection.execute("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?)", [*row, item_ids])
        return document_id

    def change(self, document_id: int, change: Callable[[EditedDocument[Item]], None]) -> None:
        """In one transaction, so that what another tab has just done is kept."""
        with self.store.write(keeps_revision=True) as connection:
            old = self.contents(document_id)
            change(changed := EditedDocument(old.title, dict(old.items)))
            changed.title = with_other_languages(old.title, changed.title)
            for item_id in changed.items.keys() & old.items.keys():
                changed.items[item_id] = with_other_languages(old.items[item_id], changed.items[item_id])
            text, ids = self.kind.write(changed.document), list(changed.items)
            connection.execute(
                "UPDATE documents SET title = ?, content = ?, item_ids = ?, saved_at = ? WHERE document_id = ?",
                [changed.title, text, ids, datetime.now(), document_id],
            )

    def delete(self, document_id: int) -> None:
        with self.store.write(keeps_revision=True) as connection:
            connection.execute("DELETE FROM documents WHERE document_id = ?", [document_id])


def keep_playbooks(connection: Connection, *bots: Bot) -> None:
    """The contents of the playbooks among these bots, under the names that their deals are stored with."""
    query = "FROM documents WHERE kind = 'played' AND title = ?"
    for bot in bots:
        if bot.source and not connection.execute(query, [bot.name]).fetchall():
            row = [*next_ids(connection, "document"), bot.name, bot.source, datetime.now()]
            connection.execute("INSERT INTO documents VALUES (?, 'played', ?, ?, ?, NULL)", row)


def played_playbook(store: Store, name: str) -> str | None:
    query = "SELECT content FROM documents WHERE kind = 'played' AND title = ?"
    return next((str(content) for (content,) in store.rows(query, name)), None)
