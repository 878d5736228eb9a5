"""A notebook: cells of SQL and notes, and what helps to write them."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import later, listed
from trickbook.pipelines.documents import Document, Fields, Kind
from trickbook.pipelines.notebooks.user_sql import QueryLimits, run_query
from trickbook.pipelines.store.database import Store

SHOWN_AS = {
    "table": later("Table"),
    "bars": later("Bars"),
    "lines": later("Lines"),
    "points": later("Points"),
}
VIEWS = {
    "deals": later("One row for each deal."),
    "matches": later("One row for each match, with its totals."),
    "tricks": later("One row for each trick of a deal whose cards are known."),
    "plays": later("One row for each card that was played."),
    "hands": later("One row for each seat in a deal whose cards are known."),
    "calls": later("One row for each bid, pass or choice of trump."),
    "players": later("One row for each named player in each deal."),
    "sources": later("One row for each import or simulation."),
}


@dataclass(frozen=True)
class Query:
    sql: str = ""
    show: str = "table"
    title: str = ""


Notebook: TypeAlias = Document[Query]


class QueryResult(NamedTuple):
    table: pd.DataFrame
    cut: bool


def result_of(store: Store, sql: str, limits: QueryLimits) -> QueryResult:
    with run_query(store, sql, limits) as rows:
        found = rows.as_dicts()
    return QueryResult(
        pd.DataFrame({name: _column([row[name] for row in found]) for name in rows.columns}), rows.cut
    )


def columns_of_views(store: Store) -> dict[str, dict[str, str]]:
    """Each documented view's columns, with their types."""
    with store.read():
        return {view: {name: kind for name, kind, *_ in store.rows(f"DESCRIBE {view}")} for view in VIEWS}


def _column(values: list[Any]) -> Any:
    """Whole numbers stay whole beside NULL. What no table can show, such as a list, becomes text."""
    kinds = {type(value) for value in values} - {type(None)}
    if kinds == {int} and all(abs(value or 0) < 2**63 for value in values):
        return pd.array(values, "Int64")
    if kinds and kinds <= {int, float}:
        return pd.array(values, "Float64")
    if kinds == {bool}:
        return pd.array(values, "boolean")
    return pd.array([value if value is None else str(value) for value in values], "string")


def _read_query(fields: Fields) -> Query:
    show = fields.get("show", str) or "table"
    if show not in SHOWN_AS:
        raise bad_choice("show", show, listed(SHOWN_AS))
    return Query(fields.need("sql", str), show, fields.words("title") or "")


NOTEBOOK: Kind[Query] = Kind("notebook", ("sql", "show", "title"), _read_query, asdict)
