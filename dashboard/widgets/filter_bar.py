"""The filters above a page's charts."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from trickbook.dashboard.charts.footer import who
from trickbook.dashboard.runtime import address, session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.widgets.competition_choice import competition_names
from trickbook.dashboard.widgets.controls import button, choice, date_box, switch
from trickbook.dashboard.widgets.demo import offer_data
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.prose import notice, prose
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr
from trickbook.pipelines.competitions import competition_title
from trickbook.pipelines.players.names import all_players
from trickbook.pipelines.selection import MADE_UP, PEOPLE, Filters
from trickbook.pipelines.stats.groups import Group, find_choices, find_groups, in_preset_order
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import list_sources

_TOGETHER = "*"


def filter_bar(
    *,
    people_only: bool = False,
    people_first: bool = False,
    with_rules: bool = True,
    or_practice: bool = False,
    one_competition: Callable[[Filters], str | None] | None = None,
) -> Group | None:
    """Show the filters, and return the group that they pick. If there is none, the page says so already.

    `one_competition` picks one where the user has not. That stays out of the address, so other pages show all.
    """
    store = session.store()
    sources = {each.source_id: f"{each.source_id}. {each.name}" for each in cached(list_sources, store)}
    chosen = _with_known_source(session.filters(), sources)
    wide = replace(chosen, game=None, rules=None, played_by=None, pool=False)
    with_results = people_only or people_first
    available = cached(find_choices, store, wide, with_results)
    if people_only:
        available = [each for each in available if each.is_people or (or_practice and each.is_practice)]
        chosen = _of_people(chosen, available)
    if one_competition and (picked := one_competition(chosen)):
        chosen = replace(chosen, competition=picked)
        available = cached(find_choices, store, replace(wide, competition=picked), True)
    if not with_results and _has_results_only(store, chosen):
        prose(tr("Those results have no deals to analyse, so other deals are shown."), "small")
        available = cached(find_choices, store, chosen := Filters(), False)
        address.pin(session.filter_parameters(chosen))
    chosen = _with_played_rules(store, chosen) if people_only else chosen
    fitting = cached(find_groups, store, chosen, with_results)
    group = min(fitting, key=lambda each: people_first and not each.is_people, default=None)
    if not sources or (people_only and not available and wide == Filters()):
        offer_data(people_only=bool(sources))
        return None
    shown = group.own_filters if group else chosen
    _pin(group)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="small", key="filters"):
        _main_boxes(available, shown, with_rules=with_rules, people_only=people_only)
        _more(sources, group)
    _chips(sources)
    _say_what_is_shown(group, chosen)
    return group and replace(group, filters=group.own_filters)


def _pin(group: Group | None) -> None:
    in_address = session.filters()
    pinned = replace(group.own_filters, competition=in_address.competition) if group else in_address
    address.pin(session.filter_parameters(pinned))


def _with_known_source(chosen: Filters, sources: dict[int, str]) -> Filters:
    if chosen.source is not None and chosen.source not in sources:
        notice(tr("That import or simulation is no longer there, so all are shown."), "warning")
        address.pin(session.filter_parameters(chosen := Filters()))
    return chosen


def _say_what_is_shown(group: Group | None, chosen: Filters) -> None:
    if group is None and cached(find_groups, session.store(), chosen, True):
        notice(tr("These are results without deals. They show in the standings."))
        link("standings")
    elif group is None:
        notice(tr("No deals pass these filters."))
    elif group.made_up:
        prose(
            tr("These people are made up: they belong to the demo, and never count with your own players."),
            "small",
        )


def _of_people(chosen: Filters, available: list[Group]) -> Filters:
    """Unless people are chosen already, choose real people, else the user's games against bots, else the demo's people."""
    practice = [each.own_filters for each in available if each.is_practice]
    if chosen.played_by in (PEOPLE, MADE_UP, *(each.played_by for each in practice)):
        return chosen
    if practice and not any(each.is_people and not each.made_up for each in available):
        return practice[0]
    return replace(chosen, played_by=PEOPLE)


def _with_played_rules(store: Store, chosen: Filters) -> Filters:
    """Other pages may have shown rules that only bots have played."""
    return chosen if cached(find_groups, store, chosen, True) else replace(chosen, rules=None)


def _has_results_only(store: Store, chosen: Filters) -> bool:
    """Whether the filters pass results but no deals, while there are other deals to show."""
    if cached(find_groups, store, chosen, False):
        return False
    return bool(cached(find_groups, store, chosen, True) and cached(find_groups, store, Filters()))


def _change(**changes: Any) -> None:
    """If the change leaves no deals, clear other filters until some pass, the narrowest first."""
    chosen = replace(session.filters(), **changes)
    replace(chosen, rules=None).resolved(session.store())  # refuses dates that are the wrong way round
    for loosened in ("", "played_by", "rules", "game"):
        if loosened and loosened not in changes:
            nothing: dict[str, Any] = {loosened: None}
            chosen = replace(chosen, **nothing)
        if cached(find_groups, session.store(), chosen, True):
            break
    else:
        chosen = replace(session.filters(), **changes)
    session.set_filters(chosen)
    session.set_parameter("page", None)  # the list has changed, so start at its first page


def _main_boxes(available: list[Group], shown: Filters, *, with_rules: bool, people_only: bool) -> None:
    """The game, its rules, and who played."""
    present = {group.game for group in available} | {shown.game}
    games: dict[str | None, str] = {key: tr(each.title) for key, each in GAMES.items() if key in present}
    if games:
        switch(tr("Game"), "game", games, shown.game, lambda picked: _change(game=picked, rules=None))
    groups = [each for each in available if each.game == shown.game]
    if groups and with_rules:
        stored = [each.rules[0] for each in groups]
        rule_sets = in_preset_order([*stored, Rules.of(shown.rules)] if shown.rules else stored)
        _select(tr("Rules"), "rules", {rules.name: session.rules_title(rules) for rules in rule_sets}, shown)
    kinds = dict.fromkeys(each.own_filters.played_by for each in groups)
    if groups and (not people_only or len(kinds) > 1 or groups[0].is_practice):
        names = filter(None, [*kinds, shown.played_by])
        _select(tr("Played by"), "played_by", {name: who(name) for name in names}, shown)


def _select(title: str, field: str, names: dict[str | None, str], shown: Filters) -> None:
    """The box for `rules` or `played_by`. When pooling, the one that is not set is counted together."""
    values = {
        key: getattr(shown, key) or (_TOGETHER if shown.pool else None) for key in ("rules", "played_by")
    }

    def pick(picked: str | None) -> None:
        both = values | {field: picked}
        fields: dict[str, Any] = {key: None if value == _TOGETHER else value for key, value in both.items()}
        session.set_filters(
            replace(session.filters(), game=shown.game, pool=_TOGETHER in both.values(), **fields)
        )
        _change(**{field: fields[field]})

    if len(names) > 1 or values[field] == _TOGETHER:
        names = names | {_TOGETHER: tr("All, counted together")}
    choice(
        title, field, names, values[field], pick, width=175 if len(names.get(values[field], "")) < 20 else 260
    )


def _more(sources: dict[int, str], group: Group | None) -> None:
    chosen = session.filters()
    players = sorted(cached(all_players, session.store(), bool(group and group.made_up)), key=str.casefold)

    def box(title: str, field: str, names: dict[Any, str]) -> None:
        names = {"": tr("All")} | names
        choice(title, field, names, getattr(chosen, field) or "", lambda new: _change(**{field: new or None}))

    with st.popover(tr("More filters"), icon=":material/filter_list:", key="more-filters"):
        box(tr("Source"), "source", sources)
        if stored := competition_names():
            box(tr("Competition"), "competition", stored)
        box(tr("Player"), "player", {name: name for name in [*players, *filter(None, [chosen.player])]})
        date_box(tr("From"), "since", chosen.since, lambda day: _change(since=day))
        date_box(tr("Until"), "until", chosen.until, lambda day: _change(until=day))


def _chips(sources: dict[int, str]) -> None:
    """The filters that would otherwise be out of sight. A tap takes one away."""
    chosen = session.filters()
    active = {
        "competition": chosen.competition and competition_title(chosen.competition),
        "source": chosen.source and tr("Source: {name}", name=sources[chosen.source]),
        "player": chosen.player and tr("Player: {name}", name=chosen.player),
        "since": chosen.since and tr("From {day}", day=chosen.since),
        "until": chosen.until and tr("Until {day}", day=chosen.until),
    }
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="chips"):
        for field, text in active.items():
            if text:
                remove = action(session.set_parameter, field, None)
                button(text, remove, f"chip-{field}", "close", icon_position="right", size="small", wrap=True)
        if any(active.values()):
            clear = action(session.set_filters, Filters())
            button(tr("Clear filters"), clear, type="tertiary", size="small")
