from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from trickbook.dashboard.charts.picture import LONGEST_TITLE
from trickbook.dashboard.charts.query_chart import QueryChart
from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.dashboard.guide.queries import QueryAnswer
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.heavy_work import turn
from trickbook.dashboard.runtime.open_document import Library, OpenDocument
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.widgets.controls import button, switch, typed
from trickbook.dashboard.widgets.document_editor import (
    add_buttons,
    document_bar,
    file_name,
    item_buttons,
    note,
)
from trickbook.dashboard.widgets.files import FILE_BUTTONS, download
from trickbook.dashboard.widgets.guides import add_to_guide, guide_button
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.dashboard.widgets.plot import contained, plot
from trickbook.dashboard.widgets.prose import notice, page_top, panel, paragraph, prose
from trickbook.engine.language import later, number, tr, trn
from trickbook.pipelines.documents import Document
from trickbook.pipelines.notebooks.notebook import (
    NOTEBOOK,
    SHOWN_AS,
    VIEWS,
    Query,
    QueryResult,
    columns_of_views,
    result_of,
)
from trickbook.pipelines.notebooks.starters import STARTERS
from trickbook.pipelines.notebooks.user_sql import QueryError
from trickbook.pipelines.store.database import Store


def _starters() -> list[Query]:
    return [replace(query, title=tr(query.title)) for query in STARTERS]


_NOTEBOOKS = Library(NOTEBOOK, lambda: Document(tr("My notebook"), (_starters()[0],)))


def show() -> None:
    page_top(
        tr("Notebook"),
        tr("Ask the stored games anything in SQL, and keep notes between the answers. Each change is saved."),
    )
    opened = document_bar(_NOTEBOOKS, tr("Notebook"), {})
    cells = dict(opened.seen.items)
    _schema()
    for sql in _results().keys() - {cell.sql for cell in cells.values() if isinstance(cell, Query)}:
        _results().pop(sql, None)
    for index, (item_id, cell) in enumerate(cells.items()):
        with panel(f"cell-{index}"):
            if isinstance(cell, str):
                note(opened, item_id, cell)
            else:
                _editor(opened, item_id, cell)
                with st.container(gap="xsmall"), page_part():
                    _answer(item_id, cell)
            with st.container(horizontal=True, gap="xsmall"):
                item_buttons(opened, item_id)
    with st.container(horizontal=True):
        blanks: dict[str, Query | str] = {tr("Add a query"): Query(), tr("Add text"): ""}
        add_buttons(opened, blanks)
        with st.popover(tr("Add a starter query"), icon=":material/add:", key=f"starters-{len(cells)}"):
            add_buttons(opened, {query.title: query for query in _starters()})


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


def _editor(opened: OpenDocument[Query], item_id: int, query: Query) -> None:
    key = f"{opened.key}-{item_id}"

    def change(part: str, value: str) -> None:
        opened.edit(item_id, lambda cell: replace(cell, **{part: value}) if isinstance(cell, Query) else cell)

    def box(part: str) -> dict[str, Any]:
        shown = typed(f"{part}-{key}", getattr(query, part), partial(change, part))
        return shown | {"label_visibility": "collapsed"}

    st.text_input(tr("Title"), max_chars=LONGEST_TITLE, placeholder=tr("Title"), **box("title"))
    st.text_area("SQL", height="content", placeholder="SELECT …", **box("sql"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        forget = action(lambda: _results().pop(query.sql, None))
        button(tr("Run query"), forget, f"run-{key}", icon="play_arrow", type="primary")
        names = {each: tr(name) for each, name in SHOWN_AS.items()}
        switch(tr("Show"), f"show-{key}", names, query.show, partial(change, "show"))


def _answer(item_id: int, query: Query) -> None:
    if not query.sql.strip():
        return
    result, name = _result(query.sql), file_name(query.title, "query")
    if isinstance(result, str):
        with st.container(key=f"sql-error-{item_id}"):
            notice(result, "error")
        return
    table = result.table
    if result.cut:
        says = later("These are only the first {count} rows. `trickbook sql` can give them all.")
        notice(tr(says, count=number(len(table))), "warning")
    if query.show != "table" and not table.empty:
        with contained(query.title):
            chart = QueryChart(query, table)
            buttons = [*FILE_BUTTONS, *([] if result.cut else [guide_button()])]
            kind = plot(chart, f"cell-{item_id}", buttons)
            if kind == guide_button().action:
                add_to_guide(QueryAnswer.of(chart), query.title or None)
            elif kind:
                download(chart, f"{name}.{kind}")
        return
    # Streamlit would round to four decimals, or to fewer in a large number.
    exact = {str(name): st.column_config.NumberColumn(format="%s") for name in table.select_dtypes("Float64")}
    st.dataframe(table, hide_index=True, key=f"table-{item_id}", placeholder="NULL", column_config=exact)
    with st.container(horizontal=True, vertical_alignment="center"):
        csv = partial(table_as_csv, table)
        st.download_button("↓ CSV", csv, f"{name}.csv", key=f"csv-{item_id}", on_click="ignore", size="small")
        prose(trn("{count} row", "{count} rows", len(table)), "small")


def _results() -> dict[str, Any]:
    kept: dict[str, Any] = this_tab().memory.setdefault("results", {})
    return kept


def _result(sql: str) -> QueryResult | str:
    """The query's rows, or its error message. Either is kept until the stored games change."""
    store, results = session.store(), _results()
    data = store, cached(Store.revision, store), session.language_code()
    if sql not in results or results[sql][0] != data:
        with st.spinner(tr("Counting")), turn(tr("A query")):
            try:
                results[sql] = data, result_of(store, sql, session.limits().sql)
            except QueryError as error:
                results[sql] = data, str(error)
    kept: QueryResult | str = results[sql][1]
    return kept
