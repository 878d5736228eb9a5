"""Whether the other columns of a sheet by table change a team's total."""

from itertools import compress

from trickbook.engine.language import later
from trickbook.pipelines.readers.proof.arithmetic import Figures, agrees, find_sum, is_numbering
from trickbook.pipelines.readers.proof.asking import ask_about_column
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.blocks import ResultBlock
from trickbook.pipelines.readers.result_sheets.columns import GUESS, ResultColumn
from trickbook.pipelines.readers.result_sheets.figures import amount_in
from trickbook.pipelines.readers.tables.columns import FOLLOWS, TOLD

_OPEN = ("", GUESS, "total", "points", "roem", "penalty", "bonus")  # roles that say of no team whose they are
_OF_A_TEAM = tuple(f"{kind}_{team}" for kind in ("penalty", "roem", "pit") for team in "ab")


def prove_match_columns(block: ResultBlock) -> None:
    table = block.table
    others = [each for each in table.where(*_OPEN) if each.index < table.width]
    if not others or not table.has_two_totals:
        return
    sides, extras = table.where("points_a") + table.where("points_b"), others + table.where(*_OF_A_TEAM)
    for column in sides + extras:
        column.values = [amount_in(line.cells[column.index]) for line in block.lines]
    totals = {side: total for side in sides for total in others if _is_total_of(side, total, extras)}
    if totals and len(totals) == len(sides):  # each team's total stands, with all that it includes
        roles = {total: side.role for side, total in totals.items()}
        for column in sides + others + table.where("roem_a", "roem_b"):
            column.settle("ignore", later("The sheet's total includes it."))
        for total, role in roles.items():
            total.settle(role, later("It is the team's total, with what is added or taken off."))
    else:
        for column in others:
            column.settle(*_role_of_other(column, sides, table.reading))


def _role_of_other(column: ResultColumn, sides: list[ResultColumn], reading: Reading) -> tuple[str, str]:
    if not column.may_count:
        return "", ""
    if is_numbering(column.values) or (len(sides) == 2 and _follows(column.values, *sides)):
        return "ignore", FOLLOWS
    return ask_about_column(column, ("ignore", *_OF_A_TEAM), reading) or "ignore", TOLD


def _is_total_of(side: ResultColumn, total: ResultColumn, extras: list[ResultColumn]) -> bool:
    found = find_sum(
        total.values, {side: side.values}, {each: each.values for each in extras if each is not total}
    )
    is_filled = None not in compress(total.values, side.values)
    return found is not None and not found.misses and is_filled


def _follows(values: Figures, team_a: ResultColumn, team_b: ResultColumn) -> bool:
    """As both totals together, as their difference, or as points for a win."""
    pairs = [(a or 0, b or 0) for a, b in zip(team_a.values, team_b.values, strict=True)]
    if agrees(values, [a + b for a, b in pairs]) or agrees(values, [a - b for a, b in pairs]):
        return True
    by_result = {((a > b) - (a < b), each or 0) for (a, b), each in zip(pairs, values, strict=True) if a or b}
    is_small = all(abs(each or 0) <= 3 for each in values)
    return is_small and len(pairs) > 2 and len(by_result) == len(dict(by_result))
