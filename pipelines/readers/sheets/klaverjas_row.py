"""One row of a Klaverjassen sheet: from its points, roem and marks to a result."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from trickbook.engine.errors import AmbiguousError, IllegalError, UnreadableError
from trickbook.engine.games.klaverjas.scoring import ALL_POINTS, PIT_BONUS
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.deal_scoring import (
    MISFIT,
    DealResult,
    Pair,
    all_points,
    both_sides,
    by_team,
    with_doubling,
    work_out,
)
from trickbook.pipelines.readers.sheets.contract import Contract
from trickbook.pipelines.readers.sheets.lines import Line
from trickbook.pipelines.readers.sheets.marks import (
    Figure,
    check_scorable,
    doubling_factor,
    read_figure,
    read_roem,
    same_marks,
    split_roem,
)
from trickbook.pipelines.readers.vocabulary import DOUBLED, MADE, NAT, PIT, REVOKE, TEGENPIT

NO_TEGENPIT_BONUS = later("A tegenpit scores no 100 under these rules. If yours does, set counter_pit=true.")
_WITH_PIT = ALL_POINTS + PIT_BONUS

_Values: TypeAlias = tuple[int | None, int | None]
_Marks: TypeAlias = dict[str, int | None]  # each with the team that it is for, if the row says


@dataclass
class Habits:
    """How a sheet's keeper writes things down."""

    rules: Rules
    has_roem: bool
    as_scores: bool  # the teams' columns have the roem added in
    keeps_real_points: bool  # of makers who went nat
    pit_in_roem: bool = True


@dataclass(frozen=True)
class WrittenRow:
    contract: Contract
    values: _Values
    roem: Pair
    marks: _Marks
    sweeper: int | None  # the team that took every trick
    line: Line

    @property
    def factor(self) -> int | None:
        if DOUBLED not in self.marks:
            return None
        return doubling_factor(self.line.headers, self.line.written, self.line.get(DOUBLED))

    @property
    def nat_side(self) -> int | None:
        return self.marks.get(NAT)

    @property
    def shows_real_nat_points(self) -> bool:
        team, points = self.contract.maker.team, both_sides(self.values, ALL_POINTS)
        if not points or min(points) <= 0:
            return False
        return NAT in self.marks or (
            team is not None and points[team] + self.roem[team] <= points[1 - team] + self.roem[1 - team]
        )

    @property
    def is_tegenpit(self) -> bool:
        beaten = self.sweeper is not None and self.contract.maker.team == 1 - self.sweeper
        return beaten or TEGENPIT in self.marks or (self.sweeper is not None and NAT in self.marks)

    def may_hold_unearned_bonus(self, rules: Rules) -> bool:
        """Whether this is a tegenpit with 100 or more roem, under rules that give it no 100."""
        if self.sweeper is None or not self.is_tegenpit or rules.options.get("counter_pit") is not False:
            return False
        return max(self.roem[self.sweeper], (self.values[self.sweeper] or 0) - ALL_POINTS) >= PIT_BONUS

    def pit_roem(self, habits: Habits) -> int | None:
        """The roem as written beside a pit, if the pit's 100 could be part of it."""
        if self.sweeper is None or not game_of(habits.rules).has_roem:
            return None
        if self.is_tegenpit and not habits.rules.options["counter_pit"]:
            return None
        points = self.values[self.sweeper] or ALL_POINTS
        if not habits.has_roem:
            return points - ALL_POINTS
        roem = self.roem[self.sweeper]
        return roem if points - roem * habits.as_scores != _WITH_PIT else None


def read_row(line: Line, contract: Contract, sides: tuple[str, str]) -> WrittenRow:
    texts = [[line.get(role) for role in roles] for roles in (sides, ("roem_a", "roem_b"))]
    for kind, pair in zip(("points", "roem"), texts, strict=True):
        own, other = line.get(kind), line.get(f"{kind}_defenders")
        if own or other:
            if contract.maker.team is None:
                raise UnreadableError(tr("the row does not say who took the contract."))
            pair[:] = (other, own) if contract.maker.team else (own, other)
    roem_cells = [split_roem(text) for text in texts[1]]
    a, b = (_marked(read_figure(text), mark) for text, (_, mark) in zip(texts[0], roem_cells, strict=True))
    marks = dict(contract.marks)
    for team, figure in enumerate((a, b)):
        if figure.mark and (a.mark == b.mark or (figure.mark == NAT and marks.get(NAT) == 1 - team)):
            raise same_marks()
        marks |= {figure.mark: team} if figure.mark else {}
    in_cell = next((team for team, figure in enumerate((a, b)) if figure.mark in (PIT, TEGENPIT)), None)
    roem = read_roem(roem_cells[0][0]), read_roem(roem_cells[1][0])
    values = a.value, b.value
    return WrittenRow(contract, values, roem, marks, _sweeper(contract, values, marks, in_cell), line)


