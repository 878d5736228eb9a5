"""Who went, in which suit and for how many: the cells that every game's sheet may have."""

import re
from typing import NamedTuple

from trickbook.engine.errors import IllegalError, UnreadableError
from trickbook.engine.games.klaverjas.scoring import PIT_BONUS
from trickbook.engine.language import tr
from trickbook.engine.rules import Rules
from trickbook.pipelines.readers.cells import as_number, plain, whole_number
from trickbook.pipelines.readers.log import Reading
from trickbook.pipelines.readers.results import Pair, both_sides, by_team
from trickbook.pipelines.readers.sheets.lines import SAY_NOTHING, Line, Sheet
from trickbook.pipelines.readers.sheets.marks import (
    MADE,
    MARKS,
    NAT,
    PIT,
    marks_in_prose,
    same_marks,
    split_remark,
)
from trickbook.pipelines.readers.sheets.seats import Seats, Who
from trickbook.pipelines.readers.vocabulary import PASSES, TEAMS, YES_OR_NO, key, read_suit

_TICKS, _CROSSES = {"v", "✓", "✔", "✅", "√", "*"}, {"✗", "✘", "✖", "❌"}
_ANSWERS = {"made": (NAT, MADE), "nat": ("", NAT), "pit": ("", PIT)}  # the marks for no and yes
_BOXES = (*_ANSWERS, "nat_a", "nat_b", "pit_a", "pit_b")


class Contract(NamedTuple):
    maker: Who = Who()
    dealer: int | None = None
    trump: int | None = None
    bid: int | None = None
    tricks: Pair | None = None
    marks: tuple[tuple[str, int | None], ...] = ()  # from the remarks, each with the team that it names
    passed: bool = False


class Contracts:
    """Reads the lines of one sheet."""

    def __init__(self, sheet: Sheet, rules: Rules, reading: Reading) -> None:
        self._rules, self._reading, self._seats = rules, reading, Seats(sheet, rules, reading)
        # An x ticks a box, unless the column has real ticks too.
        self._ticked = {role for role in _BOXES for line in sheet.lines if plain(line.get(role)) in _TICKS}
        # Among blanks, N is nat and not "no".
        self._lettered = {
            role
            for role in ("nat_a", "nat_b")
            if {key(line.filled(role)) for line in sheet.lines if not line.is_sum} == {"", "n"}
        }

    def read(self, line: Line) -> Contract:
        dealer = self._seats.dealer(line)
        if self._all_passed(line):
            return Contract(dealer=dealer, passed=True)
        maker = self._maker(line)
        bid, trump = _bid(line.filled("bid"), self._rules)
        if text := line.filled("trump"):
            trump = read_suit(text)
        return Contract(maker, dealer, trump, bid, self._tricks(line, maker), self._marks(line))

    def _maker(self, line: Line) -> Who:
        maker, bidders = self._seats.maker(line), TEAMS.get(line.get("bidders"))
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
        return any(
            key(line.get(role)) in PASSES for role in ("maker", "bid", "trump")
        ) and not self._seats.named(line, line.get("maker"))

    def _tricks(self, line: Line, maker: Who) -> Pair | None:
        last = self._rules.tricks
        a, b, own = (_count(line.filled(role), last) for role in ("tricks_a", "tricks_b", "tricks"))
        if own is None or a is not None or b is not None:
            return both_sides((a, b), last)
        if not 0 <= own <= last or "+" in line.get("tricks"):  # +1 may be one more than the bid
            raise UnreadableError(
                tr(
                    "“{text}” is not a whole number from {low} to {high}.",
                    text=line.get("tricks")[:40],
                    low=0,
                    high=last,
                )
            )
        return None if maker.team is None else by_team(maker.team, own, last - own)

    def _marks(self, line: Line) -> tuple[tuple[str, int | None], ...]:
        remarks = [line.get("remarks"), *(self._as_remark(role, line.filled(role)) for role in _BOXES)]
        found: list[tuple[str, int | None]] = []
        for part in (part for remark in remarks if remark for part in re.split(r"[,;(]", remark)):
            marks, rest = split_remark(part)
            who = Who(TEAMS[rest]) if rest in TEAMS else self._seats.named(line, rest)
            if marks and rest and not who:
                marks = marks_in_prose(part) if part in line.get("remarks") else frozenset()
                if not marks and any(len(word) > 2 and word in MARKS for word in key(part).split()):
                    self._reading.note(
                        tr(
                            "{place}: the remark “{text}” is not taken as a mark.",
                            place=line.place,
                            text=part[:40],
                        )
                    )
            found += [(mark, who.team if who else None) for mark in sorted(marks)]
        if any((mark, 0) in found and (mark, 1) in found for mark in (NAT, PIT)):
            raise same_marks()
        return tuple(found)

    def _as_remark(self, role: str, text: str) -> str:
        """What a cell under `Made`, `Nat` or `Pit` comes to: an answer, a mark, or whose it was."""
        kind, _, team = role.partition("_")
        (no, yes), sign = _ANSWERS[kind], plain(text)
        yes = f"{yes} {team}".strip()
        if (text and role in self._lettered) or (kind == "pit" and as_number(text) == PIT_BONUS):
            return yes
        if sign in _CROSSES or sign == "x":
            return no if role in self._ticked or (role == "made" and sign != "x") else yes
        answer = sign in _TICKS or YES_OR_NO.get(key(text))
        if answer is not None:
            return yes if answer else no
        return text and (f"{text} {team}" if key(text) in MARKS else f"{yes} {text}")


def _count(text: str, last: int) -> int | None:
    return None if not text else last if MARKS.get(key(text)) == PIT else whole_number(text)


def _bid(text: str, rules: Rules) -> tuple[int | None, int | None]:
    """The bid, and the suit of one such as `8♥`."""
    if as_number(text) is None and (found := re.fullmatch(r"(\d{1,2}) ?([^\d.,]+)", plain(text))):
        return int(found[1]), read_suit(found[2])
    return _count(text, rules.tricks), None
