"""A database in a few lines of Python: simulate, import, and get any table or figure."""

import datetime
import inspect
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import duckdb
import pandas as pd
import plotly.graph_objects as go

from trickbook.chart_operations import chart_list, every_answer, one_answer, request_for, standings_request
from trickbook.dashboard.charts.answers import answer, labelled_table
from trickbook.dashboard.charts.notebook_figure import titled
from trickbook.dashboard.charts.picture import Finish
from trickbook.dashboard.guide.queries import answer_table
from trickbook.engine.bots.settings import DEFAULT_BOT
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import speaking
from trickbook.engine.solver import Solver
from trickbook.operations import Operations, plain
from trickbook.pipelines.club.moves import move_to
from trickbook.pipelines.comparing.duel import duel
from trickbook.pipelines.comparing.rule_sets import compare
from trickbook.pipelines.experiments.report import report as experiment_report
from trickbook.pipelines.experiments.report import situations_frame
from trickbook.pipelines.export import export_deals
from trickbook.pipelines.importing import Options, check_answers, import_file
from trickbook.pipelines.languages import language
from trickbook.pipelines.notebooks.notebook import Query
from trickbook.pipelines.out_file import OutFile
from trickbook.pipelines.playbooks.fitting import USUAL_CARD_RULES
from trickbook.pipelines.playbooks.report import fit_report, result_report
from trickbook.pipelines.readers.data_frames import as_file
from trickbook.pipelines.readers.dates import read_date
from trickbook.pipelines.review.positions import read_one, solve_position, what_is_asked
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.jobs import check_size, choose_seed
from trickbook.pipelines.stats.summaries import keep_summaries
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.strategy import advice


