"""Text on a page. Streamlit reads Markdown nearly everywhere, so anything that may hold a user's words goes through here."""

import re
from html import escape
from typing import Any, Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trickbook.dashboard.runtime.tab import Tone
from trickbook.engine.language import tr


def prose(text: str, kind: Literal["finding", "intro", "small", "big", "refusal"] = "finding") -> None:
    st.html(paragraph(text, kind))


def paragraph(text: str, kind: str = "finding") -> str:
    return f'<p class="tb tb-{kind}">{escape(text)}</p>'


def heading(text: str) -> None:
    st.html(title(text))


def panel(key: str, name: str = "", **more: Any) -> DeltaGenerator:
    """A box with a border, under this heading."""
    box = st.container(border=True, key=f"card-{key}", **{"gap": "xsmall", **more})
    if name:
        box.html(title(name))
    return box


def title(text: str) -> str:
    return f'<h3 class="tb-title">{escape(text)}</h3>'


def notice(text: str, kind: Tone = "info") -> None:
    role = "alert" if kind == "error" else "status"
    st.html(f'<p class="tb tb-notice tb-{kind}" role="{role}">{escape(text)}</p>')


def to_copy(text: str) -> None:
    """With a button that is always there. Streamlit shows its own only under a mouse."""
    field = f'<input readonly dir="ltr" aria-label="{escape(tr("Link"))}" value="{escape(text)}">'
    button = f'<button type="button" data-done="{escape(tr("Copied"))}">{escape(tr("Copy link"))}</button>'
    st.html(f'<div class="tb-copy">{field}{button}</div>')


def label(text: str) -> str:
    """For a widget's label. The word joiner stops what escaping does not: emoji codes and bare links."""
    return re.sub(
        r"[:@]|(?<=www)", lambda found: found[0] + "\u2060", re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
    )


def page_top(name: str, intro: str) -> None:
    st.title(name, anchor=False)
    prose(intro, "intro")
