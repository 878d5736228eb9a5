"""The questions about a column, a row, a total or a place that several proofs put."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trickbook.engine.language import later, number, tr, trn
from trickbook.pipelines.readers.cells import words
from trickbook.pipelines.readers.log import Place
from trickbook.pipelines.readers.reading import RESULTS, Reading
from trickbook.pipelines.readers.result_sheets.sizes import CARRIED, SMALLEST_SHARE
from trickbook.pipelines.readers.sheets.headers import ROLES
from trickbook.pipelines.readers.tables.columns import Column

LEAVE_OUT, KEEP, TOTAL = "leave-out", "keep", "total"
_MOST_QUESTIONS = 12
_ROLE_GIVES = {
    "ignore": later("Leave it out: it changes no score"),
    "penalty": later("Penalty points, to be taken off"),
    "bonus": later("Extra points, to be added"),
    "carried": later("The total of earlier evenings: it counts in the total, and as no evening"),
    "points": later("The evening's total"),
    "player": later("It is part of the player's name"),
    "player_2": later("It names the partner"),
    "player_3": later("It names the partner"),
    "pit": later("It marks a pit"),
    "nat": later("It marks that the makers went nat"),
    "made": later("It marks that the contract was made"),
    "roem": later("Roem"),
    "revoke": later("It marks a revoke"),
    "doubled": later("It marks a doubled deal"),
    "overruled": later("It marks a deal that is void, or has a penalty: leave those deals out"),
}


def ask_about_column(column: Column, roles: Iterable[str], reading: Reading) -> str | None:
    """Its role. The answers are those of `--map`, which can also give any other."""
    text = tr(
        "What does the column “{name}” hold ({cells})? Nothing on the sheet shows whether it changes a score.",
        name=column.header[:40] or column.index + 1,
        cells=column.example,
    )
    gives = {role: tr(_ROLE_GIVES.get(role) or ROLES[role]) for role in roles}
    return reading.ask(column_question(column.header, column.index), text, gives)


def keeps_row(name: str, text: str, keeping: str, reading: Reading) -> bool:
    """Past a dozen questions, one answer does for all the other rows."""
    question_id, asked = f"row-{slug(name)}", reading.findings.questions
    if question_id in asked or len(asked) < _MOST_QUESTIONS:
        return reading.ask(question_id, text, {KEEP: keeping, LEAVE_OUT: tr("Leave it out")}) == KEEP
    text = tr("More rows are in doubt in the same way. What is to be done with them?")
    answers = {KEEP: tr("Count them as written"), LEAVE_OUT: tr("Leave them out")}
    return reading.ask("other-rows", text, answers) == KEEP


def column_question(header: str, index: int) -> str:
    return f"column-{slug(header) or index + 1}"


def slug(text: str) -> str:
    return "-".join(word for word in words(text[:60]) if word != "#")


class Miss(NamedTuple):
    place: Place
    name: str
    written: float
    right: float


def ask_about_totals(
    reading: Reading, title: str, misses: Sequence[Miss], rows: int, *, may_stand: bool
) -> str | None:
    first = misses[0]
    values = {"name": first.name[:40], "written": number(first.written), "right": number(first.right)}
    found = tr(
        "{place}: under “{title}” the sheet has {written}, but the results give {right}.",
        place=first.place,
        title=title[:40],
        **values,
    )
    if misses[1:]:
        found += " " + trn("{count} more row differs.", "{count} more rows differ.", len(misses) - 1)
    answers = {RESULTS: tr("The results count: {right}", **values)}
    if may_stand:
        answers[TOTAL] = tr("The sheet's total stands: {written}", **values)
    if may_stand and 2 * sum(each.written - each.right >= 2 * SMALLEST_SHARE for each in misses) > rows:
        answers[CARRIED] = tr(
            "The total includes earlier evenings: {written}, of which {right} on this sheet", **values
        )
    if answer := reading.ask(f"check-{slug(title)}", f"{found} {tr('Which counts?')}", answers):
        reading.note(found)
    return answer


def ask_about_places(reading: Reading, place: Place, name: str) -> None:
    text = tr(
        "{place}: {name} has more points than the player who is placed above. "
        "If a figure is mistyped, mend the sheet. Do the points count as written?",
        place=place,
        name=name[:40],
    )
    reading.ask("places", text, {RESULTS: tr("Yes, the points count and the places do not")})
