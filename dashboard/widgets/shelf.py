"""What the Guide and Notebook pages share: choosing among the visitor's documents, and editing one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Generic

import streamlit as st

from trickbook.dashboard.guide.markdown import as_html
from trickbook.dashboard.runtime import session
from trickbook.dashboard.widgets.assets import asset
from trickbook.dashboard.widgets.controls import choice
from trickbook.dashboard.widgets.files import hand_over
from trickbook.dashboard.widgets.prose import label
from trickbook.engine.language import tr
from trickbook.pipelines.documents import MOST_BYTES, Document, Item, Kind
from trickbook.pipelines.store.documents import Documents


@dataclass(frozen=True)
class Shelf(Generic[Item]):
    """Until its first change, the document that a newcomer sees is `first` and is not stored."""

    kind: Kind[Item]
    first: Callable[[], Document[Item]]

    @property
    def _saved(self) -> Documents[Item]:
        return Documents(session.own_store(), self.kind)

    @property
    def _key(self) -> str:
        return f"open-{self.kind.name}"

    def _open_id(self) -> int | None:
        titles, wanted = self._saved.titles(), st.session_state.get(self._key)
        return wanted if wanted in titles else next(iter(titles), None)

    def _open(self, document_id: int | None) -> None:
        st.session_state[self._key] = document_id

    def current(self) -> Document[Item]:
        self._open(document_id := self._open_id())
        return self.first() if document_id is None else self._saved.load(document_id)

    def add(self, document: Document[Item]) -> None:
        self._open(self._saved.add(document))

    def change(self, change: Callable[[Document[Item]], Document[Item]]) -> None:
        if (document_id := self._open_id()) is None:
            self.add(change(self.first()))
        else:
            self._saved.change(document_id, change)

    def splice(
        self, start: int, end: int, change: Callable[[tuple[Item | str, ...]], tuple[Item | str, ...]]
    ) -> None:
        """Replace the items from `start` up to `end`."""
        self.change(
            lambda old: replace(old, items=old.items[:start] + change(old.items[start:end]) + old.items[end:])
        )

    def append(self, item: Item | str) -> None:
        self.change(lambda old: replace(old, items=(*old.items, item)))

    def edit(self, index: int, change: Callable[[Item | str], Item | str]) -> None:
        self.splice(index, index + 1, lambda there: tuple(map(change, there)))

    def put(self, index: int, old: Item | str, new: Item | str) -> None:
        """If another tab has moved `old`, `new` goes in without taking another item's place."""
        self.splice(index, index + 1, lambda there: (new,) if there == (old,) else (new, *there))

    def show(self, title: str, examples: Mapping[str, Callable[[], Document[Item]]]) -> Document[Item]:
        """The bar at the top of the page."""
        st.html(f"<style>{asset('shelf.css')}</style>")
        titles, open_id = self._saved.titles(), self._open_id()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if titles:
                names: dict[int | None, str] = {
                    key: f"{place}. {titles[key]}" for place, key in enumerate(sorted(titles), 1)
                }
                choice(title, f"shelf-{hash(tuple(names.items()))}", names, open_id, self._open, 280)
            blank: Document[Item] = Document(self.first().title)
            _button(tr("New"), "add", lambda: self.add(blank))
            self._openers(examples)
            document = self.current()
            if st.button(tr("Save as file"), icon=":material/download:"):
                name = file_name(document.title, self.kind.name)
                hand_over(self.kind.write(document).encode(), f"{name}.toml")
            if open_id is not None:
                with st.popover(tr("Delete"), icon=":material/delete:", key=f"delete-{open_id}"):
                    _button(
                        tr("Delete “{title}” for good", title=document.title),
                        "delete",
                        lambda: self._saved.delete(open_id),
                    )
        key = f"title-{open_id}-{hash(document.title)}"
        rename = session.attended(lambda: self.change(lambda old: replace(old, title=st.session_state[key])))
        st.text_input(tr("Title"), document.title, key=key, on_change=rename)
        return document

    def _openers(self, examples: Mapping[str, Callable[[], Document[Item]]]) -> None:
        # A new key closes the popover and empties the uploader.
        key = f"upload-{self.kind.name}-{self._open_id()}"

        def upload() -> None:
            if file := st.session_state[key]:
                self.add(self.kind.read(file.getvalue(), file.name))

        def open_example(name: str) -> None:
            self.add(examples[name]())

        with st.popover(tr("Open"), icon=":material/folder_open:", key=f"{key}-popover"):
            for name in examples:
                st.button(name, on_click=session.attended(open_example), args=(name,), width="stretch")
            st.file_uploader(
                tr("A file that was downloaded here"),
                "toml",
                key=key,
                on_change=session.attended(upload),
                max_upload_size=2 * MOST_BYTES // 10**6,
            )

    def note(self, index: int, text: str) -> None:
        """Markdown, beside how it will look. The key follows the text, so that the box moves with its item."""
        key = f"text-{self.kind.name}-{index}-{hash(text)}"
        save = session.attended(lambda: self.put(index, text, st.session_state[key]))
        editor, shown = st.columns(2)
        editor.text_area(tr("Text, in Markdown"), text, "content", key=key, on_change=save)
        shown.html(as_html(text))

    def item_buttons(self, index: int, count: int) -> None:
        def button(
            title: str,
            icon: str,
            start: int,
            end: int,
            items: tuple[Item | str, ...] | None,
            off: bool = False,
        ) -> None:
            act = session.attended(
                lambda: self.splice(start, end, lambda old: old[::-1] if items is None else items)
            )
            st.button(
                title, f"{title}-{index}", on_click=act, icon=f":material/{icon}:", disabled=off, size="small"
            )

        button(tr("Up"), "arrow_upward", index - 1, index + 1, None, index == 0)
        button(tr("Down"), "arrow_downward", index, index + 2, None, index == count - 1)
        button(tr("Text above"), "add", index, index, ("",))
        with st.popover(tr("Remove"), icon=":material/close:", size="small", key=f"remove-{index}-{count}"):
            button(tr("Yes, remove it"), "delete", index, index + 1, ())

    def adders(self, more: Mapping[str, Item | str]) -> None:
        for title, item in more.items():
            st.button(title, on_click=session.attended(self.append), args=(item,), icon=":material/add:")


def file_name(title: str, fallback: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or fallback


def _button(title: str, icon: str, act: Callable[[], None]) -> None:
    st.button(label(title), on_click=session.attended(act), icon=f":material/{icon}:")
