"""Who went, in which suit and for how many: the cells that every game's sheet may have."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from trickbook.engine.errors import IllegalError, TrickbookError, UnreadableError
from trickbook.engine.games.klaverjas.scoring import PIT_BONUS
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import as_number, out_of_range, plain, whole_number
from trickbook.pipelines.readers.deal_scoring import DealResult, Pair, both_sides, by_team
from trickbook.pipelines.readers.proof.deal_columns import ask_about_remark
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.sheets.headers import SAY_NOTHING, meaning_of_role
from trickbook.pipelines.readers.sheets.lines import Line, Sheet, winning_bid
from trickbook.pipelines.readers.sheets.marks import marks_in_prose, same_marks, says_yes, split_remark
from trickbook.pipelines.readers.sheets.seats import Seats, Who
from trickbook.pipelines.readers.vocabulary import (
    CROSSES,
    DOUBLED,
    MADE,
    MARKS,
    NAT,
    NOT_APPLICABLE,
    OVERRULED,
    PASSES,
    PIT,
    REVOKE,
    TEAMS,
    TICKS,
    YES_OR_NO,
    key,
    read_suit,
    says_no_trump,
)

# The marks for no and for yes.
_ANSWERS = {"made": (NAT, MADE), "nat": ("", NAT), "pit": ("", PIT), "revoke": ("", REVOKE)}
_BOXES = {role: meaning_of_role(role) for role in (*_ANSWERS, "nat_a", "nat_b", "pit_a", "pit_b")}
_HIGHEST_BID = 13  # that a deal can hold, where the rules have no use for one
_BOOK = 6  # the tricks that some tables leave out of a bid


Mark: TypeAlias = tuple[str, int | None]  # with the team that it is for, if the row says


class Contract(NamedTuple):
    maker: Who = Who()
    dealer: int | None = None
    trump: int | None = None
    bid: int | None = None
    tricks: Pair | None = None
    marks: tuple[Mark, ...] = ()
    passed: bool = False


class Contracts:
    """Reads the lines of one sheet."""

    def __init__(self, sheet: Sheet, rules: Rules, reading: Reading) -> None:
        self._rules, self._reading, self._seats = rules, reading, Seats(sheet, rules, reading)
        self._unwritten = _BOOK * _bids_count_from_one(sheet, rules, reading)
        # An x ticks a box, unless the column has real ticks too.
        self._ticked = {role for role in _BOXES for line in sheet.lines if plain(line.get(role)) in TICKS}
        # Among blanks, N is nat and not "no".
        self._lettered = {
            role
            for role in sheet.roles & {"nat", "nat_a", "nat_b"}
            if {key(line.filled(role)) for line in sheet.deals} == {"", "n"}
        }

    def read(self, line: Line) -> Contract:
        dealer = self._seats.dealer(line)
        if self._all_passed(line):
            return Contract(dealer=dealer, passed=True)
        maker = self._maker(line)
        bid, trump = _bid(line.filled("bid"), self._rules)
        bid = bid and bid + self._unwritten
        if text := line.filled("trump"):
            trump = read_suit(text)
        return Contract(maker, dealer, trump, bid, self._tricks(line, maker), self._marks(line))

    def _maker(self, line: Line) -> Who:
        maker, bidders = self._seats.maker(line), winning_bid(line.cells)[1]
        if maker.team is None:
            return Who(bidders)
        if bidders not in (None, maker.team):
            raise IllegalError(tr("the highest bid is not that of the makers. Check both."))
        return maker

    def _all_passed(self, line: Line) -> bool:
        """Beside a deal's figures, "pass" in the remarks is about something else."""
        if key(line.get("remarks")) in PASSES and not any(
            line.filled(role) and as_number(line.get(role)) != 0
            for role in line.cells.keys() - SAY_NOTHING - {"remarks"}
        ):
            return True
        says_pass = any(key(line.get(role)) in PASSES for role in ("maker", "bid", "trump"))
        return says_pass and not self._seats.named(line, line.get("maker"))

    def _tricks(self, line: Line, maker: Who) -> Pair | None:
        last = self._rules.tricks
        a, b, own = (_count(line.filled(role), last) for role in ("tricks_a", "tricks_b", "tricks"))
        if own is None or a is not None or b is not None:
            return both_sides((a, b), last)
        if not 0 <= own <= last or "+" in line.get("tricks"):  # +1 may be one more than the bid
            raise out_of_range(line.get("tricks"), 0, last)
        return None if maker.team is None else by_team(maker.team, own, last - own)

    def _marks(self, line: Line) -> tuple[Mark, ...]:
        found = self._remark(line, line.get("remarks"))
        for role in (role for role in _BOXES if role in line.cells and line.filled(role)):
            found += self._box(line, role)
        found += [
            (mark, None) for mark in (DOUBLED, OVERRULED) if mark in line.cells and says_yes(line.get(mark))
        ]
        if any((mark, 0) in found and (mark, 1) in found for mark in (NAT, PIT)):
            raise same_marks()
        return tuple(found)

    def _remark(self, line: Line, text: str, *, in_prose: bool = True) -> list[Mark]:
        found: list[Mark] = []
        for part in filter(None, re.split(r"[,;(]", text)):
            marks, rest = split_remark(part)
            who = Who(TEAMS[rest]) if rest in TEAMS else self._seats.named(line, rest)
            if marks and rest and not who:
                marks = marks_in_prose(part) if in_prose else frozenset()
                if (
                    in_prose
                    and not marks
                    and any(len(word) > 2 and word in MARKS for word in key(part).split())
                ):
                    says = later("{place}: the remark “{text}” is not taken as a mark.")
                    self._reading.note(tr(says, place=line.place, text=part[:40]))
            if in_prose and not ask_about_remark(line.place, part, line.written, self._reading):
                found += [(OVERRULED, None)]
            found += [(mark, who.team if who else None) for mark in sorted(marks)]
        return found

    def _box(self, line: Line, role: str) -> list[Mark]:
        """A cell under `Made`, `Nat` or `Pit` holds an answer, a mark, or whose it was."""
        text, (kind, side, _) = line.get(role), _BOXES[role]
        if NOT_APPLICABLE.fullmatch(text):
            return []
        answer = self._answer(role, text)
        mark = MARKS.get(key(text)) if answer is None else _ANSWERS[kind][answer]
        if mark is not None:
            return [(mark, side)] if mark else []
        yes = _ANSWERS[kind][True]
        found = [] if "?" in text else self._remark(line, f"{yes} {text}", in_prose=False)
        if not found:
            raise UnreadableError(
                tr("“{text}” is not yes, no, a team or one of the players.", text=text[:40])
            )
        return [(mark, side if team is None else team) for mark, team in found]

    def _answer(self, role: str, text: str) -> bool | None:
        sign = plain(text)
        counts_a_pit = _BOXES[role].kind == PIT and (as_number(text) == PIT_BONUS or sign in ("i", "|"))
        if role in self._lettered or sign in TICKS or counts_a_pit:
            return True
        if sign in CROSSES or sign == "x":
            return role not in self._ticked and (role != "made" or sign == "x")
        return YES_OR_NO.get(key(text))


