"""A database in a few lines of Python: simulate, import, and get any table or figure."""

import os
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import duckdb
import pandas as pd
import plotly.graph_objects as go

from trickbook.dashboard.charts.answers import answer, answers, labelled_table
from trickbook.dashboard.charts.catalogue import catalogue
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.picture import Finish
from trickbook.dashboard.charts.titled import titled
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.errors import UsageError
from trickbook.engine.language import speaking
from trickbook.engine.rules import Rules
from trickbook.engine.simulation import Run
from trickbook.pipelines.comparing.rule_sets import compare
from trickbook.pipelines.export import export_deals
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.importing import Options, import_file
from trickbook.pipelines.languages import language
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.playing import choose_seed
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import remove_source


class Database:
    """It holds no connection between calls, so the dashboard and the command line can use the file too.

    `filters` are game, rules, played_by, source, player, since, until and pool.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._store = Store.at(path)
        self._store.revision()

    def __repr__(self) -> str:
        return f"trickbook.open({str(self._store.path)!r})"

    def simulate(
        self, rules: Rules | str, deals: int, *, seed: int | None = None, bots: str = "basic"
    ) -> dict[str, Any]:
        """Store a run of `deals` deals. Returns what `trickbook simulate --json` prints."""
        return asdict(simulate(self._store, self._run(rules, seed, bots), deals))

    def import_log(
        self,
        path: str | os.PathLike[str],
        *,
        rules: Rules | str | None = None,
        strict: bool = False,
        replace: bool = False,
    ) -> dict[str, Any]:
        """Returns a file's entry of `trickbook import --json`. Raises if the file as a whole cannot be read."""
        report = import_file(
            self._store, path, Options(rules, strict=strict, similar="replace" if replace else "ask")
        )
        if report.error and not report.rejected:
            raise report.error
        return report.as_json()

    def export(self, path: str | os.PathLike[str], **filters: object) -> int:
        """Write deals to .jsonl, .csv, .xlsx or .parquet, and return how many."""
        return export_deals(self._store, path, Filters.parse(filters))

    def remove_source(self, source_id: int) -> int:
        """Undo an import or a simulation, and return how many deals went."""
        return remove_source(self._store, source_id)

    def sql(self, query: str) -> pd.DataFrame:
        """A query on the views, over a connection that cannot change the database."""
        with self._store.read() as connection:
            try:
                return connection.execute(query).df()
            except (duckdb.ProgrammingError, duckdb.DataError) as error:
                raise UsageError(str(error)) from None

    def stats(
        self, name: str, *, options: Mapping[str, object] | None = None, **filters: object
    ) -> pd.DataFrame:
        """The table behind a chart, with rows for each rule set and kind of player."""
        found = answers(self._store, _request(name, options, filters))
        tables = [labelled_table(each) for each in found if not each.table.empty]
        return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()

    def chart(
        self,
        name: str,
        *,
        options: Mapping[str, object] | None = None,
        lang: str = "en",
        size: str = "page",
        style: str = "light",
        title: str | None = None,
        caption: str | None = None,
        **filters: object,
    ) -> go.Figure:
        """A chart with its title, caption and footer."""
        with speaking(language(lang)):
            found = answer(self._store, _request(name, options, filters))
            return go.Figure(titled(found, Finish(size, style, title, caption)).to_dict())

    def compare(
        self,
        first: Rules | str,
        second: Rules | str,
        deals: int = 100_000,
        *,
        seed: int = 1,
        bots: str = "basic",
    ) -> pd.DataFrame:
        """The differences between two rule sets on the same cards. Nothing is stored."""
        return compare(self._run(first, seed, bots), find_rules(self._store, second), deals).differences

    def _run(self, rules: Rules | str, seed: int | None, bots: str) -> Run:
        return Run(find_rules(self._store, rules), Lineup.of(bots), choose_seed(seed))


def open(path: str | os.PathLike[str] | None = None) -> Database:
    """Open or create a database: `path`, else TRICKBOOK_DB, else the one that the dashboard shows."""
    return Database(path)


def charts() -> pd.DataFrame:
    """The catalogue: each chart's name, title, games, options and method."""
    rows = [
        (chart.name, chart.title, chart.games, dict(chart.options), chart.method.value)
        for chart in catalogue().values()
    ]
    return pd.DataFrame(rows, columns=["name", "title", "games", "options", "method"])


def _request(name: str, options: Mapping[str, object] | None, filters: Mapping[str, object]) -> Request:
    return Request(name, Filters.parse(filters), {key: str(value) for key, value in (options or {}).items()})
