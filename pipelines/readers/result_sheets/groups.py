"""Results that stand together on a sheet: one evening's or one round's, or what may turn out to be standings."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import plain
from trickbook.pipelines.readers.log import Fields, Place, Row
from trickbook.pipelines.readers.proof.arithmetic import usual
from trickbook.pipelines.readers.result_sheets.figures import says_standings
from trickbook.pipelines.readers.tables.calendar import Day, date_in, numbered, title_with_year
from trickbook.pipelines.readers.teams import split_team


class Heading(NamedTuple):
    """What the titles and the rows above say of a row."""

    sheet: str = ""
    section: int = 0  # goes up at each title or header
    title: str = ""  # the titles just above it
    day: Day = Day()
    round: int | None = None
    evenings: tuple[str, ...] = ()  # for each column, where the table has a row of dates

    def under(self, title: str, *, joined: bool = False) -> "Heading":
        """With `joined`, no result stands between this title and the one before."""
        year = title_with_year(title, self.day.title)
        text = date_in(title) or (title[:60] if numbered(title, "evening") else "")
        # `Stand na 3 avonden` under a date says no more of the day than that date does.
        is_new = text and (date_in(title) or not (joined and date_in(self.title)))
        day = Day(text, year, may_be_a_name=True) if is_new else self.day._replace(title=year)
        round_ = numbered(title, "round") or (self.round if joined else None)
        title = f"{self.title} {title}".strip() if joined else title
        return self._replace(section=self.section + 1, title=title, day=day, round=round_)


def is_a_heading(text: str) -> bool:
    """Whether it names a day, a round, an evening or standings."""
    return bool(date_in(text) or numbered(text, "round") or numbered(text, "evening") or says_standings(text))


@dataclass(eq=False)
class ResultGroup:
    heading: Heading
    detail: str
    results: list[Row] = field(default_factory=list)
    is_proven: bool = False  # a total on the sheet adds it up, so it is a result
    is_for_season: bool = False  # it goes with the sheet's first evening
    has_absences: bool = False
    played_on: date | None = None

    @property
    def evening(self) -> tuple[str, Day]:
        return self.heading.sheet, self.heading.day

    @property
    def name(self) -> str:
        """As the sheet has it."""
        title, day = self.heading.title, self.heading.day.text
        name = title if day in title or says_standings(title) else day
        return name[:60] or self.heading.sheet or str(self.results[0].place)

    @cached_property
    def size(self) -> float:
        return usual(each.fields.get("score", (0,))[0] for each in self.results[:200])

    @cached_property
    def totals(self) -> dict[str, int]:
        """Of each player, and of each pair."""
        totals = defaultdict[str, int](int)
        for result in self.results:
            for side, score in enumerate(result.fields.get("score", ())):
                for name in names_of(result.fields, side) if score is not None else ():
                    totals[name] += score
        return dict(totals)

    def set_total(self, result: Row, total: int) -> None:
        result.fields["score"] = (total, None)
        for cached in ("size", "totals"):
            vars(self).pop(cached, None)

    def copy(self, detail: str, amounts: dict[str, int], when: "ResultGroup | None" = None) -> "ResultGroup":
        """Its players with other figures, and without those who have none. `when` gives them another day."""
        when = when or self
        copy = ResultGroup(
            when.heading._replace(sheet=self.heading.sheet, round=None), detail, played_on=when.played_on
        )
        for each in self.results:
            if amount := amounts.get(owner(each)):
                names = {name: each.fields[name] for name in each.fields.keys() & {"players", "teams"}}
                copy.results.append(each._replace(fields=names | {"score": (amount, None)}))
        return copy


class Remark(NamedTuple):
    place: Place
    text: str
    is_in_a_row: bool = False  # beside a result, and not on a line of its own


@dataclass
class Results:
    """All that a file's sheets of results hold."""

    groups: dict[tuple[Heading, str], ResultGroup] = field(default_factory=dict)
    rejected: list[Row] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    def group(self, heading: Heading, detail: str) -> ResultGroup:
        if (heading, detail) not in self.groups:
            self.groups[heading, detail] = ResultGroup(heading, detail)
        return self.groups[heading, detail]


def names_of(fields: Fields, side: int) -> list[str]:
    """A side's pair or player first, and then the pair's players, all in a form for comparing."""
    team, players = fields.get("teams", (None, None))[side], fields.get("players", ())[side::2]
    names = sorted(
        plain(name).rstrip(".") for name in (*players, *(split_team(team or "") or [team])) if name
    )
    return list(dict.fromkeys([" & ".join(names), *names]))


def owner(result: Row) -> str:
    return names_of(result.fields, 0)[0]


def name_of(result: Row) -> str:
    names = (*result.fields.get("players", ()), *result.fields.get("teams", ()))
    return " & ".join(filter(None, names)) or tr("row {row}", row=result.place.row)
