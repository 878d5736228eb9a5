"""What the Guide, Notebook and Playbook pages share: choosing among the visitor's documents, and editing one."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st
from streamlit.typing import UploadedFile

from trickbook.dashboard.guide.markdown import as_html
from trickbook.dashboard.runtime import address
from trickbook.dashboard.runtime.actions import action, edit
from trickbook.dashboard.runtime.open_document import Library, OpenDocument
from trickbook.dashboard.widgets.assets import asset
from trickbook.dashboard.widgets.controls import button, choice, confirm, typed
from trickbook.dashboard.widgets.drafts import keep_drafts
from trickbook.dashboard.widgets.files import hand_over
from trickbook.engine.language import tr, whole_number
from trickbook.pipelines.documents import MOST_BYTES, Document, Item


def document_bar(
    library: Library[Item],
    title: str,
    examples: Mapping[str, Callable[[], Document[Item]]],
    resets: Sequence[str] = (),
) -> OpenDocument[Item]:
    """The top of the page. The address says which document is open, and `resets` are its parameters that go with it."""
    kind, saved = library.kind, library.saved
    opened = library.open(whole_number(address.parameter(kind.name)))
    document, open_id = opened.seen.document, opened.document_id
    address.pin({kind.name: str(open_id or "")})

    def turn_to(document_id: int | None) -> None:
        address.set_parameters(dict.fromkeys(resets) | {kind.name: document_id})

    def add(make: Callable[[], Document[Item]]) -> None:
        library.check(made := make())
        turn_to(saved.add(made))

    def upload(file: UploadedFile | None) -> None:
        if file:
            add(lambda: kind.read(file.getvalue(), file.name))

    st.html(f"<style>{asset('document_editor.css')}</style>")
    keep_drafts(opened)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        # The box is drawn even with nothing saved. Otherwise the buttons would move when the first change is saved.
        titles = sorted(saved.titles().items())
        names: dict[int | None, str] = {
            key: f"{place}. {name}" for place, (key, name) in enumerate(titles, 1)
        }
        names = names or {None: f"1. {document.title}"}
        choice(title, f"documents-{hash(tuple(names.items()))}", names, open_id, turn_to, 280)
        blank = action(add, library.blank or (lambda: Document(library.first().title)))
        button(tr("New"), blank, f"new-{opened.key}", icon="add")
        with st.popover(tr("Open"), icon=":material/folder_open:", key=f"open-{opened.key}"):
            for name, example in examples.items():
                st.button(name, f"{name}-{opened.key}", on_click=action(add, example), width="stretch")
            key = f"upload-{opened.key}"
            st.file_uploader(
                tr("A file that was downloaded here"),
                "toml",
                key=key,
                on_change=edit(key, upload),
                max_upload_size=2 * MOST_BYTES // 10**6,
            )
        if st.button(tr("Save as file"), icon=":material/download:"):
            hand_over(kind.write(document).encode(), f"{file_name(document.title, kind.name)}.toml")
        if open_id is not None:
            question = tr("This cannot be undone.")
            answer = tr("Delete “{title}” for good", title=document.title)
            delete = partial(saved.delete, open_id)
            confirm(tr("Delete"), f"document-{open_id}", question, answer, delete, icon=":material/delete:")
    st.text_input(tr("Title"), **typed(f"title-{opened.key}", document.title, opened.rename))
    return opened


def note(opened: OpenDocument[Item], item_id: int, text: str) -> None:
    """Markdown, beside how it will look."""
    box = typed(f"note-{opened.key}-{item_id}", text, lambda new: opened.edit(item_id, lambda old: new))
    editor, shown = st.columns(2)
    editor.text_area(tr("Text, in Markdown"), height="content", **box)
    shown.html(as_html(text))


def move_buttons(opened: OpenDocument[Item], item_id: int, ids: Sequence[int]) -> None:
    """Up and down among these items."""
    index, key = ids.index(item_id), f"{opened.key}-{item_id}"
    above, below = ids[max(0, index - 1)], ids[min(index + 1, len(ids) - 1)]
    up, down = action(opened.move, item_id, before=above), action(opened.move, below, before=item_id)
    button(tr("Up"), up, f"up-{key}", "arrow_upward", disabled=above == item_id, size="small")
    button(tr("Down"), down, f"down-{key}", "arrow_downward", disabled=below == item_id, size="small")


def item_buttons(opened: OpenDocument[Item], item_id: int) -> None:
    key = f"{opened.key}-{item_id}"
    move_buttons(opened, item_id, list(opened.seen.items))
    button(tr("Text above"), action(opened.insert, "", before=item_id), f"add-{key}", "add", size="small")
    question, remove = tr("This cannot be undone."), partial(opened.remove, item_id)
    confirm(tr("Remove"), key, question, tr("Yes, remove it"), remove, icon=":material/close:", size="small")


def add_buttons(opened: OpenDocument[Item], items: Mapping[str, Item | str]) -> None:
    for title, item in items.items():
        key = f"add-{title}-{opened.key}-{len(opened.seen.items)}"
        button(title, action(opened.insert, item), key, icon="add")


def file_name(title: str, fallback: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))[:60] or fallback
