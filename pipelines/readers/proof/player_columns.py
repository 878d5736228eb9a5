"""Which columns of a sheet by player are results, which add them up, and which change a total."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import plain
from trickbook.pipelines.readers.grid import Cells
from trickbook.pipelines.readers.proof.arithmetic import (
    MOST_TICKS,
    Figures,
    Sum,
    agrees,
    find_best_of,
    find_sum,
    is_average,
    is_numbering,
    out_of_order,
    sum_of,
    usual,
)
from trickbook.pipelines.readers.proof.asking import Asker
from trickbook.pipelines.readers.proof.totals import RESULTS, Miss, ask_about_places, ask_about_totals
from trickbook.pipelines.readers.result_sheets.blocks import ResultBlock
from trickbook.pipelines.readers.result_sheets.figures import amount_in, figure_in, is_unreadable, read_total
from trickbook.pipelines.readers.result_sheets.shapes import NAMES, PARTS
from trickbook.pipelines.readers.result_sheets.sizes import ADJUSTMENT, CARRIED, LARGEST_BOOM, SMALLEST_SHARE
from trickbook.pipelines.readers.tables.calendar import is_a_month
from trickbook.pipelines.readers.vocabulary import key

# Times the usual result.
_SMALLEST_PART, _SMALLEST_SUM, _SEVERAL_EVENINGS = 0.4, 1.4, 1.6
_LIFETIME = 100  # years
_EXTRAS = {"penalty": -1, "bonus": 1}
_FOLLOWS = later("It follows from the results, and is only checked.")
_IN_THE_TOTAL = later("The sheet's total includes it.")
_NOT_IN_THE_TOTAL = later("The sheet's total shows that it changes no score.")
_ANSWERED = later("You said what it holds.")


@dataclass
class Counting:
    """How a row's total comes about, apart from the roles that the table's columns now have."""

    extras: dict[int, int] = field(default_factory=dict)  # what a unit in each such column is worth
    total: int | None = None  # its column
    difference: str = ""  # where that total stands against the results: as an ADJUSTMENT, or as CARRIED
    is_proven: bool = False


def prove_player_columns(block: ResultBlock, asker: Asker) -> Counting:
    proof = _ColumnProof(block, asker)
    proof.set_aside_what_follows()
    proof.find_sums()
    proof.settle_members()
    proof.settle_the_rest()
    proof.check_totals()
    proof.check_averages_and_places()
    return proof.counting


class _ColumnProof:
    def __init__(self, block: ResultBlock, asker: Asker) -> None:
        self._block, self._table, self._asker, self.counting = block, block.table, asker, Counting()
        table, self._sums = block.table, dict[int, Sum]()
        self._known = [index for index in table.where(*PARTS, "points") if not table.is_guess(index)]
        self._lines = [
            line
            for line in block.lines
            if not any(is_unreadable(line.cells[index]) for index in table.own_totals)
        ]
        labels = table.where(*NAMES, "date", "evening", "round", "match")
        self._values: dict[int, Figures] = {
            index: [
                (figure_in if role in (*PARTS, "points", "total", "average") else amount_in)(
                    line.cells[index]
                )
                for line in self._lines
            ]
            for index, role in enumerate(table.roles)
            if index not in labels and index < table.width
        }
        self._unknown = [index for index in self._values if table.roles[index] == "" or table.is_guess(index)]
        self._sizes = {index: usual(values) for index, values in self._values.items()}
        self._usual = usual(self._sizes[index] for index in self._known) or min(
            filter(None, map(self._sizes.get, table.own_totals)), default=0
        )
        self._is_large = self._usual >= SMALLEST_SHARE

    def _of(self, columns: Iterable[int]) -> dict[int, Figures]:
        return {index: self._values[index] for index in sorted(columns)}

    def _is_result_sized(self, index: int) -> bool:
        return self._table.columns[index].has_figures and self._sizes[index] >= _SMALLEST_PART * self._usual

    @property
    def _main(self) -> int | None:
        """The total that adds up most."""
        return max(
            self._sums,
            key=lambda index: (len(self._sums[index].parts), len(self._sums[index].extras), index),
            default=None,
        )

    def set_aside_what_follows(self) -> None:
        """Such as the worst evening, which a total of the best ones would take for one more."""
        for index in [*filter(self._is_result_sized, self._unknown)] if len(self._known) > 2 else ():
            if self._sizes[index] < _SMALLEST_SUM * self._usual and any(self._ways_to_follow(index)):
                self._table.settle(index, "ignore", _FOLLOWS)
                self._unknown.remove(index)

    def find_sums(self) -> None:
        table = self._table
        pool = {*self._known, *table.where("total", "carried"), *filter(self._is_result_sized, self._unknown)}
        extras = self._of(
            [
                *table.where("roem", "pits", *_EXTRAS),
                *(index for index in self._unknown if self._may_be_extra(index)),
            ]
        )
        for index in sorted(pool, key=lambda index: (self._sizes[index], index)):
            is_told = table.columns[index].told not in (None, "total")
            is_a_result = index in self._known and (
                not self._is_large or self._sizes[index] < _SMALLEST_SUM * self._usual
            )
            others = [each for each in pool if each != index and each not in self._sums]
            if not (is_told or is_a_result) and (
                found := self._explain(
                    index, others, {each: extras[each] for each in extras if each != index}
                )
            ):
                self._sums[index] = found

    def _may_be_extra(self, index: int) -> bool:
        if self._table.roles[index] == "player_total":
            return False
        is_sparse = 2 * sum(map(bool, self._values[index])) <= len(self._lines)
        return is_sparse or not (self._is_large and self._is_result_sized(index))

    def _explain(self, index: int, others: list[int], extras: dict[int, Figures]) -> Sum | None:
        total, is_named = self._values[index], self._table.roles[index] == "total"
        if self._table.where("round_total"):  # an absentee's total has no rounds
            total = [
                each if any(self._values[part][row] for part in others) else None
                for row, each in enumerate(total)
            ]
        pools = [
            self._of(each)
            for each in dict.fromkeys((tuple(self._known), tuple(others)))
            if index not in each and each
        ]
        found = [each for parts in pools if (each := find_sum(total, parts, extras))]
        if all(each.misses for each in found) and (
            is_named or self._sizes[index] >= _SMALLEST_SUM * self._usual
        ):
            found += [each for parts in pools if (each := find_best_of(total, parts, extras))]
        return min(
            (each for each in found if self._is_telling(index, each)),
            key=lambda each: (len(each.misses), -len(each.parts)),
            default=None,
        )

    def _is_telling(self, index: int, found: Sum) -> bool:
        """A copy stands to the right of what it copies, and small figures add up by chance."""
        rows = sum(map(bool, self._values[index])) - len(found.misses)
        if len(found.parts) == 1 and (
            index in self._known or (found.parts[0] > index and found.parts[0] not in self._known)
        ):
            return False
        return self._table.roles[index] == "total" or (
            rows > 1 if self._is_large else rows > 3 and not found.misses
        )

    def settle_members(self) -> None:
        """Give a role to each column that a total adds up."""
        table, main = self._table, self._main
        for index in self._sums:
            table.settle(index, "total", _FOLLOWS)
        for found in self._sums.values():
            members = [each for each in found.parts if each not in self._sums and any(self._values[each])]
            for member in (each for each in members if each in self._unknown or table.roles[each] == "total"):
                self._unknown = [each for each in self._unknown if each != member]
                table.settle(member, self._role_in_sum(member, members), _IN_THE_TOTAL)
        self._unknown = [each for each in self._unknown if each not in self._sums]
        if main is not None:
            self.counting.total, self.counting.extras = main, dict(self._sums[main].extras)
            self.counting.is_proven = len(self._sums[main].parts) > 1
            for index, factor in self.counting.extras.items():
                self._unknown = [each for each in self._unknown if each != index]
                if table.roles[index] != "pits":
                    table.settle(index, "penalty" if factor < 0 else "bonus", _IN_THE_TOTAL)

    def _role_in_sum(self, index: int, members: list[int]) -> str:
        others = [each for each in members if each != index and self._table.roles[each] != "carried"]
        if not others or not self._is_large or self._looks_like_a_part(index):
            return self._part_role(index)
        rest = max(self._sizes[each] for each in others)
        is_far_larger = self._sizes[index] >= _SEVERAL_EVENINGS * rest
        is_last_of_few = index == members[-1] and (len(members) == 2 or rest < LARGEST_BOOM)
        if is_far_larger and (index == members[0] or is_last_of_few):
            return "carried"
        if is_far_larger or self._could_be_carried(index, members, others):
            return self._ask(index, ("carried", self._part_role(index)), may_ignore=False) or "carried"
        return self._part_role(index)

    def _could_be_carried(self, index: int, members: list[int], others: list[int]) -> bool:
        """After one evening, the total so far is the size of an evening."""
        known = [each for each in others if each in self._known]
        if known and self._table.columns[index].kinds == {"total"}:
            return True
        is_beside_an_evening = len(members) == 2 and known and self._sizes[known[0]] >= LARGEST_BOOM
        return bool(index == members[0] or is_beside_an_evening) and self._sizes[index] >= LARGEST_BOOM

    def _looks_like_a_part(self, index: int) -> bool:
        """It is headed by a month, is one of `Pot 1` and `Pot 2`, or stands between known results."""
        table = self._table
        stems = [re.sub(r"\d+", "#", plain(column.header)) for column in table.columns]
        is_numbered = "#" in stems[index] and stems.count(stems[index]) > 1
        is_between = bool(self._known) and self._known[0] < index < self._known[-1]
        is_like = _SMALLEST_PART * self._usual <= self._sizes[index] < _SEVERAL_EVENINGS * self._usual
        is_a_player = table.roles[index] == "player_total"
        return (
            is_numbered
            or is_a_month(table.columns[index].header)
            or (is_like and (is_between or is_a_player))
        )

    def _part_role(self, index: int) -> str:
        table = self._table
        if table.roles[index] == "player_total":
            return "player_total"
        if kinds := [table.roles[each] for each in self._known if table.roles[each] != "points"]:
            return kinds[0]
        is_a_boom = (
            self._sizes[index] < LARGEST_BOOM
            and len(table.own_totals) < 6
            and not is_a_month(table.columns[index].header)
        )
        return "round_total" if table.where("date", "evening") or is_a_boom else "evening_total"

    def _ask(self, index: int, roles: tuple[str, ...], *, may_ignore: bool = True) -> str | None:
        return self._asker.about_column(self._table.columns[index], (*["ignore"] * may_ignore, *roles))

    def settle_the_rest(self) -> None:
        table, main = self._table, self._main
        is_checked = main is not None and set(self._known) <= {*self._sums, *self._sums[main].parts}
        is_whole = main is not None and is_checked and not self._sums[main].misses
        for index in self._unknown:
            if is_whole:
                table.settle(index, "", _NOT_IN_THE_TOTAL)
            elif self._is_result_sized(index) and (
                self._looks_like_a_part(index) or self._stands_alone(index)
            ):
                table.settle(index, self._part_role(index), later("It holds figures."))
        for index in self._unknown:
            if table.is_guess(index) or (
                table.roles[index] == "" and table.reasons[index] != _NOT_IN_THE_TOTAL
            ):
                self._settle_unknown(index)
        for index in table.where("roem", *_EXTRAS):
            if index not in self.counting.extras and any(self._values[index]):
                self._settle_extra(index, is_checked)
        self._name_the_parts()

    def _stands_alone(self, index: int) -> bool:
        """It is the only column that could be the result, and is not like years or members' numbers."""
        values = [each for each in self._values[index] if each]
        is_alone = self._table.own_totals == [index] and not self._table.where("total")
        return is_alone and values != sorted(values) and max(values) - min(values) > _LIFETIME

    def _settle_unknown(self, index: int) -> None:
        table, values = self._table, self._values[index]
        if not self._may_count(index):
            table.settle(index, "", "")
        elif is_numbering(values) or self._runs_down(index) or any(self._ways_to_follow(index)):
            table.settle(index, "ignore", _FOLLOWS)
        elif not self._is_result_sized(index) or self._may_be_extra(index):
            could_be_pits = all(0 <= (each or 0) <= MOST_TICKS for each in values)
            role = self._ask(index, (*_EXTRAS, *["pits"] * could_be_pits))
            table.settle(index, role or "ignore", _ANSWERED)
            self.counting.extras |= {index: _EXTRAS[role]} if role in _EXTRAS else {}
        elif table.own_totals == [index]:
            meanwhile = "ignore" if table.where("total") else "points"
            table.settle(index, self._ask(index, ("points",)) or meanwhile, _ANSWERED)
        else:
            role = self._ask(index, (self._part_role(index), "carried", "total"))
            table.settle(index, role or "ignore", _ANSWERED)

    def _may_count(self, index: int) -> bool:
        """Text is asked about cell by cell, and a column beside players' columns is nobody's."""
        column = self._table.columns[index]
        is_nobodys = self._table.where("player_total") and not self._is_result_sized(index)
        is_like_a_score = column.has_figures or column.has_ticks or not column.cells
        return is_like_a_score and not is_nobodys and any(self._values[index])

    def _ways_to_follow(self, index: int) -> Iterator[bool]:
        """As an average, a count, a best or worst result, a gap to another player, or a place."""
        values, rows = self._values[index], self._played(without=index)
        totals, counts = list(map(sum, rows)), list(map(len, rows))
        if not any(counts) or sum(map(bool, values)) < 2:
            return
        yield is_average(values, totals, counts)
        yield from (agrees(values, [pick(row, default=0) for row in rows]) for pick in (max, min))
        yield from (agrees(values, each) for each in (counts, [max(counts) - count for count in counts]))
        yield agrees(values, [max(totals) - total for total in totals])
        yield agrees(values, [0, *(above - below for above, below in pairwise(totals))])
        yield (
            all(values)
            and self._sizes[index] <= len(rows)
            and not out_of_order(values, totals, self._groups)
            and len(set(values)) > 3
        )

    def _played(self, without: int | None = None) -> list[list[float]]:
        columns = [
            self._values[index]
            for index in self._table.own_totals
            if index != without and not self._table.is_guess(index)
        ]
        return [[each for column in columns if (each := column[row])] for row in range(len(self._lines))]

    @property
    def _groups(self) -> list[object]:
        return [line.heading for line in self._lines]

    def _settle_extra(self, index: int, is_checked: bool) -> None:
        """A penalty beside a total that lacks it may be meant to come off afterwards."""
        role, told = self._table.roles[index], self._table.columns[index].told
        if not told and role != "penalty" and is_checked:
            self._table.settle(index, "ignore", _NOT_IN_THE_TOTAL)
            return
        role = (
            role if told else self._ask(index, ("penalty",) if role == "penalty" else ("bonus",)) or "ignore"
        )
        self._table.settle(index, role, _ANSWERED)
        self.counting.extras |= {} if role == "ignore" else {index: _EXTRAS.get(role, 1)}

    def _name_the_parts(self) -> None:
        """One column of totals is the evening's, unless its header says which evening or round it is."""
        table = self._table
        parts = table.where("round_total", "evening_total", "points")
        if len(parts) == 1 and parts[0] not in self._known and not is_a_month(table.columns[parts[0]].header):
            table.settle(parts[0], "points", table.reasons[parts[0]])
        elif not parts and (totals := [each for each in table.where("total") if each not in self._sums]):
            table.settle(min(totals, key=self._sizes.__getitem__), "points", later("It holds figures."))
        for index in table.where("points") if len(parts) > 1 else ():
            table.settle(
                index,
                next((table.roles[each] for each in parts if table.roles[each] != "points"), "round_total"),
                table.reasons[index],
            )

    def check_totals(self) -> None:
        table, counting = self._table, self.counting
        parts, totals = self._of([*table.own_totals, *table.where("carried")]), table.where("total")
        if not self._total_covers(parts):
            unexplained = [index for index in totals if index not in self._sums]
            counting.total = next(iter(reversed(unexplained)), counting.total)
            if counting.total is None or self._runs_down(counting.total):
                return
            written = self._with_results(counting.total)
            self._sums[counting.total] = sum_of(written, parts, self._values, counting.extras)
        for index in totals:
            found = self._sums.get(index) or sum_of(
                self._with_results(index), parts, self._values, counting.extras
            )
            if found.misses and not self._runs_down(index):
                self._ask_about(index, found)
            elif found.best and table.where("round_total"):
                counting.total, counting.difference = index, ADJUSTMENT
            elif found.best:
                self._asker.findings.note(
                    tr(
                        "The sheet's total counts only the best evenings. All are stored: set the same under Regulations."
                    )
                )

    def _total_covers(self, parts: dict[int, Figures]) -> bool:
        """All the results, or as a subtotal all those before it."""
        total = self.counting.total
        covered = {part for found in self._sums.values() for part in found.parts}
        missed = [index for index, values in parts.items() if index not in covered and any(values)]
        return total is not None and all(min(parts) < total <= index for index in missed)

    def _with_results(self, index: int) -> Figures:
        """An absentee's total has no rounds to be checked against."""
        is_season = self._table.where("evening_total")
        return [
            total if is_season or row else None
            for total, row in zip(self._values[index], self._played(), strict=True)
        ]

    def _runs_down(self, index: int) -> bool:
        """Whether it is each player's total so far, on a sheet with a row for each of their evenings."""
        so_far, names = dict[str, float](), []
        for line, total, row in zip(
            self._lines, self._values[index], self._played(without=index), strict=True
        ):
            names.append(name := key(self._name(line.cells)))
            so_far[name] = so_far.get(name, 0) + sum(row)
            if total not in (None, so_far[name]):
                return False
        return len(so_far) < len(names)

    def _name(self, cells: Cells) -> str:
        return " ".join(filter(None, (cells[index] for index in self._table.where(*NAMES))))

    def _ask_about(self, index: int, found: Sum) -> None:
        misses = [
            Miss(
                self._lines[row].place,
                self._name(self._lines[row].cells),
                self._values[index][row] or 0,
                right,
            )
            for row, right in found.misses.items()
        ]
        may_stand = index == self.counting.total and not self._table.where("player_total")
        answer = ask_about_totals(
            self._asker, self._table.columns[index].header, misses, len(self._lines), may_stand=may_stand
        )
        if answer not in (None, RESULTS):
            self.counting.difference = CARRIED if answer == CARRIED else ADJUSTMENT

    def check_averages_and_places(self) -> None:
        table, rows = self._table, self._played()
        totals, counts = list(map(sum, rows)), list(map(len, rows))
        bests = [
            [sum(sorted(row, reverse=True)[:best]) for row in rows]
            for best in range(1, max(counts, default=0))
        ]
        written = [[each or 0 for each in self._values[index]] for index in table.where("total")]
        for index in table.where("average"):
            if any(self._values[index]) and not self._is_average(index, [totals, *written], counts):
                self._ask_about_average(index, totals, counts)
        means = [total / max(1, count) for total, count in zip(totals, counts, strict=True)]
        places = [self._values[index] for index in table.where("place")]
        keys = [
            totals,
            means,
            *bests,
            *(values for index, values in self._values.items() if table.roles[index] != "place"),
        ]
        is_ranked = (
            not out_of_order(each, key, self._groups) for each in places for key in keys if len(set(key)) > 1
        )
        if (
            places
            and not any(is_ranked)
            and (rows_off := out_of_order(places[0], [*written, totals][0], self._groups))
        ):
            line = self._lines[rows_off[0]]
            ask_about_places(self._asker, line.place, self._name(line.cells))

    def _is_average(self, index: int, totals: list[list[float]], counts: list[int]) -> bool:
        """Credits may be left out of it, and a column may say how many evenings or booms it is over."""
        columns = self._table.own_totals
        real = [
            [
                each
                for column in columns
                if (each := read_total(line.cells[column])).points and not each.credited
            ]
            for line in self._lines
        ]
        counted = [
            [round(each or 0) for each in values]
            for other, values in self._values.items()
            if 0 < self._sizes[other] < SMALLEST_SHARE
        ]
        ways = [(each, count) for each in totals for count in (counts, *counted)]
        ways += [([sum(each.points or 0 for each in row) for row in real], list(map(len, real)))]
        return any(is_average(self._values[index], *way) for way in ways)

    def _ask_about_average(self, index: int, totals: list[float], counts: list[int]) -> None:
        rows = zip(self._lines, self._values[index], totals, counts, strict=True)
        misses = [
            Miss(line.place, self._name(line.cells), each, total / count)
            for line, each, total, count in rows
            if each and count and abs(each - total / count) > 1
        ]
        if misses:
            ask_about_totals(
                self._asker, self._table.columns[index].header, misses, len(self._lines), may_stand=False
            )
