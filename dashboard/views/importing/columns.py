"""Saying what a sheet's columns hold."""

from functools import partial

import streamlit as st

from trickbook.dashboard.views.importing.draft import Draft
from trickbook.dashboard.widgets.controls import choice
from trickbook.dashboard.widgets.prose import label, prose
from trickbook.engine.language import tr
from trickbook.pipelines.importing import Report
from trickbook.pipelines.readers.log import MappingNeededError
from trickbook.pipelines.readers.reading import Layout
from trickbook.pipelines.readers.sheets.headers import ROLES, SHARED_ROLES


def ask_about_columns(draft: Draft, report: Report) -> None:
    if not report.layouts:
        return
    needed = isinstance(report.error, MappingNeededError) or bool(draft.options.roles)
    names = {"": tr("Not understood")} | {role: tr(text) for role, text in ROLES.items()}
    with st.expander(tr("Columns"), needed, icon=":material/view_column:"):
        prose(tr("Say what a column holds. That is remembered for sheets with the same headers."), "small")
        for sheet, layout in enumerate(report.layouts[:5]):
            with st.container(horizontal=True):
                for column, (header, example) in enumerate(zip(layout.headers, layout.examples, strict=True)):
                    if header or example:
                        with st.container(width=210, gap="xxsmall"):
                            title = label(header[:40] or tr("Column {number}", number=column + 1))
                            change = partial(_map_column, draft, layout, column)
                            choice(
                                title,
                                f"{draft.key}-role-{sheet}-{column}",
                                names,
                                layout.roles[column],
                                change,
                            )
                            prose(example, "small")


def _map_column(draft: Draft, layout: Layout, column: int, role: str) -> None:
    # A column that is headed by a team's name is left to the reader, which then keeps the name.
    shown = [
        "" if header in layout.teams else each
        for header, each in zip(layout.headers, layout.roles, strict=True)
    ]
    so_far = [*shown[: layout.margin], *draft.options.roles.get(layout.signature, shown[layout.margin :])]
    so_far += shown[len(so_far) :]
    roles = ["ignore" if other == role and role not in SHARED_ROLES else other for other in so_far]
    roles[column] = role or "ignore"
    draft.change(roles={**draft.options.roles, layout.signature: roles[layout.margin :]})
