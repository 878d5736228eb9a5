"""Asking about a column of names that was not understood, and could change whose a result is."""

from collections import defaultdict

from trickbook.engine.language import later
from trickbook.pipelines.readers.proof.asking import Asker
from trickbook.pipelines.readers.result_sheets.blocks import ResultBlock
from trickbook.pipelines.readers.result_sheets.shapes import NAMES
from trickbook.pipelines.readers.sheets.headers import meaning_of

_PARTNERS = {"player": "player_2", "team_a": "player_2", "team_b": "player_3"}
_FIRST_OF_A_PAIR = {"player_2": "player_0", "player_3": "player_1"}
_MOSTLY = 0.7


def prove_names(block: ResultBlock, asker: Asker) -> None:
    table = block.table
    for index in table.where(""):
        column = table.columns[index]
        beside = [each for each in table.where(*_PARTNERS) if abs(each - index) == 1]
        if not column.has_names or meaning_of(column.header):
            continue
        if not (beside and _could_be_people(block, index)) and not _tells_players_apart(block, index):
            continue
        roles = ["player"] * bool(table.where("player")) + [
            _PARTNERS[table.roles[each]] for each in beside[:1]
        ]
        answer = asker.about_column(column, ("ignore", *roles)) if roles else None
        table.settle(index, answer or "ignore", later("You said what it holds."))
        if answer in _FIRST_OF_A_PAIR:
            table.settle(beside[0], _FIRST_OF_A_PAIR[answer], table.reasons[beside[0]])


def _could_be_people(block: ResultBlock, index: int) -> bool:
    """Towns and clubs repeat on one evening, and prizes are for a few."""
    cells = [line.cells[index] for line in block.lines if line.heading == block.lines[0].heading]
    return len(set(filter(None, cells))) >= _MOSTLY * len(cells)


def _tells_players_apart(block: ResultBlock, index: int) -> bool:
    """As a surname does for two players called Jan."""
    seen = defaultdict[tuple[object, ...], set[str]](set)
    for line in block.lines:
        names = [line.cells[each] for each in block.table.where(*NAMES)]
        seen[line.heading, *names].add(line.cells[index])
    is_varied = 2 * len(set().union(*seen.values())) > len({names[1:] for names in seen})
    return is_varied and any(len(cells) > 1 for cells in seen.values())
