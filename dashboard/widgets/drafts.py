"""Text that was still being typed in a guide or notebook when its page went away. The browser keeps it meanwhile.

The script knows a box by its key: `PART-OPENED-ITEM` for a part of an item, and `title-OPENED` for the document's
title, where OPENED is `OpenDocument.key`.
"""

import hashlib
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from trickbook.dashboard.charts.picture import LONGEST_CAPTION, LONGEST_TITLE
from trickbook.dashboard.runtime.actions import edit
from trickbook.dashboard.runtime.open_document import OpenDocument
from trickbook.dashboard.widgets.assets import asset
from trickbook.pipelines.documents import MOST_BYTES, Item

_LONGEST = {"title": LONGEST_TITLE, "caption": LONGEST_CAPTION, "sql": MOST_BYTES, "note": MOST_BYTES}
_drafts = st.components.v2.component(
    "drafts", html='<p class="tb-unseen"></p>', js=asset("drafts.js"), isolate_styles=False
)


def keep_drafts(opened: OpenDocument[Item]) -> None:
    key, saved = f"drafts-{opened.key}", opened.saved
    # Another database may be served at this address tomorrow.
    place = f"{saved.store.path} {saved.kind.name} {opened.document_id}"
    data = {
        "document": hashlib.sha256(place.encode(errors="replace")).hexdigest(),
        "key": str(opened.key),
        "taken": [draft["id"] for draft in st.session_state.get(key, {}).get("drafts") or ()],
        "contents": str(hash(repr(opened.seen))),  # so that the script runs again after each saved change
    }
    _drafts(key=key, data=data, on_drafts_change=edit(key, partial(_take, opened)))


def _take(opened: OpenDocument[Item], state: dict[str, Any]) -> None:
    for draft in state.get("drafts") or ():
        part, text = draft["part"], str(draft["text"])[: _LONGEST[draft["part"]]]
        if draft["item"]:
            _take_part(opened, int(draft["item"]), part, str(draft["before"])[: _LONGEST[part]], text)
        elif text != opened.seen.title:
            opened.rename(text)


def _take_part(opened: OpenDocument[Item], item_id: int, part: str, before: str, text: str) -> None:
    item: Any = opened.seen.items.get(item_id)
    if item is None:
        opened.insert(text)  # its item has been removed since
        return

    def holding(words: str) -> Any:
        return words if isinstance(item, str) else replace(item, **{part: words})

    if holding(text) != item:
        if getattr(item, part, "") is not None:  # None means the chart's default text
            # Start from the text that the draft was based on, so that another tab's later change is kept too.
            opened.seen.items[item_id] = holding(before)
        opened.edit(item_id, lambda _: holding(text))
