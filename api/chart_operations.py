"""What a command and its method of `Database` both do to get a chart or its table."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from trickbook.dashboard.charts.answers import answer, answers
from trickbook.dashboard.charts.catalogue import catalogue, find_chart
from trickbook.dashboard.charts.chart import Answer, Request
from trickbook.engine.errors import UsageError
from trickbook.engine.language import tr
from trickbook.pipelines.club.standings import competition_to_show
from trickbook.pipelines.playbooks.naming import written_out
from trickbook.pipelines.seasons import find_season, save_season
from trickbook.pipelines.selection import PEOPLE, Filters
from trickbook.pipelines.store.database import Store


def chart_list(game: str | None = None) -> list[dict[str, Any]]:
    return [
        {"name": each.name, "title": tr(each.title), "games": each.games, "options": dict(each.options)}
        | {"method": each.method.value}
        for each in catalogue().values()
        if game is None or game in each.games
    ]


def request_for(store: Store, name: str, filters: Filters, options: Mapping[str, object] | None) -> Request:
    """With the playbooks that the options name written out."""
    given = {key: str(value) for key, value in (options or {}).items()}
    for key in given.keys() & ({"playbook", "against"} if "playbook" in given else {"bots"}):
        given[key] = written_out(store, given[key], files=True)
    return Request(name, filters, given)


def every_answer(store: Store, request: Request) -> Iterator[Answer]:
    """Each value in a list of filters gets its own, unless the chart or `pool` takes them together."""
    scope, apart = find_chart(request.chart).scope, ["player"]
    if scope == "rules":
        apart += ["game", "rules"]
    elif not request.filters.pool:
        apart += ["played_by"] if scope == "game" else ["played_by", "rules"]
    for filters in request.filters.one_by_one(*apart):
        for found in answers(store, replace(request, filters=filters)):
            if "player" in dict(request.filters.lists) and found.statistic and "player" not in found.table:
                named = replace(found.statistic, table=found.table.assign(player=filters.player))
                found = replace(found, statistic=named)
            yield found


def one_answer(store: Store, request: Request) -> Answer:
    listed = every_answer(store, request) if request.filters.lists else ()
    fitting = [each for each in listed if not each.table.empty]
    if len(fitting) > 1:
        raise UsageError(
            tr(
                "These lists give several charts. Ask for one at a time, or count rules and bots together with pool=True."
            )
        )
    return fitting[0] if fitting else answer(store, request)


def standings_request(
    store: Store, filters: Filters, given: Mapping[str, object], save: str | None = None
) -> Request:
    """The competition is settled first, since it decides the rules. `save` is a name to keep the season under."""
    options = {key: str(value) for key, value in given.items() if value is not None}
    people = replace(filters, played_by=filters.played_by or PEOPLE).resolved(store)
    season = find_season(store, options)
    people = replace(people, competition=competition_to_show(store, people, season))
    if save is not None:
        season = season.within(people)._replace(name=save, source_id=None)
        options["season"] = save_season(store, season, replace=save == options.get("season")).name
    return Request("standings", people, options)
