import threading
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from trickbook.dashboard.charts.picture import LONGEST_TITLE, picture
from trickbook.dashboard.charts.query_chart import QueryChart
from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.widgets.controls import switch
from trickbook.dashboard.widgets.files import FILE_BUTTONS, hand_over_chart
from trickbook.dashboard.widgets.plot import plot
from trickbook.dashboard.widgets.prose import label, notice, page_top, paragraph, prose
from trickbook.dashboard.widgets.shelf import Shelf, file_name
from trickbook.engine.language import number, tr, trn
from trickbook.pipelines.documents import Document
from trickbook.pipelines.notebooks.notebook import (
    NOTEBOOK,
    SHOWN_AS,
    VIEWS,
    Notebook,
    Query,
    Result,
    columns_of_views,
    result_of,
)
from trickbook.pipelines.notebooks.starters import STARTERS
from trickbook.pipelines.notebooks.user_sql import FOR_VISITORS, ON_A_PAGE, QueryError
from trickbook.pipelines.store.sources import list_sources

_visitors_at_once = threading.Semaphore(2)


def _starters() -> list[Query]:
    return [replace(query, title=tr(query.title)) for query in STARTERS]


def _first() -> Notebook:
    return Document(tr("My notebook"), (_starters()[0],))


_NOTEBOOKS = Shelf(NOTEBOOK, _first)


def show() -> None:
    page_top(
        tr("Notebook"),
        tr("Ask the stored games anything in SQL, and keep notes between the answers. Each change is saved."),
    )
    notebook = _NOTEBOOKS.show(tr("Notebook"), {})
    _schema()
    wanted = {cell.sql for cell in notebook.items if isinstance(cell, Query)}
    st.session_state["results"] = {
        sql: kept for sql, kept in st.session_state.get("results", {}).items() if sql in wanted
    }
    for index, cell in enumerate(notebook.items):
        with st.container(border=True, key=f"card-cell-{index}", gap="xsmall"):
            if isinstance(cell, str):
                _NOTEBOOKS.note(index, cell)
            else:
                _editor(index, cell)
                with session.attending():
                    _answer(index, cell)
            with st.container(horizontal=True, gap="xsmall"):
                _NOTEBOOKS.item_buttons(index, len(notebook.items))
    with st.container(horizontal=True):
        _NOTEBOOKS.adders({tr("Add a query"): Query(), tr("Add text"): ""})
        with st.popover(
            tr("Add a starter query"), icon=":material/add:", key=f"starters-{len(notebook.items)}"
        ):
            _NOTEBOOKS.adders({label(query.title): query for query in _starters()})


def _schema() -> None:
    with st.expander(tr("Views and their columns"), icon=":material/table:"):
        prose(
            tr(
                "The dialect is DuckDB's. Seats are 0 to 3, team a is seats 0 and 2, and whatever a log does not say is NULL."
            ),
            "small",
        )
        for view, columns in cached(columns_of_views, session.store()).items():
            names = ", ".join(
                f"<code>{escape(name)}</code>&nbsp;{escape(kind.lower())}" for name, kind in columns.items()
            )
            st.html(
                paragraph(f"{view}: {tr(VIEWS[view])}", "finding")
                + f'<p class="tb tb-small" dir="ltr">{names}</p>'
            )


def _editor(index: int, query: Query) -> None:
    """The boxes change only their own part, since two of them may report at once."""

    def change(part: str, value: str) -> None:
        _NOTEBOOKS.edit(
            index, lambda cell: replace(cell, **{part: value}) if isinstance(cell, Query) else cell
        )

    def box(part: str) -> dict[str, Any]:
        key = f"{part}-{index}-{hash(getattr(query, part))}"
        return {"key": key, "on_change": session.attended(lambda: change(part, st.session_state[key]))}

    st.text_input(
        tr("Title"),
        query.title,
        LONGEST_TITLE,
        placeholder=tr("Title"),
        label_visibility="collapsed",
        **box("title"),
    )
    st.text_area(
        "SQL", query.sql, "content", placeholder="SELECT …", label_visibility="collapsed", **box("sql")
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        forget = partial(st.session_state["results"].pop, query.sql, None)
        st.button(
            tr("Run query"), f"run-{index}", on_click=forget, type="primary", icon=":material/play_arrow:"
        )
        names = {key: tr(name) for key, name in SHOWN_AS.items()}
        switch(tr("Show"), f"show-{index}", names, query.show, partial(change, "show"))


def _answer(index: int, query: Query) -> None:
    if not query.sql.strip():
        return
    result, name = _result(query.sql), file_name(query.title, "query")
    if isinstance(result, str):
        with st.container(key=f"sql-error-{index}"):
            notice(result, "error")
        return
    table = result.table
    if result.cut:
        notice(
            tr(
                "These are only the first {count} rows. `trickbook sql` can give them all.",
                count=number(len(table)),
            ),
            "warning",
        )
    if query.show != "table" and not table.empty:
        chart = QueryChart(query, table)
        if kind := plot(chart, f"cell-{index}", FILE_BUTTONS):
            hand_over_chart(name, kind, picture(chart), table)
        return
    st.dataframe(table, hide_index=True, key=f"table-{index}", placeholder="NULL")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "↓ CSV",
            partial(table_as_csv, table),
            f"{name}.csv",
            key=f"csv-{index}",
            on_click="ignore",
            size="small",
        )
        prose(trn("{count} row", "{count} rows", len(table)), "small")


def _result(sql: str) -> Result | str:
    """Or what went wrong. Either is kept until deals come or go, since saving a cell must not run all the others."""
    store, results = session.store(), st.session_state["results"]
    data = store, cached(list_sources, store), session.language_code()
    if sql not in results or results[sql][0] != data:
        with st.spinner(tr("Counting")), _visitors_at_once if session.is_public() else nullcontext():
            try:
                results[sql] = data, result_of(store, sql, FOR_VISITORS if session.is_public() else ON_A_PAGE)
            except QueryError as error:
                results[sql] = data, str(error)
    kept: Result | str = results[sql][1]
    return kept
