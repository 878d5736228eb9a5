"""Most charts are a measure by a dimension or two. This makes a catalogue entry of one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import pandas as pd

from trickbook.dashboard.charts.chart import Answer, Chart
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.findings import (
    CHANCE,
    HIGHEST_AND_LOWEST,
    MOST_COMMON,
    common,
    extremes,
    first_to_last,
    so_far,
    too_few,
)
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, Shape, columns
from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.stats.breakdown import breakdown, distribution
from trickbook.pipelines.stats.dimensions import DIMENSIONS
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.measures import EVERY_DEAL, MEASURES, Measure
from trickbook.pipelines.stats.needs import Need, together
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.stats.tally import Tally
from trickbook.pipelines.stats.tally import tally_of as tally_of

Names: TypeAlias = "pd.Categorical[str]"
_MOST_PLAYERS = 24
_CLOSE = 0.5  # means that all lie within this need a second decimal
_NO_MATCH_ENDED = later("None of these deals ends a match. Add a match that was played to the end.")


def named(column: pd.Series, name: Callable[[Any], str]) -> Names:
    """A column as the text that a reader sees, in the column's own order."""
    values = column.tolist()
    present = dict.fromkeys(values)
    order = column.dtype.categories.tolist() if isinstance(column.dtype, pd.CategoricalDtype) else present
    names = {value: name(value) for value in order if value in present}
    places = {text: place for place, text in enumerate(dict.fromkeys(names.values()))}
    return pd.Categorical.from_codes([places[names[value]] for value in values], pd.Index(list(places)), True)


def phrase_of(row: pd.Series, keys: Sequence[str]) -> str:
    """The row's values of these dimensions, within a sentence."""
    first, *others = (DIMENSIONS[key].phrase(row[key]) for key in keys)
    return f"{first} ({listed(others)})" if others else first


def as_marks(table: pd.DataFrame, label: Names, series: "Names | None" = None) -> pd.DataFrame:
    count = table["matches"] if "matches" in table else table["deals"]
    return table.assign(
        label=label, series=pd.Categorical([""] * len(table)) if series is None else series, count=count
    )


