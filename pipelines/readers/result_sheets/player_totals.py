"""A row of a sheet by player or of a season: totals of rounds or evenings, and what is added to them."""

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import Cells, is_dash
from trickbook.pipelines.readers.log import Fields
from trickbook.pipelines.readers.proof.arithmetic import worth
from trickbook.pipelines.readers.proof.player_figures import PlayerFigures
from trickbook.pipelines.readers.result_sheets.blocks import ResultBlock, ResultLine
from trickbook.pipelines.readers.result_sheets.columns import ResultColumn
from trickbook.pipelines.readers.result_sheets.figures import (
    NOBODY,
    amount_in,
    is_unreadable,
    read_count,
    read_total,
    says_standings,
    who,
)
from trickbook.pipelines.readers.result_sheets.groups import Heading, ResultGroup, Results
from trickbook.pipelines.readers.result_sheets.matches import seated, team_in
from trickbook.pipelines.readers.result_sheets.sizes import ADJUSTMENT, CARRIED, EVENING, ROUND
from trickbook.pipelines.readers.tables.calendar import Day, date_in
from trickbook.pipelines.readers.tables.columns import cells_under
from trickbook.pipelines.readers.vocabulary import ABSENT, NOT_APPLICABLE, key

_MARKED = later(
    "A total in brackets or with a star counts as played, unless it is a round hundred: that is a credit."
)


class PlayerRows:
    def __init__(self, block: ResultBlock, figures: PlayerFigures, found: Results) -> None:
        table = block.table
        self._table, self._figures, self._found = table, figures, found
        self._columns = table.own_totals
        # Its evenings have a column each, or their rounds do.
        self._is_season = bool(table.where("evening_total")) or any(
            line.heading.evenings for line in block.lines
        )
        self._has_pits_by_evening, self._remarks = table.has_pits_by_evening, table.where("")
        extras = [each for each in table if each in figures.extras]
        is_beside = len(extras) == len(self._columns) and not table.where("player_total")
        # Roem or a penalty beside each total belongs to that total.
        self._beside = dict(zip(self._columns, extras, strict=True)) if is_beside else {}
        for heading in dict.fromkeys(line.heading for line in block.lines) if self._is_season else ():
            for column in self._columns:  # which keeps the evenings in the sheet's order
                self._group(heading, column)

    def read(self, line: ResultLine) -> list[tuple[ResultGroup, Fields]]:
        cells = line.cells
        played = {column: fields for column in self._columns if (fields := self._total(cells, column))}
        for column in self._columns:
            if column not in played and _says_absent(cells[column.index]):
                self._group(line.heading, column).has_absences = True
        own = [column for column in played if column.role != "player_total"]
        whose = self._whose(cells) if own else {}
        self._add_pits(cells, played)
        rest = self._rest(cells, list(played.values())) if not self._table.where("player_total") else []
        results = [
            (self._group(line.heading, column), (whose if column in own else who(column.header)) | fields)
            for column, fields in played.items()
        ]
        for detail, fields in rest:
            group = self._found.group(line.heading._replace(round=None), detail)
            group.is_proven, group.is_for_season = True, self._is_season
            results.append((group, fields))
        return results

    def _add_pits(self, cells: Cells, played: dict[ResultColumn, Fields]) -> None:
        for column, fields in played.items():
            if self._has_pits_by_evening and column.role == "evening_total":
                fields["pits"] = (read_count(cells[column.index + 1]), None)
        pits = [] if self._table.where("evening_total") else self._table.where("pits")
        if pits and not all(each.get("credited") for each in played.values()):
            [*played.values()][-1]["pits"] = (sum(map(read_count, cells_under(pits, cells))), None)

    def _group(self, heading: Heading, column: ResultColumn) -> ResultGroup:
        """The group of this column's totals on the rows under that heading."""
        header, day = column.header, "".join(heading.evenings[column.index : column.index + 1])
        if "evening" in column.kinds and column.numbers and heading.evenings[: column.index][-1:] == (day,):
            day = ""  # a date may be merged over rounds, but not over evenings
        if column.role == "evening_total" or day:
            day = day or date_in(header) or header or str(column.index + 1)
            heading = heading._replace(title=header, day=Day(day, heading.day.title, may_be_a_name=True))
        elif column.role in ("points", "total") and says_standings(header):
            heading = heading._replace(title=f"{heading.title} {header}".strip())
        if column.role == "round_total":
            heading = heading._replace(round=next(iter(column.numbers), self._columns.index(column) + 1))
        group = self._found.group(heading, ROUND if heading.round else EVENING)
        group.is_proven = self._figures.is_proven
        return group

    def _total(self, cells: Cells, column: ResultColumn) -> Fields:
        total = read_total(cells[column.index])
        if total.points is None or (total.points == 0 and self._table.is_large):
            return {}
        if total.is_marked:
            self._table.reading.note(tr(_MARKED))
        remarks = cells_under(self._remarks, cells)
        is_absent = any(
            len(each) > 2 and key(each) in ABSENT and not NOT_APPLICABLE.match(each) for each in remarks
        )
        points = total.points + (self._extra(cells, self._beside[column]) if self._beside else 0)
        return {"score": (points, None)} | ({"credited": True} if total.credited or is_absent else {})

    def _extra(self, cells: Cells, column: ResultColumn) -> int:
        text = cells[column.index]
        is_an_amount = column.role in ("penalty", "bonus") and not column.has_names
        if is_an_amount and amount_in(text) is None and is_unreadable(text):
            read_total(text)  # which refuses it
        return round(worth(amount_in(text), self._figures.extras[column]))

    def _whose(self, cells: Cells) -> Fields:
        table, row = self._table, self._table.by_role(cells)
        fields = (
            who(row["player"]) if table.where("player") else seated(team_in(table, cells, row, 0), NOBODY)
        )
        if not any(fields.get("players", ())) and not any(fields.get("teams", ())):
            raise UnreadableError(tr("a total needs one player or pair, and one number."))
        return fields

    def _rest(self, cells: Cells, played: list[Fields]) -> list[tuple[str, Fields]]:
        """What counts for the player beside those totals."""
        points = sum(each["score"][0] for each in played)
        carried, extra = self._carried_and_extra(cells, points, has_played=bool(played))
        rest: list[tuple[str, Fields]] = [(CARRIED, {"score": (carried, None)})] if carried else []
        if extra and len(played) == 1 == len(self._columns):
            played[0]["score"] = (points + extra, None)
        elif extra and (self._is_season or (extra < 0 and not played)):
            rest += [(ADJUSTMENT, {"score": (extra, None)})]
        elif extra:
            is_absent = not played and any(map(_says_absent, cells_under(self._columns, cells)))
            rest += [(EVENING, {"score": (points + extra, None), "credited": is_absent})]
        return [(detail, self._whose(cells) | fields) for detail, fields in rest]

    def _carried_and_extra(self, cells: Cells, points: int, *, has_played: bool) -> tuple[int, int]:
        figures = self._figures
        carried = sum(read_total(cells[each.index]).points or 0 for each in self._table.where("carried"))
        extra = 0 if self._beside else sum(self._extra(cells, each) for each in figures.extras)
        if figures.total is None or (has_played and not figures.difference):
            return carried, extra
        if (total := read_total(cells[figures.total.index]).points) is None:
            return carried, extra
        if not (has_played or self._is_season or carried):  # an evening's total without its rounds
            return 0, total
        if figures.difference == CARRIED:
            return total - points - extra, extra
        return carried, total - points - carried if figures.difference else extra


def _says_absent(cell: str) -> bool:
    return key(cell) in ABSENT or is_dash(cell)
