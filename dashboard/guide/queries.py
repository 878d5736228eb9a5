"""A notebook's chart in a guide. It is no entry of the catalogue, since it needs a query to be anything."""

from dataclasses import dataclass
from typing import NoReturn

import pandas as pd

from trickbook.dashboard.charts.catalogue import find_chart
from trickbook.dashboard.charts.chart import Answer, Chart, Method, Request
from trickbook.dashboard.charts.figures import Figure
from trickbook.dashboard.charts.look import ON_SCREEN, Look
from trickbook.dashboard.charts.query_chart import QueryChart
from trickbook.engine.errors import UsageError
from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import later, listed, number, tr
from trickbook.pipelines.notebooks.notebook import SHOWN_AS, Query, result_of
from trickbook.pipelines.notebooks.user_sql import QueryLimits
from trickbook.pipelines.store.database import Store


@dataclass(frozen=True, kw_only=True)
class QueryAnswer(Answer):
    drawn: QueryChart

    @staticmethod
    def of(drawn: QueryChart) -> "QueryAnswer":
        options = {"sql": drawn.query.sql, "show": drawn.query.show}
        return QueryAnswer(QUERY, Request(QUERY.name, options=options), None, drawn=drawn)

    @property
    def table(self) -> pd.DataFrame:
        return self.drawn.table

    @property
    def sentence(self) -> str:
        return tr("The query gives no rows.") if self.table.empty else ""

    @property
    def footer(self) -> str:
        return "" if self.table.empty else self.drawn.footer

    def figure(self, look: Look = ON_SCREEN) -> Figure:
        return super().figure(look) if self.table.empty else self.drawn.figure(look)


def _unused(*arguments: object) -> NoReturn:
    raise TypeError("A QueryAnswer counts and draws by itself.")


QUERY = Chart(
    "query",
    "notebook",
    later("A query"),
    "",
    _unused,
    _unused,
    _unused,
    method=Method.DESCRIBES,
    scope="game",
    options={"sql": "", "show": "bars"},
)


def guide_chart(name: str) -> Chart:
    return QUERY if name == QUERY.name else find_chart(name)


def answer_query(store: Store, request: Request, limits: QueryLimits) -> Answer:
    options = {**QUERY.options, **request.options}
    table, is_cut = result_of(store, options["sql"], limits)
    if is_cut:
        raise UsageError(
            tr("The query gives more than the {count} rows that a chart can have.", count=number(len(table)))
        )
    return answer_table(Query(options["sql"], options["show"]), table)


def answer_table(query: Query, table: pd.DataFrame) -> Answer:
    shapes = [each for each in SHOWN_AS if each != "table"]
    if query.show not in shapes:
        raise bad_choice("show", query.show, listed(shapes))
    found = QueryAnswer.of(QueryChart(query, table))
    found.figure()  # so that a table that cannot be drawn is refused now, and not in the middle of an export
    return found
