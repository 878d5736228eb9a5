"""Klaverjassen and Kruisjassen sheets: what the whole sheet shows of its keeper's habits."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise, starmap, takewhile

from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.klaverjas.roem import is_possible_roem
from trickbook.engine.games.klaverjas.scoring import ALL_POINTS, PIT_BONUS
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import as_number, is_as_above, is_dash, mostly
from trickbook.pipelines.readers.deal_scoring import DealResult, Pair, filled_from, score_between, wrong_score
from trickbook.pipelines.readers.reading import Question, Reading
from trickbook.pipelines.readers.sheets.blocks import Block
from trickbook.pipelines.readers.sheets.contract import Contract, Contracts, ScoredLine, attempt
from trickbook.pipelines.readers.sheets.headers import LABELS, SAY_NOTHING
from trickbook.pipelines.readers.sheets.klaverjas_row import (
    NO_TEGENPIT_BONUS,
    Habits,
    WrittenRow,
    read_row,
    score_row,
)
from trickbook.pipelines.readers.sheets.lines import Line, Sheet, not_a_deal
from trickbook.pipelines.readers.vocabulary import NAT

_ROEM = {"roem_a", "roem_b", "roem", "roem_defenders"}


class KlaverjasSheet:
    def __init__(self, sheet: Sheet, rules: Rules, reading: Reading) -> None:
        self._sheet, self.rules, self._reading = sheet, rules, reading
        self._contracts = Contracts(sheet, rules, reading)
        by_makers = sheet.roles & {"points", "points_defenders"}
        self._sides = (None if by_makers else sheet.sides) or ("points_a", "points_b")
        self._restarts: set[int] | None = None
        has_roem = bool(sheet.roles & _ROEM)
        if game_of(rules).has_roem and not has_roem and self._is_running():
            self._take_differences()
        rows = list(self._rows())
        self.habits = Habits(
            rules,
            has_roem=has_roem,
            as_scores=game_of(rules).has_roem and self._holds_scores(rows, has_roem),
            keeps_real_points=any(row.shows_real_nat_points for row in rows),
        )
        self._marks_nat = any(row.nat_side is not None or NAT in dict(row.contract.marks) for row in rows)
        # The roem beside each pit whose 100 might be in it.
        self.pit_cells = [roem for row in rows if (roem := row.pit_roem(self.habits)) is not None]
        self.has_doubtful_tegenpit = any(row.may_hold_unearned_bonus(rules) for row in rows)
        if self.habits.as_scores:
            reading.note(tr("Each team's figure is read as its score, with the roem in it."))

    def score(self, block: Block) -> list[ScoredLine]:
        deals = [attempt(line, partial(self._read, line)) for line in self._played(block.lines)]
        if self._restarts is not None:
            for deal in deals:
                deal.starts_match = id(deal.line) in self._restarts
        if self._sides[0] == "points_a" and self._sheet.roles & {"score_a", "score_b"}:
            self._check_scores([deal for deal in deals if not deal.line.is_total])
        return deals

    def _played(self, lines: list[Line]) -> list[Line]:
        """Among the deals, a lone 0 is a team's points: the other team has all the rest."""
        lines = self._without_formulas(lines)
        last = max(
            (index for index, line in enumerate(lines) if not (line.is_total or _is_void(line))), default=-1
        )
        return [
            line
            for index, line in enumerate(lines)
            if not _is_void(line)
            or (index < last and {as_number(line.get(role)) for role in self._sides} == {0, None})
        ]

    def _without_formulas(self, lines: list[Line]) -> list[Line]:
        """A column that works out "162 less the other" shows 162 for every deal that was not played."""
        rows = [line for line in lines if not line.is_total]
        for role, other in () if self._sheet.grid.from_app else (self._sides, self._sides[::-1]):
            idle = list(takewhile(partial(_is_all_points, role), reversed(rows)))
            is_always_filled = all(line.get(role) for line in rows)
            if len(idle) > 1 and is_always_filled and any(line.get(other) for line in rows):
                for line in reversed(idle):
                    self._reading.note(not_a_deal(line.place, line.written))
                return [line for line in lines if line.is_total or line.place < idle[-1].place]
        return lines

    def _read(self, line: Line) -> tuple[Contract, DealResult]:
        row = read_row(line, self._contracts.read(line), self._sides)
        if row.contract.passed:
            return row.contract, DealResult()
        result, why = score_row(row, self.habits)
        self._reading.explain(line.place, why)
        could_be_nat = 0 in (result.score or ()) and not self._marks_nat and row.contract.maker.team is None
        if result.made and not result.pit and could_be_nat:
            self._reading.note(tr("A deal of 162 to 0 counts as made. If it was nat, write N for the 0."))
        if result.pit and result.made is False and self.rules.options.get("counter_pit") is False:
            self._reading.note(tr(NO_TEGENPIT_BONUS))
        bonus = rulebook(self.rules).nat_bonus
        if result.made is False and 0 < bonus <= max(row.roem):
            self._reading.note(
                tr("The nat bonus is added to the roem as written. Do not write it in the roem too.")
            )
        return row.contract, result

    def _rows(self) -> Iterator[WrittenRow]:
        for line in self._sheet.deals:
            with suppress(TrickbookError):
                yield read_row(line, self._contracts.read(line), self._sides)

    def _holds_scores(self, rows: list[WrittenRow], has_roem: bool) -> bool:
        """Whether the teams' columns have the roem added in, rather than card points."""
        votes: Counter[bool] = Counter()
        for row in rows:
            a, b = row.values
            if a is None or b is None or (has_roem and not sum(row.roem)):
                continue
            extra = a + b - ALL_POINTS
            if extra == 0 or (extra == sum(row.roem) if has_roem else is_possible_roem(extra)):
                votes[extra > 0] += 1
        if has_roem:
            return votes[True] > votes[False]
        return self._sides[0] != "points_a" or self._restarts is not None or 3 * votes[True] > votes[False]

    def _figures(self) -> list[tuple[Line, Pair]]:
        """Each line's two numbers, where a blank means "as above"."""
        figures, last = [], (0, 0)
        for line in self._sheet.deals:
            cells = [line.get(role) for role in self._sides]
            a, b = (
                before if is_as_above(cell) else as_number(cell)
                for cell, before in zip(cells, last, strict=True)
            )
            if a is not None and b is not None:
                figures.append((line, last := (a, b)))
        return figures

    def _is_running(self) -> bool:
        steps = starmap(score_between, pairwise(pair for _, pair in self._figures()))
        return mostly(steps, lambda step: min(step) >= 0 and is_possible_roem(sum(step) - ALL_POINTS))

    def _take_differences(self) -> None:
        self._reading.note(tr("The two columns are read as running totals."))
        self._restarts, last = set(), (0, 0)
        for line, pair in self._figures():
            if sum(pair) < sum(last) / 2 and is_possible_roem(sum(pair) - ALL_POINTS):
                self._restarts.add(id(line))
                last = (0, 0)
            line.cells |= zip(self._sides, map(str, score_between(last, pair)), strict=True)
            last = pair

    def _check_scores(self, deals: list[ScoredLine]) -> None:
        """Score columns beside the points may be for the deal, or running."""
        last = (0, 0)
        for deal in deals:
            figures = [as_number(deal.line.get(role)) for role in ("score_a", "score_b")]
            running = last[0] + deal.score[0], last[1] + deal.score[1]
            fits = all(figures[team] in (None, deal.score[team], running[team]) for team in (0, 1))
            if not (deal.problem or fits):
                written = deal.result._replace(score=filled_from(figures, (0, 0)))
                deal.problem = wrong_score(self.rules, written, deal.score)
            last = filled_from(figures, running)


