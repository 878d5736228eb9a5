"""A row of a sheet by player or of a season: totals of rounds or evenings, and what is added to them."""

from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import is_dash
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.log import Findings
from trickbook.pipelines.readers.proof.arithmetic import worth
from trickbook.pipelines.readers.proof.player_columns import Counting
from trickbook.pipelines.readers.result_sheets.blocks import ResultBlock, ResultLine
from trickbook.pipelines.readers.result_sheets.figures import (
    NOBODY,
    amount_in,
    is_unreadable,
    read_count,
    read_total,
    says_standings,
    who,
)
from trickbook.pipelines.readers.result_sheets.groups import Fields, Heading, Result, ResultGroup, Results
from trickbook.pipelines.readers.result_sheets.matches import seated, team_in
from trickbook.pipelines.readers.result_sheets.sizes import ADJUSTMENT, CARRIED, EVENING, ROUND
from trickbook.pipelines.readers.tables.calendar import Day, date_in
from trickbook.pipelines.readers.vocabulary import ABSENT, NOT_APPLICABLE, key


class PlayerRows:
    def __init__(
        self, sheet: str, block: ResultBlock, counting: Counting, found: Results, findings: Findings
    ) -> None:
        table = block.table
        self._sheet, self._table, self._counting = sheet, table, counting
        self._found, self._findings = found, findings
        self._columns, self._is_season = table.own_totals, bool(table.where("evening_total"))
        self._pits_by_evening, self._remarks = table.pits_by_evening, table.where("")
        is_beside = len(counting.extras) == len(self._columns) and not table.where("player_total")
        # Roem or a penalty beside each total belongs to that total.
        self._beside = dict(zip(self._columns, sorted(counting.extras), strict=True)) if is_beside else {}
        for heading in dict.fromkeys(line.heading for line in block.lines) if self._is_season else ():
            for column in self._columns:  # which keeps the evenings in the sheet's order
                self._group(self._heading(heading, column))

    def read(self, line: ResultLine) -> None:
        cells = line.cells
        totals = {column: self._total(cells, column) for column in self._columns}
        played = {column: fields for column, fields in totals.items() if fields}
        for column in totals.keys() - played.keys():
            if _says_absent(cells[column]):
                self._group(self._heading(line.heading, column)).has_absences = True
        whose = {column: self._whose(cells, column) for column in played}
        self._add_pits(cells, played)
        rest = [] if self._table.where("player_total") else self._rest(line, list(played.values()))
        for column, fields in played.items():
            self._add(self._group(self._heading(line.heading, column)), line, whose[column] | fields)
        for detail, fields in rest:
            group = self._found.group(self._sheet, line.heading._replace(round=None), detail)
            group.is_proven, group.is_for_season = True, self._is_season
            self._add(group, line, fields)

    def _add_pits(self, cells: Cells, played: dict[int, Fields]) -> None:
        columns, last = self._table.where("pits"), [*played.values()][-1:]
        for column in self._pits_by_evening.keys() & played.keys():
            played[column]["pits"] = (read_count(cells[self._pits_by_evening[column]]), None)
        if columns and not self._is_season and not all(each.get("credited") for each in played.values()):
            last[0]["pits"] = (sum(read_count(cells[column]) for column in columns), None)

    def _add(self, group: ResultGroup, line: ResultLine, fields: Fields) -> None:
        group.results.append(Result(line.place, self._table.headers, line.written, fields))

    def _group(self, heading: Heading) -> ResultGroup:
        group = self._found.group(self._sheet, heading, ROUND if heading.round else EVENING)
        group.is_proven = self._counting.is_proven
        return group

    def _heading(self, heading: Heading, index: int) -> Heading:
        column, role = self._table.columns[index], self._table.roles[index]
        above = "".join(self._table.header.evenings[index : index + 1])
        if role == "evening_total" or above:
            day = Day(
                above or date_in(column.header) or column.header or str(index + 1),
                heading.day.title,
                may_be_a_name=True,
            )
            heading = heading._replace(title=column.header, day=day)
        elif role in ("points", "total"):
            heading = heading._replace(
                title=f"{heading.title} {column.header * says_standings(column.header)}".strip()
            )
        if role == "round_total":
            heading = heading._replace(round=next(iter(column.numbers), self._columns.index(index) + 1))
        return heading

    def _total(self, cells: Cells, column: int) -> Fields:
        total = read_total(cells[column])
        if total.points is None or (total.points == 0 and self._table.is_large):
            return {}
        if total.is_marked:
            self._findings.note(
                tr(
                    "A total in brackets or with a star counts as played, unless it is a round hundred: that is a credit."
                )
            )
        remarks = (cells[column] for column in self._remarks)
        is_absent = any(
            len(each) > 2 and key(each) in ABSENT and not NOT_APPLICABLE.match(each) for each in remarks
        )
        points = total.points + (self._extra(cells, self._beside[column]) if column in self._beside else 0)
        return {"score": (points, None)} | ({"credited": True} if total.credited or is_absent else {})

    def _extra(self, cells: Cells, column: int) -> int:
        if (
            self._table.roles[column] in ("penalty", "bonus")
            and not self._table.columns[column].has_names
            and amount_in(cells[column]) is None
            and is_unreadable(cells[column])
        ):
            read_total(cells[column])  # which refuses it
        return round(worth(amount_in(cells[column]), self._counting.extras[column]))

    def _whose(self, cells: Cells, column: int | None = None) -> Fields:
        if column is not None and self._table.roles[column] == "player_total":
            return who(self._table.headers[column])
        name = self._table.cell(cells, "player")
        fields = who(name) if self._table.where("player") else seated(team_in(self._table, cells, 0), NOBODY)
        if not any(fields.get("players", ())) and not any(fields.get("teams", ())):
            raise UnreadableError(tr("a total needs one player or pair, and one number."))
        return fields

    def _rest(self, line: ResultLine, played: list[Fields]) -> list[tuple[str, Fields]]:
        """What counts for the player beside those totals."""
        cells, points = line.cells, sum(each["score"][0] for each in played)
        carried, extra = self._carried_and_extra(cells, points, has_played=bool(played))
        rest: list[tuple[str, Fields]] = [(CARRIED, {"score": (carried, None)})] if carried else []
        if extra and len(played) == 1 == len(self._columns):
            played[0]["score"] = (points + extra, None)
        elif extra and (self._is_season or (extra < 0 and not played)):
            rest += [(ADJUSTMENT, {"score": (extra, None)})]
        elif extra:
            is_absent = not played and any(_says_absent(cells[column]) for column in self._columns)
            rest += [(EVENING, {"score": (points + extra, None), "credited": is_absent})]
        return [(detail, self._whose(cells) | fields) for detail, fields in rest]

    def _carried_and_extra(self, cells: Cells, points: int, *, has_played: bool) -> tuple[int, int]:
        counting = self._counting
        carried = sum(read_total(cells[column]).points or 0 for column in self._table.where("carried"))
        extra = sum(self._extra(cells, each) for each in counting.extras if each not in self._beside.values())
        if counting.total is None or (has_played and not counting.difference):
            return carried, extra
        if (total := read_total(cells[counting.total]).points) is None:
            return carried, extra
        if not (has_played or self._is_season or carried):  # an evening's total without its rounds
            return 0, total
        if counting.difference == CARRIED:
            return total - points - extra, extra
        return carried, total - points - carried if counting.difference else extra


def _says_absent(cell: str) -> bool:
    return key(cell) in ABSENT or is_dash(cell)
