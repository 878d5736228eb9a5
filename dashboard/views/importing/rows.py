"""A file's bad rows, to be corrected in place or downloaded."""

from collections.abc import Callable
from itertools import zip_longest
from pathlib import PurePath

import pandas as pd
import streamlit as st

from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.views.importing.draft import Draft
from trickbook.dashboard.widgets.prose import label, notice, prose
from trickbook.engine.language import tr, trn
from trickbook.pipelines.importing import Report
from trickbook.pipelines.importing.report import Rejection

_MOST_TO_CORRECT = 6
_LONG_CELL = 40


def bad_rows(draft: Draft, report: Report, apply: Callable[..., bool]) -> list[Callable[[], None]]:
    """`apply` draws a button that takes the boxes. Each function in the list takes one row's."""
    boxes = []
    for index, rejection in enumerate(report.rejected[:_MOST_TO_CORRECT]):
        notice(f"{rejection.place}: {rejection.reason}", "warning")
        if rejection.cells and rejection.place not in (each.place for each in report.rejected[:index]):
            boxes.append(_correct(draft, rejection, apply))
    if rest := report.rejected[_MOST_TO_CORRECT:]:
        prose(trn("{count} more row is bad:", "{count} more rows are bad:", len(rest)), "small")
        st.dataframe(
            _table(rest[:1000]), hide_index=True, placeholder="", height="auto" if len(rest) < 7 else 250
        )
    return boxes


def offer_bad_rows(draft: Draft, report: Report) -> None:
    if not report.rejected and not draft.options.corrections:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if report.rejected:
            st.download_button(
                tr("Download the bad rows"),
                session.deferred(lambda: table_as_csv(_table(report.rejected))),
                f"{PurePath(draft.upload.name).stem}-bad-rows.csv",
                key=f"{draft.key}-bad-rows",
                on_click="ignore",
                icon=":material/download:",
            )
        if corrected := len(draft.options.corrections):
            title = trn("Undo {count} correction", "Undo {count} corrections", corrected)
            st.button(
                title,
                f"{draft.key}-uncorrect",
                on_click=action(draft.change, corrections={}),
                icon=":material/undo:",
            )


def _correct(draft: Draft, rejection: Rejection, apply: Callable[..., bool]) -> Callable[[], None]:
    # The cells are in the key, so that the boxes start afresh when they change.
    key = f"{draft.key}-row-{hash((rejection.place, *rejection.cells))}"
    columns = list(zip_longest(rejection.headers, rejection.cells, fillvalue=""))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for column, (header, cell) in enumerate(columns):
            title = label(header[:24] or tr("Column {number}", number=column + 1))
            if len(cell) > _LONG_CELL:
                st.text_area(title, cell, key=f"{key}-{column}", height="content")
            elif header or cell:
                st.text_input(title, cell, key=f"{key}-{column}", width=100 if len(cell) < 10 else 160)
        apply(tr("Correct"), key=key, icon=":material/edit:")

    def take() -> None:
        cells = [st.session_state.get(f"{key}-{column}", cell) for column, (_, cell) in enumerate(columns)]
        if cells != [cell for _, cell in columns]:
            draft.change(corrections={**draft.options.corrections, rejection.place: cells})

    return take


def _table(rejected: list[Rejection]) -> pd.DataFrame:
    rows = []
    for place, reason, headers, cells in rejected:
        row = {tr("Where"): str(place), tr("Reason"): reason}
        for column, (header, cell) in enumerate(zip_longest(headers, cells, fillvalue=""), 1):
            row[header if header and header not in row else f"{header} ({column})"] = cell
        rows.append(row)
    return pd.DataFrame(rows)
