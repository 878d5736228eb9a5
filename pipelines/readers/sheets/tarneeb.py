"""Tarneeb sheets: a row a deal, two columns of scores or running totals, or both."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial

from trickbook.engine.errors import IllegalError, TrickbookError
from trickbook.engine.language import tr
from trickbook.engine.rulebook import rulebook
from trickbook.engine.rules import Rules
from trickbook.engine.tarneeb.scoring import KABOOT, KABOOT_BID
from trickbook.pipelines.readers.cells import as_number, is_dash, whole_number
from trickbook.pipelines.readers.log import Reading
from trickbook.pipelines.readers.results import Pair, Result, pair_text, work_out
from trickbook.pipelines.readers.sheets.blocks import Block
from trickbook.pipelines.readers.sheets.contract import Contract, Contracts
from trickbook.pipelines.readers.sheets.lines import CAPTION, Line, Sheet
from trickbook.pipelines.readers.sheets.marks import MADE, NAT
from trickbook.pipelines.readers.sheets.ragged import LONGEST_COLUMN, read_ragged
from trickbook.pipelines.readers.sheets.scored import Scored, attempt, side_roles

_START = (0, 0)


@lru_cache(maxsize=4096)
def _fits(rules: Rules, score: Pair) -> bool:
    with suppress(TrickbookError):
        return bool(work_out(rules, Result(score=score)))
    return False


class TarneebSheet:
    def __init__(self, sheet: Sheet, rules: Rules, reading: Reading) -> None:
        self._sheet, self._rules, self._reading = sheet, rules, reading
        self._contracts = Contracts(sheet, rules, reading)
        self._sides = side_roles(sheet.roles) or ("score_a", "score_b")
        self._fits, self._target = partial(_fits, rules), int(rulebook(rules).target)
        self._running = not sheet.table.from_app and self._is_running()

    def score(self, block: Block) -> list[Scored]:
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
        a, b = (as_number(line.get(role)) for role in self._sides)
        return before[0] if a is None else a, before[1] if b is None else b

    def _is_running(self) -> bool:
        lines = [line for line in self._sheet.lines if not line.is_sum and any(map(line.get, self._sides))]
        by_deal, running, before = sum(self._fits(self._totals(line, _START)) for line in lines), 0, _START
        for line in lines:
            running += self._fits(_change(before, before := self._totals(line, before)))
        return bool(lines) and (running >= by_deal or 2 * by_deal <= len(lines))

    def _matches(self, lines: list[Line]) -> Iterator[list[Line]]:
        start, before = 0, _START
        for index, line in enumerate(lines):
            if line.is_sum:
                continue
            if index > start and self._starts_afresh(line, before):
                yield lines[start:index]
                start, before = index, _START
            before = self._totals(line, before)
        yield lines[start:]

    def _starts_afresh(self, line: Line, before: Pair) -> bool:
        fresh, change = self._totals(line, _START), _change(before, self._totals(line, before))
        won = max(before) >= self._target
        if won and line.after == CAPTION and max(map(abs, fresh)) <= KABOOT:
            return True
        if self._fits(change) or change == _START:
            return False
        if won and line.after:
            return max(map(abs, fresh)) <= KABOOT_BID and (self._fits(fresh) or min(change) < -KABOOT)
        return self._fits(fresh) and (line.after == CAPTION or (won and max(before) - max(fresh) > KABOOT))

    def _aligned(self, lines: list[Line]) -> list[Scored]:
        deals, before = [], _START
        for line in lines:
            if line.is_sum:
                deals.append(Scored(line))
                continue
            written = tuple(as_number(line.get(role)) for role in self._sides)
            if (
                written == before
                and not line.cells.keys() & {"maker", "bid"}
                and (before == _START or line is lines[-1])
            ):
                continue  # the opening noughts, or the final totals once more
            deals.append(attempt(line, partial(self._read, line, before)))
            before = self._totals(line, before)
        return deals

    def _read(self, line: Line, before: Pair | None) -> tuple[Contract, Result]:
        contract, marks = (contract := self._contracts.read(line)), dict(contract.marks)
        for role in self._sides:
            if line.get(role) and not is_dash(line.get(role)):
                whole_number(line.get(role))
        written = any(map(line.get, self._sides))
        score = _change(before or _START, self._totals(line, before or _START)) if written else None
        made = False if NAT in marks else True if MADE in marks else None
        known = Result(contract.maker.team, contract.bid, contract.tricks, made=made)
        if (
            known == Result()
            and contract.trump is None
            and (score == _START or (not score and _is_dashed(line)))
        ):
            return contract._replace(passed=True), Result()
        if contract.passed and not score:
            return contract, Result()
        if self._sheet.table.from_app and not self._reading.on_trial:
            return contract, self._rescored(line, known, score)
        return contract, work_out(self._rules, known._replace(score=score))

    def _rescored(self, line: Line, known: Result, score: Pair | None) -> Result:
        result = work_out(self._rules, known)
        if score and result.score and score != result.score:
            self._reading.note(
                tr(
                    "{place}: the app scored {written}, but the rules give {right}, which is used.",
                    place=line.place,
                    written=pair_text(score),
                    right=pair_text(result.score),
                )
            )
        return result

    def _ragged(self, lines: list[Line], aligned: list[Scored]) -> list[Scored]:
        """The ragged reading, if the sheet can be one and it explains more than `aligned` does."""
        rows = [deal.line for deal in aligned if not deal.line.is_sum]
        changes = [_column_changes([line.get(role) for line in rows]) for role in self._sides]
        if (
            changes[0] is None
            or changes[1] is None
            or self._sheet.roles & {"maker", "bid", "trump", "tricks"}
        ):
            return aligned
        if any(line.problem for line in rows):
            return aligned
        steps, is_sure = read_ragged((changes[0], changes[1]), self._fits, self._target)
        if sum(not step.fits for step in steps) >= sum(bool(deal.problem) for deal in aligned):
            return aligned
        self._reading.note(tr("The sheet is ragged: a column grows only when that team's total changes."))
        if not is_sure:
            self._reading.note(
                tr(
                    "It has several readings. The counts and the result are sure; the rest stays out of the charts."
                )
            )
        deals = []
        for step in steps:
            line = rows[max(position for position in step.positions if position is not None)]
            deals.append(attempt(line, partial(self._from_score, step.score, step.fits)))
            deals[-1].uncertain = not is_sure
        return deals + [Scored(line) for line in lines if line.is_sum and line.place > rows[-1].place]

    def _from_score(self, score: Pair, fits: bool) -> tuple[Contract, Result]:
        if not fits:
            raise IllegalError(
                tr(
                    "a total changes by {change}, which fits no deal. Check it and the one above.",
                    change=sum(score),
                )
            )
        return Contract(), work_out(self._rules, Result(score=score))


def _change(before: Pair, after: Pair) -> Pair:
    return after[0] - before[0], after[1] - before[1]


def _is_dashed(line: Line) -> bool:
    return any(is_dash(line.get(role)) for role in ("maker", "bid"))


def _column_changes(cells: list[str]) -> list[int] | None:
    """None unless the column is an unbroken run of totals, each unlike the last."""
    while cells and (not cells[-1] or is_dash(cells[-1])):
        cells.pop()
    totals = [total for total in map(as_number, cells) if total is not None]
    changes = [after - before for before, after in zip([0, *totals], totals, strict=False)]
    return changes if len(totals) == len(cells) <= LONGEST_COLUMN and 0 not in changes else None
