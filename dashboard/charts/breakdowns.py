"""Most charts are a measure by a dimension or two. This makes a catalogue entry of one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import pandas as pd

from trickbook.dashboard.charts.chart import Answer, Chart, Method
from trickbook.dashboard.charts.figures import Figure, Scale
from trickbook.dashboard.charts.findings import HIGHEST_AND_LOWEST, MOST_COMMON, extremes
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, Shape, columns
from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.stats.breakdown import breakdown, distribution
from trickbook.pipelines.stats.dimensions import DIMENSIONS
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.measures import EVERY_DEAL, MEASURES
from trickbook.pipelines.stats.needs import Need, together
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.stats.tally import Tally

Names: TypeAlias = "pd.Categorical[str]"
_MOST_PLAYERS = 24
_NO_MATCH_ENDED = later("None of these deals ends a match. Add a match that was played to the end.")


def tally_of(by: str = "", measures: str = "", *, own_contracts: bool = True) -> Tally:
    """From keys with spaces between them. With no measure, it is for the deals' shares."""
    chosen = tuple(MEASURES[key] for key in measures.split()) or (EVERY_DEAL,)
    return Tally(tuple(DIMENSIONS[key] for key in by.split()), chosen, own_contracts)


def named(column: pd.Series, name: Callable[[Any], str]) -> Names:
    """A column as the text that a reader sees, in the column's own order."""
    values = column.tolist()
    present = dict.fromkeys(values)
    order = column.dtype.categories.tolist() if isinstance(column.dtype, pd.CategoricalDtype) else present
    names = {value: name(value) for value in order if value in present}
    places = {text: place for place, text in enumerate(dict.fromkeys(names.values()))}
    return pd.Categorical.from_codes([places[names[value]] for value in values], pd.Index(list(places)), True)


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
    says: str = ""  # a template for `extremes`
    unit: str = ""  # the value axis, where several measures share it
    reference: float | None = None

    @property
    def is_distribution(self) -> bool:
        return self.tally.measures == (EVERY_DEAL,)

    @property
    def needs(self) -> tuple[Need, ...]:
        return together(need for part in self.tally.parts for need in part.needs)

    def chart(self, name: str, section: str, title: str, reading: str, **more: Any) -> Chart:
        own: dict[str, Any] = {
            "query": self.query,
            "figure": self.figure,
            "finding": self.finding,
            "method": Method.DESCRIBES,
            "applies": self.tally.applies,
            "needs": self.needs,
        }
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
            table = table[table["measure"] == self.tally.measures[0].key]
        if self.tally.by and self.tally.by[0].key == "player":
            table = _ranked_players(table)
        keys = [named(table[dimension.key], dimension.label) for dimension in self.tally.by]
        if several or not keys:
            keys.append(named(table["measure"], lambda key: measures[key].label(answer.game) or key))
        marks = as_marks(table, *keys)
        if len(self.tally.by) == 2 or (self.tally.by and not several):
            phrases = [
                [dimension.phrase(name) for name in table[dimension.key].tolist()]
                for dimension in self.tally.by
            ]
            marks["name"] = [listed(parts) for parts in zip(*phrases, strict=True)]
        return marks

    def axes(self, answer: Answer) -> Axes:
        measure = self.tally.measures[0]
        scale = Scale(tr(self.unit) or measure.label(answer.game), measure.is_percentage)
        labels, series, *_ = [*(dimension.heading(answer.game) for dimension in self.tally.by), "", ""]
        return Axes(scale, labels, series, self.reference)

    def figure(self, answer: Answer, look: Look) -> Figure:
        return self.shape(self.marks(answer), self.axes(answer), look)

    def finding(self, answer: Answer) -> str:
        marks = self.marks(answer)
        if self.is_distribution and len(self.tally.by) == 2:
            return self._largest_group(answer)
        if self.tally.by and len(self.tally.measures) > 1:
            marks = marks[marks["measure"] == self.tally.measures[0].key]
            marks = marks.assign(series="") if len(self.tally.by) == 1 else marks
        says = self.says or (MOST_COMMON if self.is_distribution else HIGHEST_AND_LOWEST)
        return extremes(
            marks, self.axes(answer).scale, says, same_deals=self.is_distribution or not self.tally.by
        )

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


def _ranked_players(table: pd.DataFrame) -> pd.DataFrame:
    """The most active players by their first figure, with those who have too few deals last."""
    first = table.drop_duplicates("player").nlargest(_MOST_PLAYERS, "deals")
    order = first.assign(few=first["deals"] < ENOUGH).sort_values(["few", "value"])["player"].tolist()
    shown = table[table["player"].isin(order)]
    return shown.assign(player=pd.Categorical(shown["player"].tolist(), order))
