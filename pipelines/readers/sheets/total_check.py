"""Total and subtotal rows: never deals, but a check on the deals above them."""

from collections import Counter
from contextlib import suppress
from typing import TypeAlias

from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.klaverjas.scoring import ALL_POINTS
from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import as_number
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.sheets.blocks import number_of
from trickbook.pipelines.readers.sheets.contract import ScoredLine
from trickbook.pipelines.readers.sheets.headers import LABELS
from trickbook.pipelines.readers.sheets.lines import Line
from trickbook.pipelines.readers.sheets.marks import read_roem, split_roem

_FIGURES = [f"{kind}_{team}" for kind in ("points", "roem", "score", "total") for team in "ab"]
_WAYS = ("written", "score", "score less roem", "points")
_DEALS, _BAD = ("", "deals"), ("", "bad")

_Sums: TypeAlias = Counter[tuple[str, str]]  # by team or role, and way of counting


class TotalCheck:
    """What the columns add up to since the last total, since the match began, and on the whole sheet."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._block: _Sums = Counter()
        self._match, self._sheet = self._block.copy(), self._block.copy()
        self._closed = self._block.copy()  # the last block, since a second total may follow the first
        self._checks: list[bool] = []  # whether each total of the scores agrees with the deals

    @property
    def proves_the_scores(self) -> bool:
        return bool(self._checks) and all(self._checks)

    def start_match(self) -> None:
        self._block, self._match = Counter(), Counter()

    def is_unlabelled_total(self, deal: ScoredLine) -> bool:
        figures = _figures(deal.line)
        if (
            number_of(deal.line)
            or deal.starts_match is not None
            or len(figures) < (1 if deal.problem and len(deal.line.cells.keys() - LABELS) == 1 else 2)
            or deal.line.get("maker")
        ):
            return False
        if any(deal.line.filled(role) and role not in figures for role in _FIGURES):
            return False  # a mark or a slip of the pen, which a total does not have
        could_be_a_deal = not deal.problem and sum(deal.score) < 2 * ALL_POINTS
        return not could_be_a_deal and any(
            span[_DEALS] > 1 and _agree(figures, [span]) for span in self._spans
        )

    def add(self, deal: ScoredLine) -> None:
        amounts = {_DEALS: 1, _BAD: int(bool(deal.problem))}
        for team, letter in enumerate("ab"):
            roem = 0
            with suppress(TrickbookError):
                roem = read_roem(split_roem(deal.line.get(f"roem_{letter}"))[0])
            points = deal.result.points[team] if deal.result.points else min(deal.score[team], ALL_POINTS)
            amounts[letter, "score"], amounts[letter, "points"] = deal.score[team], points
            amounts[letter, "score less roem"] = deal.score[team] - roem
            amounts[f"roem_{letter}", "written"] = roem
        amounts |= {(role, "written"): figure for role, figure in _figures(deal.line).items()}
        for span in (self._block, self._match, self._sheet):
            span.update(amounts)
        beside = {
            role: each for role, each in _figures(deal.line).items() if role.startswith(("score", "total"))
        }
        if beside and deal.line.cells.keys() & {"points_a", "points_b", "points", "tricks", "tricks_a"}:
            self._check(deal.line, beside, [Counter(amounts), *self._spans], ("score",))

    def compare(self, line: Line) -> None:
        self._check(line, _figures(line), self._spans, _WAYS)
        if self._block:
            self._closed, self._block = self._block, Counter()

    def _check(self, line: Line, figures: dict[str, int], spans: list[_Sums], ways: tuple[str, ...]) -> None:
        """Once a running total has slipped, all that follow it are out too."""
        if len(figures) > 1 and _agree(figures, spans, ("score",)):
            self._checks.append(True)
            return
        is_news = not self._match[_BAD] and (line.is_total or all(self._checks))
        if is_news and not _agree(figures, spans, ways):
            self._checks.append(False)
            says = later("{place}: the totals differ from those of the deals above, which score {a} and {b}.")
            a, b = (self._match[team, "score"] for team in "ab")
            self._reading.note(tr(says, place=line.place, a=a, b=b))

    @property
    def _spans(self) -> list[_Sums]:
        return [self._block or self._closed, self._match, self._sheet]


def _figures(line: Line) -> dict[str, int]:
    return {role: figure for role in _FIGURES if (figure := as_number(line.get(role))) is not None}


def _agree(figures: dict[str, int], spans: list[_Sums], ways: tuple[str, ...] = _WAYS) -> bool:
    return all(
        any(figure == span[role if way == "written" else role[-1], way] for span in spans for way in ways)
        for role, figure in figures.items()
    )