@dataclass(frozen=True)
class Breakdown:
    """The first dimension gives the labels and the second the series. Several measures take a place left free."""

    tally: Tally
    shape: Shape = columns
    # A template for `extremes` or for `first_to_last`, or a function like them.
    says: str | Callable[[pd.DataFrame, AxisScale], str] = ""
    unit: str = ""  # the value axis, where several measures share it
    reference: float | None = None
    if_chance: str = CHANCE  # what `extremes` says in place of the template
    digits: int | None = None
    main: int = 0  # which of the measures the sentence is about, and is drawn if there is room for only one

    @property
    def measure(self) -> Measure:
        return self.tally.measures[self.main]

    @property
    def is_distribution(self) -> bool:
        return self.tally.measures == (EVERY_DEAL,)

    @property
    def needs(self) -> tuple[Need, ...]:
        return together(need for part in self.tally.parts for need in part.needs)

    def chart(self, name: str, section: str, title: str, reading: str, **more: Any) -> Chart:
        own: dict[str, Any] = {"query": self.query, "figure": self.figure, "finding": self.finding}
        own |= {"applies": self.tally.applies, "needs": self.needs}
        return Chart(name, section, title, reading, tallies=(self.tally,), **(own | more))

    def query(self, group: Group, options: Mapping[str, str]) -> Statistic:
        found = (distribution if self.is_distribution else breakdown)(group, self.tally)
        if MEASURES["match_length"] in self.tally.measures and not found.left_out:
            return replace(found, cause=_NO_MATCH_ENDED)
        return found

    def marks(self, answer: Answer) -> pd.DataFrame:
        return answer.cached(self, lambda: self._marks(answer))

    def _marks(self, answer: Answer) -> pd.DataFrame:
        table, measures = answer.table, {measure.key: measure for measure in self.tally.measures}
        several = len(measures) > 1 and len(self.tally.by) < 2
        if not several:
            table = table[table["measure"] == self.measure.key]
        if self.tally.by and self.tally.by[0].names_people:
            table = _ranked_people(table, self.tally.by[0].key)
        keys = [named(table[dimension.key], dimension.label) for dimension in self.tally.by]
        if several or not keys:
            keys.append(named(table["measure"], lambda key: measures[key].label(answer.game) or key))
        marks = as_marks(table, *keys[:2])
        if self.tally.by:
            phrases = [
                [dimension.phrase(name) for name in table[dimension.key].tolist()]
                for dimension in self.tally.by
            ]
            marks["name"] = [listed(parts) for parts in zip(*phrases, strict=True)]
        return marks

    def axes(self, answer: Answer) -> Axes:
        measure, digits = self.measure, self.digits
        values = answer.table["value"][answer.table["measure"] == measure.key]
        are_close = 0 < values.max() - values.min() < _CLOSE and values.max() < 10
        if digits is None and are_close and not measure.is_percentage:
            digits = 2
        title = tr(self.unit) or measure.label(answer.game)
        scale = AxisScale(title, measure.is_percentage, digits, measure.is_lead)
        labels, series, *_ = [*(dimension.heading(answer.game) for dimension in self.tally.by), "", ""]
        return Axes(scale, labels, series, self.reference)

    def figure(self, answer: Answer, look: Look) -> Figure:
        return self.shape(self.marks(answer), self.axes(answer), look)

    def finding(self, answer: Answer) -> str:
        if self.is_distribution and len(self.tally.by) == 2:
            return self._largest_group(answer)
        marks, scale = self.main_marks(answer), self.scale(answer)
        if len(self.tally.by) > 1 and (marks["count"] >= ENOUGH).sum() < 2:
            return self.so_far(answer)
        if callable(self.says):
            return self.says(marks, scale)
        if "{first" in self.says:
            return first_to_last(marks, scale, self.says)
        if self.is_distribution and marks["count"].max() < ENOUGH:
            scale = scale._replace(title=self.tally.by[0].heading(answer.game))
        says = self.says or (MOST_COMMON if self.is_distribution else HIGHEST_AND_LOWEST)
        same_deals = self.is_distribution or not self.tally.by
        return extremes(marks, scale, says, same_deals=same_deals, chance=self.if_chance)

    def scale(self, answer: Answer) -> AxisScale:
        """For a sentence, which names the main measure where the axis may name what several share."""
        scale = self.axes(answer).scale
        return scale._replace(title=self.measure.label(answer.game)) if self.tally.by else scale

    def main_marks(self, answer: Answer) -> pd.DataFrame:
        marks = self.marks(answer)
        return marks[marks["measure"] == self.measure.key] if self.tally.by else marks

    def so_far(self, answer: Answer) -> str:
        """By the first dimension alone, for a chart whose cells are too small to compare."""
        first = self.tally.by[0]
        sums = self.main_marks(answer).groupby(first.key, observed=True)[["total", "count"]].sum()
        if self.measure.kind == "spread":
            return too_few()
        value = self.measure.factor * sums["total"] / sums["count"]
        return so_far(sums.assign(name=list(map(first.phrase, sums.index)), value=value), self.scale(answer))

    def line(self, answer: Answer, along: str) -> tuple[pd.DataFrame, str]:
        """The best filled line of marks that differ only in the dimension `along`, and what they share."""
        marks, others = self.main_marks(answer), [each for each in self.tally.by if each.key != along]
        lines = [line for _, line in marks.groupby([each.key for each in others], observed=True)]
        line = max(lines, key=lambda each: (len(common(each)) > 1, each["count"].sum()))
        shared = phrase_of(line.iloc[0], [each.key for each in others])
        return line.assign(name=list(map(DIMENSIONS[along].phrase, line[along]))), shared

    def _largest_group(self, answer: Answer) -> str:
        """Shares of different groups cannot be ranked together, so the sentence keeps to one."""
        marks, (by, split) = self.marks(answer), self.tally.by
        largest = marks[by.key].iloc[int(marks["count"].argmax())]
        own = marks[marks[by.key] == largest]
        own = own.assign(name=[split.phrase(name) for name in own[split.key]])
        says = later("Most common within it: {top}, with {top_value} of the group's deals.")
        found = extremes(own, self.axes(answer).scale, says, same_deals=True)
        group = tr("Each share is of its own group. The largest group is: {group}.", group=by.phrase(largest))
        return f"{group} {found}"


def _ranked_people(table: pd.DataFrame, key: str) -> pd.DataFrame:
    """The most active players or teams by their first figure, with those who have too few deals last."""
    first = table.drop_duplicates(key).nlargest(_MOST_PLAYERS, "deals")
    order = first.assign(few=first["deals"] < ENOUGH).sort_values(["few", "value"])[key].tolist()
    shown = table[table[key].isin(order)]
    return shown.assign(**{key: pd.Categorical(shown[key].tolist(), order)})
