"""The guide or notebook that a tab has open. Another tab may have changed it since, and nothing of either is lost."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import say
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.pipelines.documents import Document, FileFormat, Item
from trickbook.pipelines.store.documents import Documents, EditedDocument, new_item_id


@dataclass
class OpenDocument(Generic[Item]):
    saved: Documents[Item]
    document_id: int | None  # None until its first change
    seen: EditedDocument[Item]  # as the user has it on the screen
    key: int = field(default_factory=new_item_id)  # for its widgets

    def rename(self, title: str) -> None:
        self._change(lambda now: setattr(now, "title", title))

    def insert(self, item: Item | str, before: int | None = None) -> int:
        """Returns the item's id."""
        item_id = new_item_id()
        self._change(lambda now: now.place(item_id, item, before))
        return item_id

    def move(self, item_id: int, before: int) -> None:
        def move(now: EditedDocument[Item]) -> None:
            if not {item_id, before} <= now.items.keys():
                raise _changed_elsewhere()
            now.place(item_id, now.items[item_id], before)

        self._change(move)

    def remove(self, item_id: int) -> None:
        def remove(now: EditedDocument[Item]) -> None:
            if item_id in now.items and now.items.pop(item_id) != self.seen.items.get(item_id):
                raise _changed_elsewhere()

        self._change(remove)

    def edit(self, item_id: int, change: Callable[[Item | str], Item | str]) -> None:
        old = self.seen.items[item_id]
        new = change(old)

        def edit(now: EditedDocument[Item]) -> None:
            if item_id not in now.items:
                say(tr("This had been removed in another tab. Your version is back, at the end."), "warning")
            elif now.items[item_id] not in (old, new):
                now.place(new_item_id(), now.items[item_id], before=item_id)
                say(tr("This was also changed in another tab. Both versions are kept."), "warning")
            now.items[item_id] = new

        self._change(edit)
        self.seen.items[item_id] = new

    def _change(self, change: Callable[[EditedDocument[Item]], None]) -> None:
        with self.saved.store.write(keeps_revision=True):
            document_id = self.document_id
            if document_id is None or document_id not in self.saved.titles():
                document_id = self.saved.add(self.seen.document, list(self.seen.items))
            self.saved.change(document_id, change)
        if self.document_id not in (None, document_id):
            say(tr("This had been deleted in another tab, and is now saved again."), "warning")
        self.document_id = document_id


@dataclass(frozen=True)
class Library(Generic[Item]):
    """A visitor's documents of one kind. Someone who has none sees `first`."""

    kind: FileFormat[Item]
    first: Callable[[], Document[Item]]
    check: Callable[[Document[Item]], None] = lambda document: None  # raises if this user may not have it
    blank: Callable[[], Document[Item]] | None = None  # a new one, if that is more than a title

    @property
    def saved(self) -> Documents[Item]:
        return Documents(session.own_store(), self.kind)

    def open(self, wanted: int | None = None) -> OpenDocument[Item]:
        """That document, else the one that this tab had open, else the one that was saved last."""
        saved, memory = self.saved, this_tab().memory
        last: OpenDocument[Item] | None = memory.get(self.kind.name)
        with saved.store.read():
            titles = saved.titles()
            choices = (wanted, last and last.document_id, *titles)
            document_id = next((each for each in choices if isinstance(each, int) and each in titles), None)
            seen = EditedDocument.of(self.first()) if document_id is None else saved.contents(document_id)
        if last is None or last.document_id != document_id:
            last = memory[self.kind.name] = OpenDocument(saved, document_id, seen)
        last.seen = seen
        return last


def _changed_elsewhere() -> TrickbookError:
    return TrickbookError(tr("That was changed in another tab in the meantime. Look at it again first."))
