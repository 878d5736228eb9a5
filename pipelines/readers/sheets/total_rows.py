"""Telling a total row from a deal that merely has a word such as "final" beside it."""

from contextlib import suppress
from functools import lru_cache

from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.klaverjas.roem import is_possible_roem
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.readers.cells import as_number, is_dash
from trickbook.pipelines.readers.deal_scoring import (
    DealResult,
    Pair,
    all_points,
    filled_from,
    score_between,
    work_out,
)
from trickbook.pipelines.readers.sheets.headers import PLAYERS
from trickbook.pipelines.readers.sheets.marks import is_mark
from trickbook.pipelines.readers.vocabulary import PASSES, TOTAL_WORDS, key

_NAMES = ("match", "maker", "dealer", "team_a", "team_b", *PLAYERS)
_HIGHEST_BID = 13
_MOST_ROEM = 800  # six deals' points, less one's, would pass for 810 roem


@lru_cache(maxsize=4096)
def is_score(rules: Rules, score: Pair) -> bool:
    """Whether some deal scores this."""
    with suppress(TrickbookError):
        return bool(work_out(rules, DealResult(score=score)))
    return False


@lru_cache(maxsize=4096)
def is_score_somehow(rules: Rules, score: Pair) -> bool:
    """Whether a deal of Tarneeb scores this under either scoring."""
    return any(is_score(rules.changed({"scoring": each}), score) for each in ("difference", "standard"))


class TotalFinder:
    """Is shown a sheet's rows from the top down."""

    def __init__(self, rules: Rules | None) -> None:
        self._rules = rules
        self._last: Pair = (0, 0)
        self._since_total: list[Pair] = []
        self._labels: set[str] = set()  # the texts on the deal above

    def add_deal(self, filled: list[str], cells: dict[str, str]) -> None:
        figures = [as_number(text) for text in _sides(cells)]
        self._last = filled_from(figures, self._last)
        self._since_total.append(filled_from(figures, (0, 0)))
        self._labels = set(filled)

    def add_total(self) -> None:
        self._since_total, self._labels = [], set()

    def is_total(self, filled: list[str], cells: dict[str, str]) -> bool:
        if as_number(cells.get("deal", "")) is not None:
            return filled[0] == cells.get("date") and key(filled[0]) in TOTAL_WORDS
        words = _total_words(filled, cells)
        if not words or _has_contract(cells, words):
            return False
        if any(text in words for role, text in cells.items() if role not in (*_NAMES, "remarks")):
            return True
        if (maker := key(cells.get("maker", ""))) in TOTAL_WORDS and len(maker) > 3:  # Tot may be somebody
            return True
        is_plain = all(TOTAL_WORDS.issuperset(key(text).split()) for text in words)
        return not self._labels.issuperset(words) and (
            self._adds_up(cells, is_plain) or not self._is_deal(cells)
        )

    def _adds_up(self, cells: dict[str, str], is_plain: bool) -> bool:
        """A row that plainly says "total" may leave a column open, and give only one sum or last running total."""
        figures = [as_number(text) for text in _sides(cells)]
        sums = [sum(column) for column in zip(*self._since_total, strict=True)]
        if len(self._since_total) < 2 or not (is_plain and "" in _sides(cells)):
            return len(self._since_total) > 1 and figures == sums
        return any(figure in (sums[team], self._last[team]) for team, figure in enumerate(figures))

    def has_figures_of_a_deal(self, cells: dict[str, str]) -> bool:
        return self._rules is not None and any(map(as_number, _sides(cells))) and self._is_deal(cells)

    def _is_deal(self, cells: dict[str, str]) -> bool:
        """Whether the figures could be one deal's, by themselves or as running totals."""
        rules, texts = self._rules, _sides(cells)
        if rules is None or any(is_mark(text) or key(text) in PASSES for text in texts):
            return True
        figures = [as_number(text) for text in texts]
        if figures == [None, None]:
            return False
        alone, step = (
            filled_from(figures, (0, 0)),
            score_between(self._last, filled_from(figures, self._last)),
        )
        if "scoring" in rules.options:
            return is_score_somehow(rules, alone) or is_score_somehow(rules, step)
        if None in figures and 0 <= sum(alone) <= all_points(rules):
            return True
        pairs = [alone] if cells.keys() & {"roem_a", "roem_b"} else [alone, step]
        extras = (sum(pair) - all_points(rules) for pair in pairs if min(pair) >= 0)
        return any(extra <= _MOST_ROEM and is_possible_roem(extra) for extra in extras)


def _sides(cells: dict[str, str]) -> list[str]:
    pairs = ([cells.get(f"{kind}_{team}", "") for team in "ab"] for kind in ("points", "score", "total"))
    return next(filter(any, pairs), ["", ""])


def _total_words(filled: list[str], cells: dict[str, str]) -> list[str]:
    """The cells that might call the row a total."""
    names = {cells.get(role) for role in _NAMES}
    texts = [text for text in filled if as_number(text) is None and not is_dash(text)]
    found = []
    for text in texts:
        totals = [word in TOTAL_WORDS for word in key(text[:80]).split()]
        if text == cells.get("remarks"):
            counts = len(texts) == 1 and bool(totals) and all(totals)
        else:
            is_sign = text in ("Σ", "∑") or (text == "=" and text not in _sides(cells))
            counts = (any(totals) or is_sign) and (text not in names or len(texts) == 1)
        if counts:
            found.append(text)
    return found


def _has_contract(cells: dict[str, str], total_words: list[str]) -> bool:
    """The word "total" may itself stand in these columns, and so may the sum of the bids."""
    texts = (cells.get(role, "") for role in ("maker", "bid"))
    return any(
        text and not is_dash(text) and text not in total_words and (as_number(text) or 0) <= _HIGHEST_BID
        for text in texts
    )
