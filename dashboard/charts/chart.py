"""An entry of the catalogue, a request for one, and the answer to it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, TypeVar, cast

import pandas as pd

from trickbook.dashboard.charts.empty import NO_DEALS, why_empty
from trickbook.dashboard.charts.figures import Figure, blank
from trickbook.dashboard.charts.footer import footer
from trickbook.dashboard.charts.look import ON_SCREEN, Look
from trickbook.dashboard.charts.text import literal
from trickbook.engine.games.options import bad_choice
from trickbook.engine.games.rules import PRESETS, Rules, game_of
from trickbook.engine.language import listed, spoken, tr, whole_number
from trickbook.pipelines.house_rules import rules_title
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.facts import Applies, always
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.needs import Need
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.stats.tally import Tally

Result = TypeVar("Result")


class Method(StrEnum):
    """How a chart gets its figures. Only one that tries can tell what causes what."""

    DESCRIBES = "describes"
    TRIES = "tries"

    @property
    def label(self) -> str:
        return (
            tr("Tries choices on the same cards") if self is Method.TRIES else tr("Describes what happened")
        )


@dataclass(frozen=True)
class Chart:
    """Its texts are marked with `later`, and translated when shown."""

    name: str
    section: str  # the page that shows it
    title: str
    reading: str  # how to read it
    query: Callable[[Group, Mapping[str, str]], Statistic]
    figure: Callable[["Answer", Look], Figure]
    finding: Callable[["Answer"], str]
    method: Method = field(default=Method.DESCRIBES, kw_only=True)
    applies: Applies = always
    # What the query gets: one group of stored deals, all rule sets of a game, or only rules to simulate under.
    scope: Literal["group", "game", "rules"] = "group"
    needs: tuple[Need, ...] = (Need.SCORE,)  # of a log, for an empty chart to name
    options: Mapping[str, str] = field(default_factory=dict)  # with their defaults
    tallies: tuple[Tally, ...] = ()  # which large simulations answer in advance
    heading: Callable[[str], str] | None = None  # the translated title for a game, where that differs
    own_title: Callable[["Answer"], str] | None = None  # for one that takes its title from what it shows
    title_without_nat: str = ""  # for the games whose players have no word for a failed contract
    as_html: Callable[["Answer"], str] | None = None  # on a page, for a figure that is mostly words
    people_only: bool = False
    from_reviews: bool = False  # so playing its deals again does not bring it back
    wide: bool = False  # on a page it takes a whole row
    usual_rules: str = ""  # to simulate under when none are asked for, if not the first preset
    instead_of: str = ""  # the wider question that it stands in for, where the deals cannot answer that
    # For a chart that its options turn into another.
    specialise: Callable[[Mapping[str, str]], "Chart"] | None = None

    def title_for(self, game: str) -> str:
        if self.title_without_nat and game and not game_of(game).words.failed:
            return tr(self.title_without_nat)
        return self.heading(game) if self.heading and game else tr(self.title)

    @property
    def presets(self) -> list[Rules]:
        """For a chart about a house rule, which no preset has, its usual rules."""
        fitting = [rules for rules in map(Rules.of, PRESETS) if self.applies(rules)]
        return fitting if fitting or not self.usual_rules else [Rules.of(self.usual_rules)]

    @property
    def games(self) -> list[str]:
        return list(dict.fromkeys(rules.game for rules in self.presets))


@dataclass(frozen=True)
class Request:
    """All that is needed to make a chart again."""

    chart: str
    filters: Filters = field(default_factory=Filters)
    options: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Answer:
    """Each property speaks the language of the moment. Pages share an answer, so leave its figure unchanged."""

    chart: Chart
    request: Request  # narrowed to the group that was used, with every option filled in
    statistic: Statistic | None  # None if nothing could be counted
    house_rules: Mapping[str, Rules] = field(default_factory=dict)  # by their saved names
    cause: str = NO_DEALS  # of having no statistic; it may name the chart's presets as {choices}
    _cache: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    def cached(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """What `make` gives, which is asked once in each language."""
        key = spoken().code, key
        if key not in self._cache:
            self._cache[key] = make()
        return cast(Result, self._cache[key])

    def details(self, kind: type[Result]) -> Result:
        """What the chart's query found beside its table."""
        assert self.statistic and isinstance(self.statistic.details, kind)
        return self.statistic.details

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame() if self.statistic is None else self.statistic.table

    @property
    def game(self) -> str:
        return self.statistic.basis.game if self.statistic else self.request.filters.game or ""

    @property
    def title(self) -> str:
        own = self.chart.own_title(self) if self.chart.own_title and not self.table.empty else ""
        return own or self.chart.title_for(self.game)

    @property
    def as_html(self) -> str:
        return self.chart.as_html(self) if self.chart.as_html and not self.table.empty else ""

    @property
    def method(self) -> Method:
        return self.chart.method

    @property
    def sentence(self) -> str:
        if self.statistic is None:
            return tr(self.cause, choices=listed(rules.title for rules in self.chart.presets))
        if self.table.empty:
            return why_empty(self.statistic, self.chart.needs)
        return self.cached("sentence", lambda: self.chart.finding(self))

    @property
    def footer(self) -> str:
        found = self.statistic
        return self.cached("footer", lambda: footer(found, self.house_rules)) if found else ""

    def rules_title(self, name: str) -> str:
        """For a name in the table's `rules` column."""
        return rules_title(Rules.of(name), self.house_rules)

    def figure(self, look: Look = ON_SCREEN) -> Figure:
        """Without title and footer, which a page sets as text and `picture` draws in."""
        if self.table.empty:
            return blank(look, literal(tr("No data"), 40))
        return self.cached(look, lambda: self.chart.figure(self, look))


def yes_or_no(options: Mapping[str, str], key: str) -> bool:
    if options[key] not in ("yes", "no"):
        raise bad_choice(key, options[key], listed(("yes", "no")))
    return options[key] == "yes"


def whole_option(options: Mapping[str, str], key: str, allowed: range) -> int:
    value = whole_number(options[key], allowed)
    if value is None:
        raise bad_choice(key, options[key], tr("{low} to {high}", low=allowed[0], high=allowed[-1]))
    return value
