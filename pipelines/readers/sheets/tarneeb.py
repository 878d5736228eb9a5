"""Tarneeb sheets: a row a deal, two columns of scores or running totals, or both."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise, starmap, takewhile
from operator import eq

from trickbook.engine.errors import IllegalError, TrickbookError
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.games.tarneeb.scoring import KABOOT, KABOOT_BID
from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import as_number, is_as_above, is_dash, whole_number
from trickbook.pipelines.readers.deal_scoring import (
    DealResult,
    Pair,
    filled_from,
    pair_text,
    score_between,
    work_out,
)
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.sheets.blocks import Block
from trickbook.pipelines.readers.sheets.contract import Contract, Contracts, ScoredLine, attempt
from trickbook.pipelines.readers.sheets.lines import CAPTION, Line, Sheet
from trickbook.pipelines.readers.sheets.marks import check_scorable
from trickbook.pipelines.readers.sheets.ragged import LONGEST_COLUMN, Step, read_ragged
from trickbook.pipelines.readers.sheets.total_rows import is_score, is_score_somehow
from trickbook.pipelines.readers.vocabulary import MADE, NAT

_START = (0, 0)
_LOOKAHEAD = 4
_OF_THE_CALLS = {"maker", "bid", "remarks"}  # the roles in which a sheet says that all passed


class TarneebSheet:
    def __init__(self, sheet: Sheet, rules: Rules, reading: Reading) -> None:
        self._sheet, self.rules, self._reading = sheet, rules, reading
        self._contracts = Contracts(sheet, rules, reading)
        self._sides = sheet.sides or ("score_a", "score_b")
        self._fits, self._target = partial(is_score, rules), int(rulebook(rules).target)
        self._running = not sheet.grid.from_app and self._is_running()

    def score(self, block: Block) -> list[ScoredLine]:
        if not self._running:
            return [attempt(line, partial(self._read, line, None)) for line in block.lines]
        deals = []
        for lines in self._matches(block.lines):
            match = self._aligned(lines)
            if any(deal.problem for deal in match):
                match = self._ragged(lines, match)
            for index, deal in enumerate(match):
                deal.starts_match = index == 0
            deals += match
        return deals

    def _totals(self, line: Line, before: Pair) -> Pair:
        """A dash or a blank is "unchanged". So is what cannot be read, once its row has been refused."""
        return filled_from((as_number(line.get(role)) for role in self._sides), before)

    def _running_totals(self, lines: Iterable[Line], start: Pair = _START) -> list[Pair]:
        """`start`, and the totals after each line."""
        return list(accumulate(lines, lambda last, line: self._totals(line, last), initial=start))

    def _is_running(self) -> bool:
        lines = [line for line in self._sheet.deals if any(map(line.get, self._sides))]
        if not lines:
            return False
        is_running, why = self._reading_that_fits(lines)
        self._reading.explain(self._sheet.grid.name, why)
        return self._asked_if_running(lines) if is_running is None else is_running

    def _reading_that_fits(self, lines: list[Line]) -> tuple[bool | None, str]:
        """Whether the figures are running totals, or None if they fit both ways. With the reason."""
        figures = [self._totals(line, _START) for line in lines]
        changes = list(starmap(score_between, pairwise(self._running_totals(lines))))
        scores = list(map(self._by_tricks, lines))
        if votes := sum(map(eq, scores, changes)) - sum(map(eq, scores, figures)):
            return votes > 0, later("The bids and tricks show whether the scores are running totals.")
        running, by_deal = sum(map(self._fits, changes)), sum(map(self._fits, figures))
        is_better = running > by_deal or 2 * by_deal <= len(lines)
        if is_better or (running < by_deal and self._ragged_length(lines) == len(lines)):
            return True, later("The figures fit better as running totals than as each deal's score.")
        # A running total seldom comes back to exactly nought.
        noughts = sum(
            bool(before[team]) and as_number(line.get(role)) == 0
            for before, line in zip(figures, lines[1:], strict=False)
            for team, role in enumerate(self._sides)
        )
        is_mapped = self._sheet.mapped and self._sides[0] == "score_a"
        if running < by_deal or (len(lines) > 1 and (is_mapped or noughts > 1)):
            return False, later("The figures fit better as each deal's score than as running totals.")
        return None, later("The figures fit as running totals, and also as each deal's score.")

    def _asked_if_running(self, lines: list[Line]) -> bool:
        """Unless both readings give the same, or a total row shows which is meant."""
        last = self._running_totals(lines)[-1]
        a, b = (sum(self._totals(line, _START)[team] for line in lines) for team in (0, 1))
        written = [self._totals(line, _START) for line in self._sheet.lines if line.is_total]
        if last in (*written, (a, b)) or (a, b) in written:
            return last in (*written, (a, b))
        answers = {
            "running": tr("Running totals, which end at {score}", score=pair_text(last)),
            "by-deal": tr("Each deal's score, which adds up to {score}", score=pair_text((a, b))),
        }
        text = tr("The two columns can be read in two ways. What do they hold?")
        return self._reading.ask("running", text, answers) != "by-deal"

    def _by_tricks(self, line: Line) -> Pair | None:
        """The score that follows from the line's bid and tricks, if it has them."""
        with suppress(TrickbookError):
            if line.get("bid") and (contract := self._contracts.read(line)).tricks:
                known = DealResult(contract.maker.team, contract.bid, contract.tricks)
                return work_out(self.rules, known).score
        return None

    def _fitting(self, lines: list[Line], before: Pair) -> int:
        """How many of the lines are deals, as running totals from `before`."""
        totals = self._running_totals((line for line in lines if not line.is_total), before)
        return sum(self._fits(score_between(*pair)) for pair in pairwise(totals))

    def _matches(self, lines: list[Line]) -> Iterator[list[Line]]:
        start, before, ragged_end = 0, _START, 0
        for index, line in enumerate(lines):
            if line.is_total:
                continue
            if index > max(start, ragged_end - 1) and self._starts_afresh(
                lines[index : index + _LOOKAHEAD], before
            ):
                # The tail of a ragged sheet's longer column can look like the start of another match.
                ragged_end = (
                    0 if line.after else start + self._ragged_length(lines[start : start + LONGEST_COLUMN])
                )
                if index >= ragged_end:
                    yield lines[start:index]
                    start, before = index, _START
            before = self._totals(line, before)
        yield lines[start:]

    def _ragged_length(self, lines: list[Line]) -> int:
        """How many lines from the top make a legal ragged sheet: up to a gap, or a column that starts again."""
        rows: list[Line] = []
        for line in takewhile(lambda line: not line.is_total, lines):
            if rows and (line.after or not self._filled(line) <= self._filled(rows[-1])):
                break
            rows.append(line)
        a, b = (_unbroken_column(rows, role) for role in self._sides)
        if a is None or b is None:
            return 0
        steps, _ = self._unravel(a, b)
        return len(rows) if all(step.fits for step in steps) else 0

    def _filled(self, line: Line) -> set[str]:
        return {role for role in self._sides if not is_as_above(line.get(role))}

    def _unravel(self, *columns: list[tuple[Line, int]]) -> tuple[list[Step], bool]:
        return read_ragged([[change for _, change in column] for column in columns], self._fits, self._target)

    def _starts_afresh(self, lines: list[Line], before: Pair) -> bool:
        """Whether the first of these lines counts from nought again."""
        line, won = lines[0], max(before) >= self._target
        fresh = self._totals(line, _START)
        fall = max(before) - max(fresh)
        if not (won or line.after) or max(map(abs, fresh)) > KABOOT_BID:
            return False
        if won and line.after >= CAPTION and max(map(abs, fresh)) <= KABOOT:
            return True
        if line.after and won and min(score_between(before, self._totals(line, before))) < -KABOOT:
            return True
        if not (self._fits(fresh) or fresh == _START) or not (line.after or fall > KABOOT):
            return False
        afresh, going_on = self._fitting(lines, _START), self._fitting(lines, before)
        if won and line.after:
            return afresh >= going_on
        # A mere blank row in an unfinished match must not make a slip into a new one.
        return afresh > going_on and (won or line.after >= CAPTION or afresh == len(lines) > 1)

    def _aligned(self, lines: list[Line]) -> list[ScoredLine]:
        deals, before = [], _START
        for line in lines:
            if line.is_total:
                deals.append(ScoredLine(line))
                continue
            written = tuple(as_number(line.get(role)) for role in self._sides)
            has_contract = line.cells.keys() & {"maker", "bid"}
            if written == before and not has_contract and (before == _START or line is lines[-1]):
                continue  # the opening noughts, or the final totals once more
            deals.append(attempt(line, partial(self._read, line, before)))
            before = self._totals(line, before)
        while deals and deals[-1].contract.passed and _OF_THE_CALLS.isdisjoint(deals[-1].line.cells):
            deals.pop()  # rows that were struck through after the last deal
        return deals

    def _read(self, line: Line, before: Pair | None) -> tuple[Contract, DealResult]:
        contract = self._contracts.read(line)
        marks = dict(contract.marks)
        check_scorable(marks, self.rules)
        score = self._written_score(line, before)
        made = False if NAT in marks else True if MADE in marks else None
        known = DealResult(contract.maker.team, contract.bid, contract.tricks, made=made)
        stands_still = score == _START or (not score and _is_dashed(line))
        if known == DealResult() and contract.trump is None and stands_still:
            # Running totals that stand still may be a deal that all passed, but seldom are.
            self._reading.findings.unlikely_deals += bool(
                before and self._filled(line) and not contract.passed
            )
            return contract._replace(passed=True), DealResult()
        if contract.passed and not score:
            return contract, DealResult()
        if self._sheet.grid.from_app and not self._reading.on_trial:
            return contract, self._rescored(line, known, score)
        if before and score and not is_score_somehow(self.rules, score):
            raise _no_such_change(pair_text(score))
        return contract, work_out(self.rules, known._replace(score=score))

    def _written_score(self, line: Line, before: Pair | None) -> Pair | None:
        for role in self._sides:
            if line.filled(role) and not (before and is_as_above(line.get(role))):
                whole_number(line.get(role))
        start = before or _START
        return score_between(start, self._totals(line, start)) if any(map(line.get, self._sides)) else None

    def _rescored(self, line: Line, known: DealResult, score: Pair | None) -> DealResult:
        result = work_out(self.rules, known)
        if score and result.score and score != result.score:
            says = later("{place}: the app scored {written}, but the rules give {right}, which is used.")
            self._reading.note(
                tr(says, place=line.place, written=pair_text(score), right=pair_text(result.score))
            )
        return result

    def _ragged(self, lines: list[Line], aligned: list[ScoredLine]) -> list[ScoredLine]:
        """The ragged reading, if the sheet can be one and it explains more than `aligned` does."""
        rows = [deal.line for deal in aligned if not deal.line.is_total]
        a, b = (_unbroken_column(rows, role) for role in self._sides)
        if a is None or b is None or self._sheet.roles & {"maker", "bid", "trump", "tricks"}:
            return aligned
        unread = [deal for deal in aligned if deal.problem and _is_unreadable(deal.line, self._sides)]
        steps, is_sure = self._unravel(a, b)
        misfits = sum(not step.fits for step in steps) + len(unread)
        if misfits >= sum(bool(deal.problem) for deal in aligned):
            return aligned
        self._reading.note(tr("The sheet is ragged: a column grows only when that team's total changes."))
        if misfits:
            self._reading.note(
                tr(
                    "Some of its totals fit no deal. Until they are mended, neither the counts nor the result are sure."
                )
            )
        elif not is_sure:
            self._reading.note(
                tr(
                    "It has several readings. The counts and the result are sure; the rest stays out of the charts."
                )
            )
        totals = [ScoredLine(line) for line in lines if line.is_total and line.place > rows[-1].place]
        return [self._of_step(step, (a, b), is_sure and not misfits) for step in steps] + unread + totals

    def _of_step(self, step: Step, columns: Sequence[list[tuple[Line, int]]], is_sure: bool) -> ScoredLine:
        cells = (column[at] for column, at in zip(columns, step.positions, strict=True) if at is not None)
        line = max((line for line, _ in cells), key=lambda line: line.place)
        deal = attempt(line, partial(self._from_score, step.score, step.fits))
        deal.uncertain = not is_sure
        return deal

    def _from_score(self, score: Pair, fits: bool) -> tuple[Contract, DealResult]:
        if not fits:
            raise _no_such_change(sum(score))
        return Contract(), work_out(self.rules, DealResult(score=score))


def _no_such_change(change: object) -> IllegalError:
    return IllegalError(
        tr("a total changes by {change}, which fits no deal. Check it and the one above.", change=change)
    )


def _is_dashed(line: Line) -> bool:
    return any(is_dash(line.get(role)) for role in ("maker", "bid"))


def _is_unreadable(line: Line, roles: Sequence[str]) -> bool:
    cells = [line.get(role) for role in roles]
    return bool(line.problem) or any(not is_as_above(cell) and as_number(cell) is None for cell in cells)


def _unbroken_column(rows: list[Line], role: str) -> list[tuple[Line, int]] | None:
    """Each total's change from the last. None if the column has a gap or a repeat, which no ragged one has."""
    column: list[tuple[Line, int]] = []
    before, ended = 0, False
    for line in rows:
        if _is_unreadable(line, [role]):
            continue
        total = as_number(line.get(role))
        if total is None:
            ended = True
        elif ended or total == before or len(column) == LONGEST_COLUMN:
            return None
        else:
            column.append((line, total - before))
            before = total
    return column