def _marked(figure: Figure, mark: str | None) -> Figure:
    """A mark in a team's roem cell counts as one in its points cell."""
    if mark and figure.mark not in (None, mark):
        raise IllegalError(tr(MISFIT))
    return figure._replace(mark=mark) if mark else figure


def _sweeper(contract: Contract, values: _Values, marks: _Marks, in_cell: int | None) -> int | None:
    if contract.tricks and 0 in contract.tricks:
        return contract.tricks.index(0) ^ 1
    if PIT not in marks and TEGENPIT not in marks:
        return None
    if values[0] and values[1]:
        raise IllegalError(tr("a pit is marked, but both teams have points."))
    if values[0] or values[1]:
        return 0 if values[0] else 1
    if in_cell is not None:
        return in_cell
    if values.count(0) == 1:
        return values.index(0) ^ 1
    named, maker = marks.get(PIT, marks.get(TEGENPIT)), contract.maker.team
    if named is None and maker is None:
        raise AmbiguousError(tr("a pit is marked, but not whose. Write 162 for the team that took it."))
    return named if named is not None else (maker or 0) ^ (TEGENPIT in marks or NAT in marks)


def score_row(row: WrittenRow, habits: Habits) -> tuple[DealResult, str]:
    """With the reason, if the deal is not an ordinary one."""
    rules = habits.rules
    check_scorable(row.marks, rules)
    known, why = _what_it_says(row, habits)
    result = work_out(rules, known, habits.has_roem or habits.as_scores or not game_of(rules).has_roem)
    return with_doubling(rules, result, row.factor) if row.factor and not result.doubled else result, why


def _what_it_says(row: WrittenRow, habits: Habits) -> tuple[DealResult, str]:
    contract, total = row.contract, sum(filter(None, row.values))
    known = DealResult(contract.maker.team, contract.bid, contract.tricks, made=MADE in row.marks or None)
    if row.factor and total >= row.factor * ALL_POINTS and total % 2 == 0:
        why = later("It was doubled, and its figures are the doubled score.")
        return _doubled_score(row, known, row.factor, habits), why
    if not game_of(habits.rules).has_roem:
        return _points_alone(row, known, all_points(habits.rules)), ""
    if REVOKE in row.marks:
        return _revoke(row, known, habits), later("It is marked as a revoke.")
    if row.sweeper is not None:
        return _pit(row, known, row.sweeper, habits), later("One team took every trick.")
    if (team := _nat_without_points(row, habits)) is not None:
        why = later("The makers went nat, and their points were not written down.")
        return _nat(row, known, team, habits), why
    return _played_out(row, known, habits), ""


def _doubled_score(row: WrittenRow, known: DealResult, factor: int, habits: Habits) -> DealResult:
    a, b = (value or 0 for value in row.values)
    if habits.has_roem and not habits.as_scores:
        # The roem stands beside the score, and goes to a team that has it all.
        roem_a, roem_b = row.roem if a and b else by_team(int(not a), sum(row.roem), 0)
        times = factor if habits.rules.options["kraken"] == "all" and a + b == factor * ALL_POINTS else 1
        a, b = a + roem_a * times, b + roem_b * times
    known = known._replace(score=(a, b), doubled=factor, pit=row.sweeper is not None)
    return _with_maker(known, row.nat_side)._replace(made=False) if NAT in row.marks else known


def _points_alone(row: WrittenRow, known: DealResult, total: int) -> DealResult:
    if NAT in row.marks or REVOKE in row.marks:
        raise IllegalError(tr(MISFIT))
    points = both_sides(row.values, total) if row.sweeper is None else by_team(row.sweeper, total, 0)
    return known._replace(points=points, pit=row.sweeper is not None, roem_total=sum(row.roem) or None)


def _revoke(row: WrittenRow, known: DealResult, habits: Habits) -> DealResult:
    team, options = row.marks[REVOKE], habits.rules.options
    if team is None:
        empty = [side for side in (0, 1) if not row.values[side]]
        if len(empty) != 1:
            raise AmbiguousError(tr("a revoke is marked, but not whose. Write V in that team's points cell."))
        team = empty[0]
    known, score = known._replace(revoke_team=team, tricks=None), row.values[1 - team]
    if habits.has_roem:
        is_own = options["revoke_roem"] == "own"
        return known._replace(roem=row.roem) if is_own else known._replace(roem_total=sum(row.roem))
    if habits.as_scores and score and options["revoke"] == "forfeit":
        return known._replace(score=by_team(team, 0, score))
    return known


