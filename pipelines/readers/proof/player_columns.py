"""Which columns of a sheet by player are results, which add them up, and which change a total."""

import re

from trickbook.engine.language import later
from trickbook.pipelines.readers.cells import plain
from trickbook.pipelines.readers.proof.arithmetic import (
    MOST_TICKS,
    Figures,
    Sum,
    find_best_of,
    find_sum,
    is_numbering,
    usual,
)
from trickbook.pipelines.readers.proof.asking import ask_about_column
from trickbook.pipelines.readers.proof.player_figures import PlayerFigures, values_of
from trickbook.pipelines.readers.result_sheets.columns import ResultColumn
from trickbook.pipelines.readers.result_sheets.sizes import LARGEST_BOOM, SMALLEST_SHARE
from trickbook.pipelines.readers.result_sheets.table import PARTS
from trickbook.pipelines.readers.tables.calendar import is_a_month
from trickbook.pipelines.readers.tables.columns import FOLLOWS, TOLD, give_role

# Times the usual result.
_SMALLEST_PART, _SMALLEST_SUM, _SEVERAL_EVENINGS = 0.4, 1.4, 1.6
_LIFETIME = 100  # years
_EXTRAS = {"penalty": -1, "bonus": 1}
_IN_THE_TOTAL = later("The sheet's total includes it.")
_NOT_IN_THE_TOTAL = later("The sheet's total shows that it changes no score.")


def settle_columns(figures: PlayerFigures) -> None:
    proof = _ColumnProof(figures)
    proof.find_sums()
    proof.settle_members()
    proof.settle_the_rest()
    proof.name_the_parts()


