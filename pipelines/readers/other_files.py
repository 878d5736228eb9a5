"""Files that are not score sheets of these games. They are named only after reading them has failed."""

import re
from collections.abc import Callable, Iterable, Sequence

from trickbook.engine.language import later
from trickbook.pipelines.readers.cells import as_number, is_figure, plain
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import Reading
from trickbook.pipelines.readers.sheets.headers import meaning_of
from trickbook.pipelines.readers.tables.header import find_header
from trickbook.pipelines.readers.tables.profile import Profile
from trickbook.pipelines.readers.tables.rule_chain import RuleChain
from trickbook.pipelines.readers.vocabulary import NO_TRUMP, PLAYER, key

OF_400 = later(
    "This seems to be a game of 400 or Syrian Tarneeb 41, in which each player scores alone. Trickbook does not have those games."
)
_RANK, _SUIT = "(?:1[0-4]|[2-9atjqkbvh])", "[cdhskr♣♦♥♠]"
_CARD = re.compile(rf"(?<![\w♣♦♥♠])(?:{_RANK}{_SUIT}|{_SUIT}{_RANK})(?![\w♣♦♥♠])")
_SMALLEST_PACK, _A_FEW = 32, 3
_MATCH_TOTALS = range(600, 20_000)
_BIDS_IN_POINTS = range(60, 600)
_LONE_SCORES = range(-100, 101)


class FirstRows:
    """The start of a table."""

    def __init__(self, top: Sequence[Cells], reading: Reading) -> None:
        filled = [[cell.strip()[:1000] for cell in cells] for cells in top if any(cells)]
        header = find_header(filled, reading)
        self.rows = filled[header.body_starts :]
        profiles = Profile.of_columns(header.cells, self.rows, {})
        self.kinds, self.columns = (
            [meaning_of(each.header).kind for each in profiles],
            [each.cells for each in profiles],
        )

    def under(self, *kinds: str) -> list[list[str]]:
        return [cells for kind, cells in zip(self.kinds, self.columns, strict=True) if kind in kinds]


FOREIGN_RULES = RuleChain[[FirstRows], bool]()


@FOREIGN_RULES.rule(later("The deals seem to run across the sheet. Turn it, so that each deal has a row."))
def _deals_across(table: FirstRows) -> bool | None:
    sides = {meaning_of(cells[0]).side for cells in table.rows if sum(map(is_figure, cells)) > _A_FEW}
    return ({0, 1} <= sides and len(table.rows) < len(table.columns)) or None


@FOREIGN_RULES.rule(
    later(
        "This seems to be Egyptian Tarneeb, with bids of 1 to 7. Trickbook does not have that game: its bids run from 7 to 13."
    )
)
def _egyptian_tarneeb(table: FirstRows) -> bool | None:
    has_no_trump = any(
        key(re.sub(r"\d", "", cell)) in NO_TRUMP for cells in table.under("bid", "trump") for cell in cells
    )
    low = range(1, 8 if has_no_trump else 5)  # Leiden's bids start at 5
    bids = [re.sub(r"\D", "", cell) for cells in table.under("bid")[:1] for cell in cells]
    return (len(table.under("bid")) <= 2 and _mostly(bids, _within(low))) or None


@FOREIGN_RULES.rule(
    later("This seems to be Klaverjassen with bids in points. Trickbook does not have that game.")
)
def _bids_in_points(table: FirstRows) -> bool | None:
    return any(_mostly(cells, _within(_BIDS_IN_POINTS)) for cells in table.under("bid")) or None


@FOREIGN_RULES.rule(
    later(
        "The file seems to hold the hands that were dealt, but no play or result that Trickbook can read. A deal needs one of the two."
    )
)
def _hands_only(table: FirstRows) -> bool | None:
    packs = [set(_CARD.findall(plain(" ".join(row)))) for row in table.rows]
    return 2 * sum(len(pack) >= _SMALLEST_PACK for pack in packs) > len(packs) or None


@FOREIGN_RULES.rule(
    later(
        "This seems to be another program's list of cards, with a row for each card. Trickbook needs a row for each deal."
    )
)
def _a_card_a_row(table: FirstRows) -> bool | None:
    for cells in table.columns:
        faces = {plain(cell) for cell in cells if not cell.isdecimal() and _is_card_or_rank(cell)}
        if len(faces) >= 3 and 2 * len(cells) > len(table.rows) and _mostly(cells, _is_card_or_rank):
            # A column of suits has letters too, but no low cards among them.
            return any(re.search("[2-9]", cell) for cell in cells) or None
    return None


@FOREIGN_RULES.rule(
    later(
        "This seems to hold the totals of whole matches or evenings, but its columns were not understood. "
        "Give them headers such as Date, Name and Total, or Team A, Team B, Score A and Score B."
    )
)
def _unread_totals(table: FirstRows) -> bool | None:
    totals = [
        cells for cells in table.columns if _mostly(cells, _within(_MATCH_TOTALS)) and len(set(cells)) > 1
    ]
    # Running totals and ids grow that large too, but never fall.
    return (
        any(
            numbers != sorted(numbers)
            for numbers in (list(filter(None, map(as_number, cells))) for cells in totals)
        )
        or None
    )


@FOREIGN_RULES.rule(OF_400)
def _each_player_alone(table: FirstRows) -> bool | None:
    players = table.under("", PLAYER, *(f"player_{seat}" for seat in range(4)))
    scores = [cells for cells in players if len(cells) > 1 and _mostly(cells, _within(_LONE_SCORES))]
    return (len(scores) == 4 and len(table.columns) <= 5) or None


@FOREIGN_RULES.rule("")
def _nothing_known(table: FirstRows) -> bool:
    return False


def _within(numbers: range) -> Callable[[str], bool]:
    return lambda cell: (number := as_number(cell)) is not None and number in numbers


def _is_card_or_rank(cell: str) -> bool:
    return bool(_CARD.fullmatch(plain(cell)) or re.fullmatch(_RANK, plain(cell)))


def _mostly(cells: Iterable[str], test: Callable[[str], bool]) -> bool:
    answers = list(map(test, cells))
    return 2 * sum(answers) > len(answers)
