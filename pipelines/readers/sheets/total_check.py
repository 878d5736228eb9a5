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

    def compare(self, line: Line) -> None:
        if not self._match[_BAD] and not self._agree(_figures(line), self._spans):
            self._findings.note(
                tr(
                    "{place}: the totals differ from those of the deals above, which score {a} and {b}.",
                    place=line.place,
                    a=self._match["a", "score"],
                    b=self._match["b", "score"],
                )
            )
        if self._block:
            self._closed, self._block = self._block, Counter()

    @property
    def _spans(self) -> list[Counter[tuple[str, str]]]:
        return [self._block or self._closed, self._match, self._sheet]

    @staticmethod
    def _agree(figures: dict[str, int], spans: list[Counter[tuple[str, str]]]) -> bool:
        return all(
            any(
                figure == span[role if way == "written" else role[-1], way] for span in spans for way in _WAYS
            )
            for role, figure in figures.items()
        )


def _figures(line: Line) -> dict[str, int]:
    return {role: figure for role in _FIGURES if (figure := as_number(line.get(role))) is not None}