class Database:
    """It holds no connection between calls, so the dashboard and the command line can use the file too.

    `filters` are game, rules, played_by, source, player, competition, since, until and pool.
    The first five take a list too.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._store = Store.at(path)
        self._store.revision()
        self._operations = Operations(self._store)

    def __repr__(self) -> str:
        return f"trickbook.open({str(self._store.path)!r})"

    def simulate(
        self, rules: Rules | str, deals: int, *, seed: int | None = None, bots: str = DEFAULT_BOT
    ) -> dict[str, Any]:
        """Store a run of `deals` deals. Returns what `trickbook simulate --json` prints."""
        return asdict(self._operations.simulate(self._operations.run(rules, bots, seed), deals))

    def import_log(
        self,
        path: str | os.PathLike[str] | pd.DataFrame,
        *,
        rules: Rules | str | None = None,
        strict: bool = False,
        replace: bool = False,
        players: str | Sequence[str] = (),
        date: datetime.date | str | None = None,
        competition: str | None = None,
        answers: Mapping[str, str] | None = None,
    ) -> dict[str, Any]:
        """Returns a file's entry of `trickbook import --json`. Raises if the file as a whole cannot be read.

        `players`, in playing order, and `date` are for the deals that have none. `answers` settle the
        `questions` of an `AmbiguousError`, by their ids.
        """
        options = Options(
            rules,
            players=players.split(",") if players and isinstance(players, str) else list(players),
            played_on=None if date is None else read_date(str(date)),
            competition=competition,
            strict=strict,
            similar="replace" if replace else "ask",
            answers={name: str(answer) for name, answer in (answers or {}).items()},
        )
        file = as_file(path) if isinstance(path, pd.DataFrame) else path
        check_answers(self._store, [file], options)
        report = import_file(self._store, file, options)
        if report.error and (report.open_questions or not report.rejected):
            raise report.error
        keep_summaries(self._store)
        return report.as_json()

    def export(self, path: str | os.PathLike[str], *, force: bool = False, **filters: object) -> int:
        """Write deals and results to .jsonl, .csv, .xlsx or .parquet, and return how many.

        A file that is not as Trickbook wrote it is replaced only with `force`.
        """
        return sum(export_deals(self._store, path, Filters.parse_lists(filters), force=force))

    def remove_source(self, source_id: int) -> int:
        """Undo an import or a simulation, and return how many deals went."""
        return self._operations.undo(plain(source_id)).removed

    def sql(
        self, query: str, parameters: Sequence[object] | Mapping[str, object] | None = None
    ) -> pd.DataFrame:
        """A query on the views, over a connection that cannot change the database.

        `parameters` fill its `?` marks in order, or its `$names`.
        """
        with self._store.read() as connection:
            try:
                return connection.execute(query, plain(parameters)).df()
            except (duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError) as error:
                raise UsageError(str(error)) from None

    def stats(
        self, name: str, *, options: Mapping[str, object] | None = None, **filters: object
    ) -> pd.DataFrame:
        """The table behind a chart, with rows for each rule set and kind of player."""
        request = request_for(self._store, name, Filters.parse_lists(filters), options)
        found = list(every_answer(self._store, request))
        tables = [labelled_table(each) for each in found if not each.table.empty]
        if tables:
            return pd.concat(tables, ignore_index=True)
        return labelled_table(found[0]) if found else pd.DataFrame()

    def standings(
        self,
        *,
        best: int | None = None,
        rank_by: str | None = None,
        minimum: int | None = None,
        options: Mapping[str, object] | None = None,
        **filters: object,
    ) -> pd.DataFrame:
        """What `trickbook standings --json` prints. `options` are season, absence, sitting_out and by.

        Where there are several competitions, `attrs["competition"]` says which this is.
        """
        named = {"best": best, "rank_by": rank_by, "minimum": minimum}
        given = {**(options or {}), **{name: value for name, value in named.items() if value is not None}}
        found = answer(self._store, standings_request(self._store, Filters.parse_lists(filters), given))
        table = found.table.copy()
        table.attrs["competition"] = found.statistic and found.statistic.basis.filters.competition
        return table

    def move(self, to: str, **filters: object) -> int:
        """Move the results and matches that pass the filters to another competition, and return how many went."""
        moved = move_to(self._store, to, Filters.parse_lists(filters))
        return moved.results + len(moved.loose_deals)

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
            request = request_for(self._store, name, Filters.parse_lists(filters), options)
            found = one_answer(self._store, request)
            return go.Figure(titled(found, Finish(size, style, title, caption)).to_dict())

    def chart_query(
        self,
        query: str | pd.DataFrame,
        parameters: Sequence[object] | Mapping[str, object] | None = None,
        *,
        show: str = "bars",
        lang: str = "en",
        size: str = "page",
        style: str = "light",
        title: str = "",
        caption: str | None = None,
    ) -> go.Figure:
        """A query of your own, or a DataFrame, drawn like a chart of the Notebook page: as bars, lines or points.

        The first column goes along the bottom. If the second is text, it splits the next number into series.
        Otherwise each further column of numbers is a series.
        """
        table = self.sql(query, parameters) if isinstance(query, str) else query
        table = table.reset_index(drop=not any(table.index.names))
        with speaking(language(lang)):
            found = answer_table(Query(show=show), table)
            return go.Figure(titled(found, Finish(size, style, title, caption)).to_dict())

    def compare(
        self,
        first: Rules | str,
        second: Rules | str,
        deals: int = 100_000,
        *,
        seed: int = 1,
        bots: str = DEFAULT_BOT,
    ) -> pd.DataFrame:
        """The differences between two rule sets on the same cards. Nothing is stored."""
        run = self._operations.run(first, bots, seed)
        return compare(run, self._operations.rules(second), deals).differences

    def duel(
        self,
        first: str,
        second: str,
        deals: int = 10_000,
        *,
        rules: Rules | str = "rotterdam",
        matches: int = 0,
        seed: int | None = None,
    ) -> dict[str, Any]:
        """Set two bots against each other. Returns what `trickbook duel --json` prints."""
        return asdict(duel(self._operations.run(rules, (first, second), seed), deals, matches))

    def test_playbook(
        self,
        playbook: str | os.PathLike[str],
        *,
        against: str | os.PathLike[str] = "",
        rules: Rules | str | None = None,
        deals: int | None = None,
        matches: int | None = None,
        seed: int = 1,
    ) -> dict[str, Any]:
        """A saved playbook, a preset's card or a .toml file. Returns what `trickbook playbook test --json` prints."""
        names = os.fspath(playbook), os.fspath(against)
        return result_report(self._operations.test_playbook(*names, rules, deals, matches, seed))

    def fit_playbook(
        self,
        rules: Rules | str = "rotterdam",
        *,
        card_rules: int = USUAL_CARD_RULES,
        out: str | os.PathLike[str] | None = None,
        save: str = "",
        deals: int | None = None,
        seed: int = 1,
        force: bool = False,
    ) -> dict[str, Any]:
        """Find a playbook. Returns what `trickbook playbook fit --json` prints. `save` is a title to keep it under."""
        file = OutFile(out, self._store, force=force) if out else None
        return fit_report(self._operations.fit_playbook(rules, card_rules, seed, deals, file, save))

    def save_playbook(self, playbook: str | os.PathLike[str]) -> str:
        """Keep a .toml file's playbook, in place of any with its title. Returns its name as a bot."""
        return self._operations.save_playbook(os.fspath(playbook))

    def advise(
        self,
        hand: str | Sequence[str],
        *,
        rules: Rules | str | None = None,
        seat: str | int = "",
        calls: str | Sequence[str | int] = "",
        offered: str = "",
        trump: str = "",
        plays: str | Sequence[str] | None = None,
        score: str | Sequence[int] = "",
        bots: str = "usual",
        deals: int | None = None,
        seed: int = 1,
    ) -> dict[str, Any]:
        """What to call, or which card to play. Returns what `trickbook advise --json` prints."""
        question = self._operations.question(
            hand,
            rules,
            seat=seat,
            calls=calls,
            offered=offered,
            trump=trump,
            plays=plays,
            score=score,
            bots=bots,
        )
        return advice.as_json(question, advice.advise(question, choose_seed(seed), deals), seed)

    def solve(
        self,
        position: Mapping[str, object] | str,
        *,
        rules: Rules | str | None = None,
        verdict: bool = False,
        cards: bool = False,
    ) -> dict[str, Any]:
        """A deal in the log format, with its plays cut short anywhere. Returns a line of `trickbook solve`."""
        asked, named = what_is_asked(verdict=verdict, cards=cards), self._operations.rules
        line = position if isinstance(position, str) else json.dumps(plain(position), default=str)
        return solve_position(Solver(), read_one(line, named(rules) if rules else None, named), asked)

    def review(self, *, limit: int | None = None, **filters: object) -> dict[str, Any]:
        """Review people's deals, unless `source` or `played_by` names others. Returns what `review --json` prints."""
        if limit is not None:
            check_size(limit)
        new, now = self._operations.review(Filters.parse_lists(filters), limit)
        return now.as_json(new)

    def experiment(
        self,
        name: str = "",
        *,
        rules: Rules | str | None = None,
        when: str | Sequence[str] = (),
        choices: str | Sequence[str] = (),
        by: str = "",
        score: str | Sequence[int] = (),
        judge: str = "",
        bots: str = "",
        situations: int | None = None,
        seed: int = 1,
        checks: bool | None = None,
    ) -> dict[str, Any]:
        """Returns what `trickbook experiment --json` prints. `choices` are those of `--try`."""
        given = {"when": when, "choices": choices, "by": by, "score": score, "judge": judge, "bots": bots}
        verdict = self._operations.verdict(
            name, checks, rules=rules, situations=situations, seed=seed, **given
        )
        return experiment_report(verdict)

    def situations(self, name: str = "", **arguments: Any) -> pd.DataFrame:
        """With the arguments of `experiment`: its situations, one to a row, with the result of each choice."""
        inspect.signature(self.experiment).bind(name, **arguments)  # raises for one that it does not take
        arguments.pop("checks", None)
        experiment, _ = self._operations.experiment(name, **arguments)
        return situations_frame(experiment)


def open(path: str | os.PathLike[str] | None = None) -> Database:
    """Open or create a database: `path`, else TRICKBOOK_DB, else the one that the dashboard shows."""
    return Database(path)


def charts() -> pd.DataFrame:
    """The catalogue: each chart's name, title, games, options and method."""
    return pd.DataFrame(chart_list())