def _bids_count_from_one(sheet: Sheet, rules: Rules, reading: Reading) -> bool:
    """Ordinary Tarneeb may be written with 1 to 7 for 7 to 13. Egyptian Tarneeb has no-trump and doubles too."""
    lines = [line for line in sheet.deals if line.filled("bid")]
    bids = [int(found[0]) for line in lines if (found := re.match(r"\d\d?", plain(line.get("bid"))))]
    is_low = 2 * sum(bid <= _BOOK for bid in bids) > len(bids) and max(bids) <= _BOOK + 1
    has_no_trump = any(says_no_trump(line.get(role)) for line in lines for role in ("bid", "trump"))
    if not is_low or has_no_trump or not game_of(rules).bids_then_trump or DOUBLED in sheet.roles:
        return False
    answers = {
        "plus-six": tr(
            "Ordinary Tarneeb: a bid of {bid} is for {tricks} tricks", bid=bids[0], tricks=bids[0] + _BOOK
        ),
        "as-written": tr("They are as written: this is another game, or they are mistyped"),
    }
    return (
        reading.ask("bids", tr("The bids run from 1 to 7. What do they stand for?"), answers) != "as-written"
    )


def _count(text: str, last: int) -> int | None:
    return None if not text else last if MARKS.get(key(text)) == PIT else whole_number(text)


def _bid(text: str, rules: Rules) -> tuple[int | None, int | None]:
    """The bid, and the suit of one such as `8♥`."""
    if as_number(text) is None and (found := re.fullmatch(r"(\d{1,2}) ?([^\d.,]+)", plain(text))):
        return int(found[1]), read_suit(found[2])
    bid = _count(text, rules.tricks)
    if bid and not rules.has_bids and not 0 <= bid <= _HIGHEST_BID:
        raise out_of_range(text, 0, _HIGHEST_BID)
    return bid, None


@dataclass(slots=True)
class ScoredLine:
    """A line once it has been read as a deal."""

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
