"""A database in a few lines of Python: simulate, import, and get any table or figure."""

import dataclasses
import datetime
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import duckdb
import pandas as pd
import plotly.graph_objects as go

from trickbook import operations
from trickbook.dashboard.charts.answers import answer, answers, labelled_table
from trickbook.dashboard.charts.catalogue import catalogue, find_chart
from trickbook.dashboard.charts.chart import Answer, Request
from trickbook.dashboard.charts.notebook_figure import titled
from trickbook.dashboard.charts.picture import Finish
from trickbook.dashboard.guide.queries import answer_table
from trickbook.engine.bots.settings import DEFAULT_BOT
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import speaking, tr
from trickbook.engine.solver import Solver
from trickbook.pipelines.club.moves import move_to
from trickbook.pipelines.comparing.duel import duel
from trickbook.pipelines.comparing.rule_sets import compare
from trickbook.pipelines.experiments import claims
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.report import report as experiment_report
from trickbook.pipelines.experiments.report import situations_frame
from trickbook.pipelines.experiments.verdict import reach_verdict
from trickbook.pipelines.export import export_deals
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.importing import Options, check_answers, import_file
from trickbook.pipelines.languages import language
from trickbook.pipelines.notebooks.notebook import Query
from trickbook.pipelines.out_file import OutFile
from trickbook.pipelines.playbooks import naming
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
from trickbook.pipelines.strategy.question import ask, usual_rules


class Database:
    """It holds no connection between calls, so the dashboard and the command line can use the file too.

    `filters` are game, rules, played_by, source, player, competition, since, until and pool.
    The first five take a list too.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self._store = Store.at(path)
        self._store.revision()

    def __repr__(self) -> str:
        return f"trickbook.open({str(self._store.path)!r})"

    def simulate(
        self, rules: Rules | str, deals: int, *, seed: int | None = None, bots: str = DEFAULT_BOT
    ) -> dict[str, Any]:
        """Store a run of `deals` deals. Returns what `trickbook simulate --json` prints."""
        run = operations.run_of(self._store, rules, bots, seed)
        return asdict(operations.add_run(self._store, run, deals))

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
        return operations.undo(self._store, source_id).removed

    def sql(
        self, query: str, parameters: Sequence[object] | Mapping[str, object] | None = None
    ) -> pd.DataFrame:
        """A query on the views, over a connection that cannot change the database.

        `parameters` fill its `?` marks in order, or its `$names`.
        """
        with self._store.read() as connection:
            try:
                return connection.execute(query, _plain(parameters)).df()
            except (duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError) as error:
                raise UsageError(str(error)) from None

    def stats(
        self, name: str, *, options: Mapping[str, object] | None = None, **filters: object
    ) -> pd.DataFrame:
        """The table behind a chart, with rows for each rule set and kind of player."""
        found = list(self._answers(_request(self._store, name, options, filters)))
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
        found = answer(self._store, _request(self._store, "standings", given, filters))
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
            request = _request(self._store, name, options, filters)
            fitting = (
                [each for each in self._answers(request) if not each.table.empty]
                if request.filters.lists
                else []
            )
            if len(fitting) > 1:
                raise UsageError(
                    tr(
                        "These lists give several charts. Ask for one at a time, or count rules and bots together with pool=True."
                    )
                )
            found = fitting[0] if fitting else answer(self._store, request)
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
        run = operations.run_of(self._store, first, bots, seed)
        return compare(run, find_rules(self._store, second), deals).differences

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
        if matches:
            check_size(matches)
        run = operations.run_of(self._store, rules, (os.fspath(first), os.fspath(second)), seed)
        return asdict(duel(run, deals, matches))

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
        return result_report(
            operations.try_named_playbook(self._store, *names, rules, None, deals, matches, seed)
        )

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
        chosen, file = find_rules(self._store, rules), OutFile(out, self._store, force=force) if out else None
        return fit_report(operations.fit_and_keep(self._store, chosen, card_rules, seed, deals, file, save))

    def save_playbook(self, playbook: str | os.PathLike[str]) -> str:
        """Keep a .toml file's playbook, in place of any with its title. Returns its name as a bot."""
        found = naming.find_playbook(self._store, os.fspath(playbook), files=True)
        naming.save_playbook(self._store, found)
        return found.name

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
        question = ask(
            find_rules(self._store, rules or usual_rules(_words(hand))),
            _words(hand),
            _words(seat),
            _words(calls),
            offered,
            trump=trump,
            plays=None if plays is None else _words(plays),
            score=_words(score),
            bots=operations.written_out(self._store, _words(bots)),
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
        asked, named = what_is_asked(verdict=verdict, cards=cards), partial(find_rules, self._store)
        line = position if isinstance(position, str) else json.dumps(_plain(position), default=str)
        return solve_position(Solver(), read_one(line, named(rules) if rules else None, named), asked)

    def review(self, *, limit: int | None = None, **filters: object) -> dict[str, Any]:
        """Review people's deals, unless `source` or `played_by` names others. Returns what `review --json` prints."""
        if limit is not None:
            check_size(limit)
        new, now = operations.review(self._store, Filters.parse_lists(filters), limit)
        return now.as_json(new)

    def _answers(self, request: Request) -> Iterator[Answer]:
        """Each listed value gets rows of its own, unless the chart or `pool` takes them together."""
        scope, apart = find_chart(request.chart).scope, ["player"]
        if scope == "rules":
            apart += ["game", "rules"]
        elif not request.filters.pool:
            apart += ["played_by"] if scope == "game" else ["played_by", "rules"]
        for filters in request.filters.one_by_one(*apart):
            for found in answers(self._store, dataclasses.replace(request, filters=filters)):
                if (
                    "player" in dict(request.filters.lists)
                    and found.statistic
                    and "player" not in found.table
                ):
                    named = dataclasses.replace(
                        found.statistic, table=found.table.assign(player=filters.player)
                    )
                    yield dataclasses.replace(found, statistic=named)
                else:
                    yield found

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
        asked = self._asked(
            name,
            rules,
            choices,
            when=when,
            by=by,
            score=score,
            judge=judge,
            bots=bots,
            situations=situations,
            seed=seed,
        )
        return experiment_report(
            reach_verdict(*asked, checked=not (bots or judge) if checks is None else checks)
        )

    def situations(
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
    ) -> pd.DataFrame:
        """The situations of the same `experiment`, one to a row: the features, and the result of each choice."""
        experiment, _ = self._asked(
            name,
            rules,
            choices,
            when=when,
            by=by,
            score=score,
            judge=judge,
            bots=bots,
            situations=situations,
            seed=seed,
        )
        return situations_frame(experiment)

    def _asked(
        self, name: str, rules: Rules | str | None, choices: object, **words: object
    ) -> tuple[Experiment, claims.Claim | None]:
        options = {key: _words(given) for key, given in {"name": name, "try": choices, **words}.items()}
        options["bots"] = operations.written_out(self._store, options["bots"])
        return claims.asked_for(find_rules(self._store, rules or claims.usual_rules(name)), options)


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


def _plain(value: object) -> Any:
    """With Python's own numbers and lists in place of those of numpy and pandas."""
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


def _words(given: object) -> str:
    value = _plain(given)
    return " ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)


def _request(
    store: Store, name: str, options: Mapping[str, object] | None, filters: Mapping[str, object]
) -> Request:
    given = {key: str(value) for key, value in (options or {}).items()}
    return Request(name, Filters.parse_lists(filters), operations.chart_options(store, given))
