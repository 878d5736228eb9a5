"""Total and subtotal rows: never deals, but a check on the deals above them."""

from collections import Counter
from contextlib import suppress

from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.klaverjas.scoring import ALL_POINTS
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import as_number
from trickbook.pipelines.readers.log import Findings
from trickbook.pipelines.readers.sheets.blocks import number_of
from trickbook.pipelines.readers.sheets.headers import LABELS
from trickbook.pipelines.readers.sheets.lines import Line
from trickbook.pipelines.readers.sheets.marks import read_roem, split_roem
from trickbook.pipelines.readers.sheets.scored import ScoredLine

_FIGURES = [f"{kind}_{team}" for kind in ("points", "roem", "score", "total") for team in "ab"]
_WAYS = ("written", "score", "score less roem", "points")
_DEALS, _BAD = ("", "deals"), ("", "bad")


class TotalCheck:
    """What the columns add up to since the last total, since the match began, and on the whole sheet."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._block: Counter[tuple[str, str]] = Counter()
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
            span[_DEALS] > 1 and self._agree(figures, [span]) for span in self._spans
        )

    def add(self, deal: ScoredLine) -> None:
        amounts = {_DEALS: 1, _BAD: int(bool(deal.problem))}
        for team, letter in enumerate("ab"):
            roem = 0
            with suppress(TrickbookError):
                roem = read_roem(split_roem(deal.line.get(f"roem_{letter}"))[0])
            points = deal.result.points[team] if deal.result.points else min(deal.score[team], ALL_POINTS)
            amounts |= {
                (letter, "score"): deal.score[team],
                (letter, "score less roem"): deal.score[team] - roem,
            }
            amounts |= {(letter, "points"): points, (f"roem_{letter}", "written"): roem}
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

    def _check(
        self,
        line: Line,
        figures: dict[str, int],
        spans: list[Counter[tuple[str, str]]],
        ways: tuple[str, ...],
    ) -> None:
        """Once a running total has slipped, all that follow it are out too."""
        if len(figures) > 1 and self._agree(figures, spans, ("score",)):
            self._checks.append(True)
        elif (
            not self._match[_BAD]
            and not self._agree(figures, spans, ways)
            and (line.is_total or all(self._checks))
        ):
            self._checks.append(False)
            self._findings.note(
                tr(
                    "{place}: the totals differ from those of the deals above, which score {a} and {b}.",
                    place=line.place,
                    a=self._match["a", "score"],
                    b=self._match["b", "score"],
                )
            )

    @property
    def _spans(self) -> list[Counter[tuple[str, str]]]:
        return [self._block or self._closed, self._match, self._sheet]

    @staticmethod
    def _agree(
        figures: dict[str, int], spans: list[Counter[tuple[str, str]]], ways: tuple[str, ...] = _WAYS
    ) -> bool:
        return all(
            any(figure == span[role if way == "written" else role[-1], way] for span in spans for way in ways)
            for role, figure in figures.items()
        )


def _figures(line: Line) -> dict[str, int]:
    return {role: figure for role in _FIGURES if (figure := as_number(line.get(role))) is not None}
