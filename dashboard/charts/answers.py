"""From a request to its answer: choosing the deals, and running the chart's query."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import pandas as pd

from trickbook.dashboard.charts import empty
from trickbook.dashboard.charts.catalogue import find_chart, narrower_than
from trickbook.dashboard.charts.chart import Answer, Chart, Request
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.language import listed, tr
from trickbook.pipelines.house_rules import house_rules
from trickbook.pipelines.selection import PEOPLE, Filters
from trickbook.pipelines.stats.groups import Group, find_games, find_groups
from trickbook.pipelines.store.connections import reading_often
from trickbook.pipelines.store.database import Store


def answer(store: Store, request: Request) -> Answer:
    """The chart for the likeliest group that has data for it."""
    first = None
    for each in answers(store, request):
        if not each.table.empty:
            return each
        first = first or each
    chart, _ = _chart(request)
    return first or Answer(chart, request, None, cause=_why_no_group(store, chart, request.filters))


def answers(store: Store, request: Request) -> Iterator[Answer]:
    """The chart for every group of deals that passes the filters. Groups are never mixed unless asked."""
    chart, options = _chart(request)
    for group in _groups(store, chart, request.filters.resolved(store)):
        with reading_often():
            found = answer_for(group, chart, options)
        yield found


def answer_for(group: Group, chart: Chart, options: Mapping[str, str]) -> Answer:
    """For a group of the chart's scope, with every option given. A narrower chart may answer in its place."""
    if chart.scope == "rules":
        filters = Filters(group.game, group.rules[0].name)
    else:
        filters = replace(group.own_filters, rules=None) if chart.scope == "game" else group.own_filters
    request = Request(chart.name, filters, options)
    found = chart.query(group, options)
    for narrower in narrower_than(chart) if empty.lacks_records(found) else ():
        other = answer_for(group, narrower, narrower.options) if fits_group(narrower, group) else None
        # The wider question stays as long as it rests on half as many deals.
        if other and other.statistic and other.statistic.deals > 2 * found.deals:
            return other
    if group.results and not (group.deals or found.cause):
        found = replace(found, cause=empty.ONLY_RESULTS)
    return Answer(chart, request, found, house_rules(group.store))


def labelled_table(found: Answer) -> pd.DataFrame:
    """An answer's table in plain types, led by game, rules and played_by, and closed by its method."""
    if found.statistic is None:
        return found.table
    basis = found.statistic.basis
    labels = {
        "game": basis.game,
        "rules": "; ".join(rules.name for rules in basis.rules),
        "played_by": "; ".join(basis.played_by),
    }
    table = found.table.assign(**{key: text for key, text in labels.items() if key not in found.table})
    if basis.made_up:
        table["made_up"] = True
    if found.chart.instead_of:
        table["chart"] = found.chart.name
    table["method"] = found.method.value
    plain = {str(name): table[name].tolist() for name in table.select_dtypes("category")}
    return table.assign(**plain)[[*labels, *table.columns.drop(list(labels))]]


def fits_group(chart: Chart, group: Group) -> bool:
    return any(map(chart.applies, group.rules)) and (PEOPLE in group.played_by or not chart.people_only)


def _chart(request: Request) -> tuple[Chart, Mapping[str, str]]:
    chart = find_chart(request.chart)
    for key in request.options.keys() - chart.options.keys():
        raise UsageError(
            tr(
                "Chart {chart} has no option “{name}”. Its options are: {choices}.",
                chart=chart.name,
                name=key[:40],
                choices=listed(chart.options) or tr("none"),
            )
        )
    options = {**chart.options, **request.options}
    return (chart.specialise(options) if chart.specialise else chart), options


def _why_no_group(store: Store, chart: Chart, filters: Filters) -> str:
    filters = filters.resolved(store)
    if chart.scope == "rules" or filters.game not in (None, *chart.games):
        return empty.OTHER_RULES
    groups = find_groups(store, filters, chart.people_only)
    if groups:
        fitting = any(chart.applies(rules) for group in groups for rules in group.rules)
        return empty.NO_PEOPLE if fitting else empty.OTHER_RULES
    if find_groups(store, Filters(), chart.people_only):
        return empty.NONE_PASS
    return empty.NO_PEOPLE if chart.people_only else empty.NO_DEALS


def _groups(store: Store, chart: Chart, filters: Filters) -> list[Group]:
    if chart.scope == "rules":
        named = map(
            Rules.of, [filters.rules] if filters.rules else filter(None, (chart.usual_rules, *PRESETS))
        )
        fitting = [rules for rules in named if filters.game in (None, rules.game) and chart.applies(rules)]
        return [Group(store, filters, (rules,)) for rules in fitting[:1]]
    by_game = chart.scope == "game"
    groups = find_games(store, filters) if by_game else find_groups(store, filters, chart.people_only)
    return [group for group in groups if fits_group(chart, group)]