def _is_void(line: Line) -> bool:
    """A row that was struck through, or that holds only the noughts of formulas."""
    cells = (text for role, text in line.cells.items() if role not in (*LABELS, "deal"))
    return not line.is_total and all(is_dash(text) or as_number(text) == 0 for text in cells)


def _is_all_points(role: str, line: Line) -> bool:
    return line.cells.keys() - SAY_NOTHING == {role} and as_number(line.get(role)) == ALL_POINTS


def settle_pit_bonus(sheets: list[KlaverjasSheet], reading: Reading, *, from_app: bool) -> None:
    """Decide for the whole file whether the pit's 100 is in the roem cells."""
    cells, told = [roem for sheet in sheets for roem in sheet.pit_cells], reading.options.pit_in_roem
    odd = [roem for roem in cells if not is_possible_roem(roem - PIT_BONUS)]
    matters = bool(cells) or any(sheet.has_doubtful_tegenpit for sheet in sheets)
    # An app puts the 100 in by itself, so there one odd cell is a slip and says nothing of the others.
    usual = not odd or (from_app and len(odd) < len(cells))
    inside = usual if told is None else told
    for sheet in sheets:
        sheet.habits.pit_in_roem = inside
    if from_app or not matters or any(roem < PIT_BONUS for roem in cells):
        return
    added = later(
        "The pit's 100 is added to every pit, since a roem of {roem} cannot include it. --pit-in-roem overrules that."
    )
    if told is None:
        reading.note(
            tr(added, roem=odd[0]) if odd else tr("The pit's 100 is taken to be in the roem as written.")
        )
    answers = {
        "yes": tr("Yes: a pit with 120 roem scores 282"),
        "no": tr("No: a pit with 120 roem scores 382"),
    }
    question = Question("pit-in-roem", tr("Does the roem as written include the pit's 100?"), answers)
    reading.answer_to(question, default="yes" if inside else "no")