def _pit(row: WrittenRow, known: DealResult, sweeper: int, habits: Habits) -> DealResult:
    points, roem = row.values[sweeper] or ALL_POINTS, row.roem[sweeper]
    if not habits.has_roem and points > ALL_POINTS:
        points, roem = ALL_POINTS, points - ALL_POINTS
    elif habits.as_scores and points > ALL_POINTS:
        points -= roem
    if points not in (ALL_POINTS, _WITH_PIT) or row.values[1 - sweeper] or row.roem[1 - sweeper]:
        raise IllegalError(tr("a pit is marked, but one team does not have all the points and all the roem."))
    if habits.pit_in_roem and row.pit_roem(habits) is not None:
        if roem < PIT_BONUS:
            raise IllegalError(tr("the pit's 100 should be in the roem, but that is only {roem}.", roem=roem))
        roem -= PIT_BONUS
    if habits.pit_in_roem and row.may_hold_unearned_bonus(habits.rules):
        raise IllegalError(tr(NO_TEGENPIT_BONUS))
    maker = sweeper ^ row.is_tegenpit
    return _with_maker(known, maker)._replace(
        made=not row.is_tegenpit,
        pit=True,
        points=by_team(sweeper, ALL_POINTS, 0),
        roem=by_team(sweeper, roem, 0) if habits.has_roem or habits.as_scores else None,
    )


def _nat_without_points(row: WrittenRow, habits: Habits) -> int | None:
    """The makers, if they went nat and the row has their score in place of their points."""
    a, b = row.values
    if not a and not b and NAT in row.marks:
        return row.contract.maker.team if row.nat_side is None else row.nat_side
    empty = 0 if not a else 1
    full = row.values[1 - empty] or (ALL_POINTS if row.values[empty] == 0 and None in row.values else 0)
    if row.values[empty] or full < ALL_POINTS:
        return None
    if NAT in row.marks:
        is_real = habits.keeps_real_points and row.values[empty] == 0
        return None if is_real else empty if row.nat_side is None else row.nat_side
    return empty if _nought_is_nat(row, empty, full, habits) else None


def _nought_is_nat(row: WrittenRow, team: int, other_has: int, habits: Habits) -> bool:
    if row.contract.maker.team is not None:
        return row.contract.maker.team == team and not habits.keeps_real_points and not habits.rules.has_bids
    return (habits.as_scores or not habits.has_roem) and other_has - sum(row.roem) < _WITH_PIT


def _nat(row: WrittenRow, known: DealResult, team: int, habits: Habits) -> DealResult:
    known = _with_maker(known, team)._replace(made=False, pit=False)
    if row.values[team]:
        raise IllegalError(tr("the contract is marked as failed, but the figures say that it was made."))
    if habits.has_roem:
        # Roem that still stands on the makers' side shows that none was moved across.
        known = known._replace(roem_total=sum(row.roem), roem=row.roem if row.roem[team] else None)
    written = row.values[1 - team] or ALL_POINTS
    is_a_score = written > ALL_POINTS or (habits.as_scores and not habits.has_roem)
    return known._replace(score=by_team(team, 0, written)) if is_a_score else known


def _played_out(row: WrittenRow, known: DealResult, habits: Habits) -> DealResult:
    a, b = row.values
    if a is None and b is None:
        raise UnreadableError(tr("the row has no points."))
    known = known._replace(roem=row.roem if habits.has_roem else None)
    if NAT in row.marks:
        known = _with_maker(known, row.nat_side)._replace(made=False)
    if max(a or 0, b or 0) >= _WITH_PIT and not (a and b):
        if habits.has_roem and not habits.as_scores:
            return _pit(replace(row, sweeper=int(not a)), known, int(not a), habits)
        return known._replace(score=(a or 0, b or 0))
    if habits.as_scores and a is not None and b is not None:
        return _with_likely_maker(known._replace(score=(a, b), pit=False), (a, b), habits.rules)
    points = both_sides(row.values, ALL_POINTS) or (0, 0)
    known = known._replace(points=points, pit=False)
    if sum(points) != ALL_POINTS or min(points) < 0:
        return known
    return _with_likely_maker(known, (points[0] + row.roem[0], points[1] + row.roem[1]), habits.rules)


def _with_likely_maker(known: DealResult, totals: Pair, rules: Rules) -> DealResult:
    """Where the row does not say who went: the team with more, or with less if it is marked nat."""
    if known.maker_team is not None:
        is_open = rules.has_bids and known.made is None and not (known.bid and known.tricks)
        return known._replace(made=True) if is_open else known
    made = known.made is not False
    if rules.has_bids:
        return known._replace(made=made)
    if totals[0] == totals[1]:
        raise AmbiguousError(tr("the teams are level, so the makers went nat. Write N on their side."))
    return known._replace(maker_team=int((totals[1] > totals[0]) == made), made=made)


def _with_maker(known: DealResult, team: int | None) -> DealResult:
    if team is None:
        return known
    if known.maker_team not in (None, team):
        raise IllegalError(tr("the mark is on the side of the team that did not take the contract."))
    return known._replace(maker_team=team)
