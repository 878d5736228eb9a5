"""A line of a sheet once it has been read as a deal."""

from collections.abc import Callable
from dataclasses import dataclass

from trickbook.engine.errors import TrickbookError
from trickbook.pipelines.readers.deal_scoring import DealResult, Pair
from trickbook.pipelines.readers.sheets.contract import Contract
from trickbook.pipelines.readers.sheets.lines import Line


@dataclass(slots=True)
class ScoredLine:
    line: Line
    contract: Contract = Contract()  # noqa: RUF009 (a tuple)
    result: DealResult = DealResult()  # noqa: RUF009
    problem: str = ""
    uncertain: bool = False
    starts_match: bool | None = None  # as running totals show; None where the sheet has none

    @property
    def score(self) -> Pair:
        return self.result.score or (0, 0)


def attempt(line: Line, read: Callable[[], tuple[Contract, DealResult]]) -> ScoredLine:
    if line.is_total or line.problem:
        return ScoredLine(line, problem=line.problem)
    try:
        return ScoredLine(line, *read())
    except TrickbookError as error:
        return ScoredLine(line, problem=str(error))


def side_roles(roles: set[str]) -> tuple[str, str] | None:
    """The pair of columns with each team's figures."""
    kinds = (kind for kind in ("points", "score", "total") if {f"{kind}_a", f"{kind}_b"} & roles)
    kind = next(kinds, None)
    return None if kind is None else (f"{kind}_a", f"{kind}_b")
