"""Files that are not score sheets of these games. They are named only after reading them has failed."""

import re
from collections.abc import Callable, Sequence

from trickbook.engine.language import later
from trickbook.pipelines.readers.cells import Cells, as_number, is_figure, mostly, plain
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.sheets.headers import PLAYERS, meaning_of
from trickbook.pipelines.readers.tables.columns import Column
from trickbook.pipelines.readers.tables.header import find_header
from trickbook.pipelines.readers.vocabulary import PLAYER, says_no_trump

OF_400 = later(
    "This seems to be a game of 400 or Syrian Tarneeb 41, in which each player scores alone. Trickbook does not have those games."
)
_RANK, _SUIT = "(?:1[0-4]|[2-9atjqkbvh])", "[cdhskr♣♦♥♠]"
_CARD = re.compile(rf"(?<![\w♣♦♥♠])(?:{_RANK}{_SUIT}|{_SUIT}{_RANK})(?![\w♣♦♥♠])")
_SMALLEST_PACK, _A_FEW = 32, 3
_MATCH_TOTALS = range(600, 20_000)
_BIDS_IN_POINTS = range(60, 600)
_LONE_SCORES = range(-100, 101)


def what_it_seems(top: Sequence[Cells], reading: Reading) -> str:
    """The refusal for a table that starts like this, or "" if it is like nothing that is known."""
    filled = [[cell.strip()[:1000] for cell in cells] for cells in top if any(cells)]
    header = find_header(filled, reading)
    rows = filled[header.body_starts :]
    columns = Column.all_under(header.cells, rows, {})
    if _runs_across(rows, len(columns)):
        return later("The deals seem to run across the sheet. Turn it, so that each deal has a row.")
    if _has_egyptian_bids(columns):
        return later(
            "This seems to be Egyptian Tarneeb, with bids of 1 to 7. Trickbook does not have that game: its bids run from 7 to 13."
        )
    if any(mostly(cells, _within(_BIDS_IN_POINTS)) for cells in _under(columns, "bid")):
        return later("This seems to be Klaverjassen with bids in points. Trickbook does not have that game.")
    if mostly((plain(" ".join(row)) for row in rows), _has_a_pack):
        return later(
            "The file seems to hold the hands that were dealt, but no play or result that Trickbook can read. "
            "A deal needs one of the two."
        )
    if _has_a_card_a_row(columns):
        return later(
            "This seems to be another program's list of cards, with a row for each card. Trickbook needs a row for each deal."
        )
    if any(map(_has_match_totals, columns)):
        return later(
            "This seems to hold the totals of whole matches or evenings, but its columns were not understood. "
            "Give them headers such as Date, Name and Total, or Team A, Team B, Score A and Score B."
        )
    players = _under(columns, "", PLAYER, *PLAYERS)
    scores = [cells for cells in players if len(cells) > 1 and mostly(cells, _within(_LONE_SCORES))]
    return OF_400 if len(scores) == 4 and len(columns) <= 5 else ""


def _under(columns: list[Column], *kinds: str) -> list[list[str]]:
    return [column.cells for column in columns if meaning_of(column.header).kind in kinds]


def _runs_across(rows: Sequence[Cells], width: int) -> bool:
    sides = {meaning_of(cells[0]).side for cells in rows if sum(map(is_figure, cells)) > _A_FEW}
    return {0, 1} <= sides and len(rows) < width


def _has_egyptian_bids(columns: list[Column]) -> bool:
    bids = _under(columns, "bid")
    has_no_trump = any(says_no_trump(cell) for cells in _under(columns, "bid", "trump") for cell in cells)
    low = range(1, 8 if has_no_trump else 5)  # Leiden's bids start at 5
    return 0 < len(bids) <= 2 and mostly((re.sub(r"\D", "", cell) for cell in bids[0]), _within(low))


def _has_a_pack(line: str) -> bool:
    return len(set(_CARD.findall(line))) >= _SMALLEST_PACK


def _has_a_card_a_row(columns: list[Column]) -> bool:
    for column in columns:
        cells = column.cells
        faces = {plain(cell) for cell in cells if not cell.isdecimal() and _is_card_or_rank(cell)}
        if len(faces) >= 3 and 2 * len(cells) > column.rows and mostly(cells, _is_card_or_rank):
            # A column of suits has letters too, but no low cards among them.
            return any(re.search("[2-9]", cell) for cell in cells)
    return False


def _has_match_totals(column: Column) -> bool:
    """Running totals and ids grow that large too, but never fall."""
    figures = list(filter(None, column.figures))
    return mostly(column.cells, _within(_MATCH_TOTALS)) and figures != sorted(figures)


def _within(numbers: range) -> Callable[[str], bool]:
    return lambda cell: (number := as_number(cell)) is not None and number in numbers


def _is_card_or_rank(cell: str) -> bool:
    return bool(_CARD.fullmatch(plain(cell)) or re.fullmatch(_RANK, plain(cell)))
