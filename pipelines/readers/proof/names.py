"""Asking about a column of names that was not understood, and could change whose a result is."""

from collections import defaultdict

from trickbook.pipelines.readers.proof.asking import ask_about_column
from trickbook.pipelines.readers.result_sheets.blocks import ResultBlock
from trickbook.pipelines.readers.result_sheets.table import NAMES
from trickbook.pipelines.readers.sheets.headers import meaning_of
from trickbook.pipelines.readers.tables.columns import TOLD, cells_under

_PARTNERS = {"player": "player_2", "team_a": "player_2", "team_b": "player_3"}
_FIRST_OF_A_PAIR = {"player_2": "player_0", "player_3": "player_1"}
_MOSTLY = 0.7


def prove_names(block: ResultBlock) -> None:
    table = block.table
    for column in (each for each in table.where("") if each.has_names and not meaning_of(each.header)):
        beside = [each for each in table.where(*_PARTNERS) if abs(each.index - column.index) == 1]
        if (beside and _could_be_people(block, column.index)) or _tells_players_apart(block, column.index):
            roles = ["player"] * bool(table.where("player")) + [_PARTNERS[each.role] for each in beside[:1]]
            answer = ask_about_column(column, ("ignore", *roles), table.reading) if roles else None
            column.settle(answer or "ignore", TOLD)
            if answer in _FIRST_OF_A_PAIR:
                beside[0].role = _FIRST_OF_A_PAIR[answer]


def _could_be_people(block: ResultBlock, index: int) -> bool:
    """Towns and clubs repeat on one evening, and prizes are for a few."""
    cells = [line.cells[index] for line in block.lines if line.heading == block.lines[0].heading]
    return len(set(filter(None, cells))) >= _MOSTLY * len(cells)


def _tells_players_apart(block: ResultBlock, index: int) -> bool:
    """As a surname does for two players called Jan."""
    seen = defaultdict[tuple[object, ...], set[str]](set)
    for line in block.lines:
        seen[line.heading, *cells_under(block.table.where(*NAMES), line.cells)].add(line.cells[index])
    is_varied = 2 * len(set().union(*seen.values())) > len({names[1:] for names in seen})
    return is_varied and any(len(cells) > 1 for cells in seen.values())