class _ColumnProof:
    def __init__(self, figures: PlayerFigures) -> None:
        self._figures, self._table, self._sums = figures, figures.table, figures.sums
        self._known = [each for each in self._table.where(*PARTS, "points") if not each.is_guess]
        smallest = min((each.size for each in self._table.own_totals if each.size), default=0)
        self._usual = usual(each.size for each in self._known) or smallest
        self._is_large = self._usual >= SMALLEST_SHARE

    @property
    def _unknown(self) -> list[ResultColumn]:
        return [each for each in self._figures.columns if not each.role or each.is_guess]

    def _is_result_sized(self, column: ResultColumn) -> bool:
        return column.has_figures and column.size >= _SMALLEST_PART * self._usual

    def _is_sum_sized(self, column: ResultColumn) -> bool:
        return column.size >= _SMALLEST_SUM * self._usual

    def _may_be_extra(self, column: ResultColumn) -> bool:
        is_sparse = 2 * sum(map(bool, column.values)) <= len(column.values)
        return column.role != "player_total" and (
            is_sparse or not (self._is_large and self._is_result_sized(column))
        )

    def find_sums(self) -> None:
        # A total of the best evenings would take a column with the worst for one more.
        for column in filter(self._is_result_sized, self._unknown if len(self._known) > 2 else ()):
            if not self._is_sum_sized(column) and self._figures.follows(column):
                column.settle("ignore", FOLLOWS)
        unknown = filter(self._is_result_sized, self._unknown)
        pool = values_of([*self._known, *self._table.where("total", "carried"), *unknown])
        extras = [*self._table.where("roem", "pits", *_EXTRAS), *filter(self._may_be_extra, self._unknown)]
        for column in sorted(pool, key=lambda each: each.size):
            is_a_result = column in self._known and not (self._is_large and self._is_sum_sized(column))
            if column.told in (None, "total") and not is_a_result:
                others = [each for each in pool if each is not column and each not in self._sums]
                if found := self._sum_in(column, others, values_of(set(extras) - {column})):
                    self._sums[column] = found

    def _sum_in(
        self, column: ResultColumn, others: list[ResultColumn], extras: dict[ResultColumn, Figures]
    ) -> Sum[ResultColumn] | None:
        total = column.values
        if self._table.where("round_total"):  # an absentee's total has no rounds
            total = [
                each if any(part.values[row] for part in others) else None for row, each in enumerate(total)
            ]
        choices = dict.fromkeys((tuple(self._known), tuple(others)))
        pools = [values_of(each) for each in choices if each and column not in each]
        found = [each for parts in pools if (each := find_sum(total, parts, extras))]
        if all(each.misses for each in found) and (column.role == "total" or self._is_sum_sized(column)):
            found += filter(None, (find_best_of(total, parts, extras) for parts in pools))
        telling = (each for each in found if self._is_telling(column, each))
        return min(telling, key=lambda each: (len(each.misses), -len(each.parts)), default=None)

    def _is_telling(self, column: ResultColumn, found: Sum[ResultColumn]) -> bool:
        """A copy stands to the right of what it copies, and small figures add up by chance."""
        rows, first = sum(map(bool, column.values)) - len(found.misses), found.parts[0]
        if len(found.parts) == 1 and (
            column in self._known or (first.index > column.index and first not in self._known)
        ):
            return False
        return column.role == "total" or (rows > 1 if self._is_large else rows > 3 and not found.misses)

    def settle_members(self) -> None:
        """Give a role to each column that a total adds up."""
        figures, sums = self._figures, self._sums
        for column in sums:
            column.settle("total", FOLLOWS)
        for found in sums.values():
            members = [each for each in found.parts if each not in sums and any(each.values)]
            for member in members:
                if member in self._unknown or member.role == "total":
                    member.settle(self._role_in_sum(member, members), _IN_THE_TOTAL)
        if sums:
            figures.total, main = max(sums.items(), key=_coverage)
            figures.extras, figures.is_proven = dict(main.extras), len(main.parts) > 1
        for column, factor in figures.extras.items():
            if column.role != "pits":
                column.settle("penalty" if factor < 0 else "bonus", _IN_THE_TOTAL)

    def _role_in_sum(self, column: ResultColumn, members: list[ResultColumn]) -> str:
        part = self._part_role(column)
        others = [each for each in members if each is not column and each.role != "carried"]
        if not others or not self._is_large or self._looks_like_a_part(column):
            return part
        rest = max(each.size for each in others)
        is_far_larger = column.size >= _SEVERAL_EVENINGS * rest
        is_last_of_few = column is members[-1] and (len(members) == 2 or rest < LARGEST_BOOM)
        if is_far_larger and (column is members[0] or is_last_of_few):
            return "carried"
        if is_far_larger or self._could_be_carried(column, members, others):
            return ask_about_column(column, ("carried", part), self._table.reading) or "carried"
        return part

    def _could_be_carried(
        self, column: ResultColumn, members: list[ResultColumn], others: list[ResultColumn]
    ) -> bool:
        """After one evening, the total so far is the size of an evening."""
        known = [each for each in others if each in self._known]
        if known and column.kinds == {"total"}:
            return True
        is_beside_an_evening = len(members) == 2 and any(each.size >= LARGEST_BOOM for each in known)
        return (column is members[0] or is_beside_an_evening) and column.size >= LARGEST_BOOM

    def _looks_like_a_part(self, column: ResultColumn) -> bool:
        """It is headed by a month, is one of `Pot 1` and `Pot 2`, or stands between known results."""
        stems = [re.sub(r"\d+", "#", plain(header)) for header in self._table.headers]
        if is_a_month(column.header) or ("#" in stems[column.index] and stems.count(stems[column.index]) > 1):
            return True
        is_between = bool(self._known) and self._known[0].index < column.index < self._known[-1].index
        is_like = _SMALLEST_PART * self._usual <= column.size < _SEVERAL_EVENINGS * self._usual
        return is_like and (is_between or column.role == "player_total")

    def _part_role(self, column: ResultColumn) -> str:
        if column.role == "player_total":
            return column.role
        if roles := [each.role for each in self._known if each.role != "points"]:
            return roles[0]
        is_a_boom = (
            column.size < LARGEST_BOOM and len(self._table.own_totals) < 6 and not is_a_month(column.header)
        )
        return "round_total" if is_a_boom or self._table.where("date", "evening") else "evening_total"

    def settle_the_rest(self) -> None:
        main = self._sums[self._figures.total] if self._figures.total else None
        is_checked = main is not None and set(self._known) <= {*self._sums, *main.parts}
        is_whole = main is not None and is_checked and not main.misses
        for column in self._unknown:
            if is_whole:
                column.settle("", _NOT_IN_THE_TOTAL)
            elif self._is_result_sized(column) and (
                self._looks_like_a_part(column) or self._stands_alone(column)
            ):
                column.settle(self._part_role(column), later("It holds figures."))
        for column in () if is_whole else self._unknown:
            self._settle_unknown(column)
        for column in self._table.where("roem", *_EXTRAS):
            if column not in self._figures.extras and any(column.values):
                self._settle_extra(column, is_checked)

    def _stands_alone(self, column: ResultColumn) -> bool:
        """It is the only column that could be the result, and is not like years or members' numbers."""
        values = list(filter(None, column.values))
        is_alone = self._table.own_totals == [column] and not self._table.where("total")
        return is_alone and values != sorted(values) and max(values) - min(values) > _LIFETIME

    def _settle_unknown(self, column: ResultColumn) -> None:
        """Text is asked about cell by cell, and a column beside players' columns is nobody's."""
        table, figures, is_sized = self._table, self._figures, self._is_result_sized(column)
        if not column.may_count or (table.where("player_total") and not is_sized):
            column.settle("", "")
        elif is_numbering(column.values) or figures.runs_down(column) or figures.follows(column):
            column.settle("ignore", FOLLOWS)
        elif not is_sized or self._may_be_extra(column):
            could_be_pits = all(0 <= (each or 0) <= MOST_TICKS for each in column.values)
            self._ask(column, [*_EXTRAS, *["pits"] * could_be_pits])
        elif table.own_totals == [column]:
            self._ask(column, ["points"], meanwhile="ignore" if table.where("total") else "points")
        else:
            self._ask(column, [self._part_role(column), "carried", "total"])

    def _settle_extra(self, column: ResultColumn, is_checked: bool) -> None:
        """A penalty beside a total that lacks it may be meant to come off afterwards."""
        if column.told:
            self._figures.extras[column] = _EXTRAS.get(column.role, 1)
        elif is_checked and column.role != "penalty":
            column.settle("ignore", _NOT_IN_THE_TOTAL)
        else:
            self._ask(column, ["penalty" if column.role == "penalty" else "bonus"])

    def _ask(self, column: ResultColumn, roles: list[str], meanwhile: str = "ignore") -> None:
        column.settle(ask_about_column(column, ("ignore", *roles), self._table.reading) or meanwhile, TOLD)
        if column.role in _EXTRAS:
            self._figures.extras[column] = _EXTRAS[column.role]

    def name_the_parts(self) -> None:
        """One column of totals is the evening's, unless its header says which evening or round it is."""
        table = self._table
        parts = table.where("round_total", "evening_total", "points")
        if len(parts) > 1:
            roles = (each.role for each in parts if each.role != "points")
            give_role(table.where("points"), next(roles, "round_total"))
        elif parts and parts[0] not in self._known and not is_a_month(parts[0].header):
            parts[0].role = "points"
        elif not parts and (totals := [each for each in table.where("total") if each not in self._sums]):
            min(totals, key=lambda each: each.size).settle("points", later("It holds figures."))


def _coverage(total: tuple[ResultColumn, Sum[ResultColumn]]) -> tuple[int, int, int]:
    column, found = total
    return len(found.parts), len(found.extras), column.index
