"""Whether the other columns of a sheet by table change a team's total."""

from collections.abc import Iterator

from trickbook.engine.language import later
from trickbook.pipelines.readers.proof.arithmetic import Figures, agrees, find_sum, is_numbering
from trickbook.pipelines.readers.proof.asking import Asker
from trickbook.pipelines.readers.result_sheets.blocks import ResultBlock
from trickbook.pipelines.readers.result_sheets.columns import GUESS
from trickbook.pipelines.readers.result_sheets.figures import amount_in
from trickbook.pipelines.readers.tables.profile import Profile

_OPEN = ("", GUESS, "total", "points", "roem", "penalty", "bonus")  # roles that say of no team whose they are
_OF_A_TEAM = tuple(f"{kind}_{team}" for kind in ("penalty", "roem", "pit") for team in "ab")


def prove_match_columns(block: ResultBlock, asker: Asker) -> None:
    table = block.table
    others = [index for index in table.where(*_OPEN) if index < table.width]
    if not others or not table.has_two_totals:
        return
    sides, extras = table.where("points_a") + table.where("points_b"), table.where(*_OF_A_TEAM)
    values: dict[int, Figures] = {
        index: [amount_in(line.cells[index]) for line in block.lines] for index in (*sides, *others, *extras)
    }
    totals = {side: found for side in sides if (found := _total_of(side, others, values, sides))}
    if totals and len(totals) == len(sides):  # each team's total stands, with all that it includes
        for index in (*others, *table.where("roem_a", "roem_b")):
            table.settle(index, "ignore", later("The sheet's total includes it."))
        for side, total in totals.items():
            table.settle(
                total, table.roles[side], later("It is the team's total, with what is added or taken off.")
            )
            table.settle(side, "ignore", later("The sheet's total includes it."))
        return
    for index in others:
        totals_of_teams = [values[side] for side in sides]
        table.settle(index, *_role_of_other(table.columns[index], values[index], totals_of_teams, asker))


def _role_of_other(column: Profile, values: Figures, sides: list[Figures], asker: Asker) -> tuple[str, str]:
    """With the reason for it."""
    if not (any(values) and (column.has_figures or column.has_ticks or not column.cells)):
        return "", ""
    if is_numbering(values) or any(_ways_to_follow(values, sides)):
        return "ignore", later("It follows from the results, and is only checked.")
    return asker.about_column(column, ("ignore", *_OF_A_TEAM)) or "ignore", later("You said what it holds.")


def _total_of(side: int, others: list[int], values: dict[int, Figures], sides: list[int]) -> int | None:
    for index in reversed(others):
        extras = {each: column for each, column in values.items() if each != index and each not in sides}
        found = find_sum(values[index], {side: values[side]}, extras)
        if (
            found
            and not found.misses
            and all(values[index][row] is not None for row, each in enumerate(values[side]) if each)
        ):
            return index
    return None


def _ways_to_follow(column: Figures, sides: list[Figures]) -> Iterator[bool]:
    """As both totals together, as their difference, or as points for a win."""
    if len(sides) == 2:
        pairs = [(a or 0, b or 0) for a, b in zip(*sides, strict=True)]
        yield agrees(column, [a + b for a, b in pairs])
        yield agrees(column, [a - b for a, b in pairs])
        by_result = {
            ((a > b) - (a < b), each or 0) for (a, b), each in zip(pairs, column, strict=True) if a or b
        }
        is_small = all(abs(each or 0) <= 3 for each in column)
        yield is_small and len(pairs) > 2 and len(by_result) == len({result for result, _ in by_result})
