"""Positions in the log format, with their plays cut short, and what the solver says of them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from trickbook.engine.checking.explain import explain
from trickbook.engine.checking.faults import Fault, Wrong
from trickbook.engine.checking.replay import reach_position
from trickbook.engine.core.cards import card_text
from trickbook.engine.core.deal import Deal
from trickbook.engine.core.table import Table
from trickbook.engine.errors import IllegalError, TrickbookError, UnreadableError, UsageError
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr
from trickbook.engine.solver import Solver, positions
from trickbook.pipelines.importing.deal_checks import as_records
from trickbook.pipelines.importing.entries import Entries
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.readers.json_lines import json_rows, read_line
from trickbook.pipelines.readers.log import Place, Row, Upload
from trickbook.pipelines.readers.reading import Options, Reading

Asked: TypeAlias = Literal["value", "verdict", "cards"]


class NamedDeal(NamedTuple):
    rules: Rules
    deal: Deal
    players: tuple[str | None, ...] = (None,) * 4


def what_is_asked(*, verdict: bool, cards: bool) -> Asked:
    if verdict and cards:
        raise UsageError(tr("Ask for --verdict or for --cards, not for both."))
    return "verdict" if verdict else "cards" if cards else "value"


def read_position(entries: Entries, row: Row) -> NamedDeal:
    """A row's deal, checked as far as its plays go."""
    if row.problem:
        raise UnreadableError(row.problem)
    entry = entries.read(row.fields)
    rules, deal, fault = entry.cohort.rules, as_records([entry])[0], Fault.new()
    fault.wrong = reach_position(rulebook(rules), deal, Table.new(), fault)
    if fault.wrong != Wrong.NOTHING and not (deal.passed and fault.wrong == Wrong.NO_MAKER):
        raise IllegalError(explain(rules, deal, fault, entry.labels.players))
    return NamedDeal(rules, deal, entry.labels.players)


def read_one(line: str, rules: Rules | None, find_rules: Callable[[str], Rules]) -> NamedDeal:
    """A position from one line, under `rules` if it names none."""
    reading = Reading(rules)
    for row in read_line(Place(1), line, reading):
        return read_position(Entries(reading, find_rules), row)
    raise UnreadableError(tr("none of the fields of a deal are here."))


def solve_lines(
    upload: Upload,
    options: Options,
    find_rules: Callable[[str], Rules],
    asked: Asked,
    progress: Progress = silent,
) -> Iterator[Mapping[str, object]]:
    """For each line its row, with its answer or with an error."""
    reading = Reading(Rules.of(options.rules).changed(options.settings) if options.rules else None, options)
    entries, solver = Entries(reading, find_rules), Solver()
    for row in json_rows(upload, progress):
        try:
            found = solve_position(solver, read_position(entries, row), asked)
        except TrickbookError as error:
            found = {"error": tr("{place}: {problem}", place=row.place, problem=error)}
        yield {"row": row.place.row} | found


def solve_position(solver: Solver, named: NamedDeal, asked: Asked) -> dict[str, object]:
    position = positions(named.rules, named.deal)[-1]
    if asked == "verdict":
        return {"made": bool(solver.made(position))}
    found: dict[str, object] = {"value": int(solver.value(position))}
    if asked == "cards":
        found["cards"] = {card_text(card): value for card, value in solver.card_values(position).items()}
    return found
