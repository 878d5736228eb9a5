"""Typing an evening's totals. They go in as a sheet would, with the same preview."""

import hashlib
import re
from datetime import date

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.views.importing.draft import Draft
from trickbook.dashboard.views.importing.preview import preview
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.engine.language import tr
from trickbook.pipelines.club.evening import evening_sheet
from trickbook.pipelines.importing import Options, Upload
from trickbook.pipelines.readers.log import RESULTS
from trickbook.pipelines.stats.groups import Group

_MOST_NAMES_OFFERED = 100


def offer_typing(group: Group | None, regulars: list[str]) -> None:
    own = group if group and not group.made_up else None
    memory = this_tab().memory
    with st.expander(tr("Type an evening's totals"), icon=":material/edit_note:", key="typing"):
        with st.form("evening", border=False):
            day = st.date_input(
                tr("Date"), "today", date.min, date.max, "typed-day", format="DD-MM-YYYY", width=150
            )
            if own and "typed-totals" not in st.session_state:
                st.session_state["typed-totals"] = "".join(
                    f"{name} \n" for name in regulars[:_MOST_NAMES_OFFERED]
                )
            text = st.text_area(
                tr("A name, a total and any pits on each line. A name without a total was absent."),
                key="typed-totals",
                height=260,
                placeholder="Anna 5210\nBram 4875 2",
                max_chars=session.limits().pasted_characters,
            )
            st.form_submit_button(tr("Check the totals"))
        if not re.search(r"\d", text):
            return
        content = evening_sheet(day, text, regulars).encode(errors="replace")
        key = f"typed-{hashlib.sha256(content).hexdigest()[:16]}"
        if "typed" not in memory or memory["typed"].key != key:
            options = Options(own.rules[0] if own else None, holds=RESULTS)
            memory["typed"] = Draft(key, Upload(tr("Evening {day}", day=day) + ".csv", content), options)
        with page_part():
            preview(memory["typed"], [memory["typed"]])
