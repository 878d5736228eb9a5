"""The filters above a page's charts."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

import streamlit as st

from trickbook.dashboard.charts.footer import who
from trickbook.dashboard.runtime import address, session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.widgets.competition_choice import competition_names
from trickbook.dashboard.widgets.controls import choice, show_refusal, switch, typed
from trickbook.dashboard.widgets.demo import offer_data
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.prose import label, notice, prose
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
    if people_only and not cached(find_groups, store, chosen, True):
        chosen = replace(chosen, rules=None)  # other pages may have shown rules that only bots have played
    fitting = cached(find_groups, store, chosen, with_results)
    group = min(fitting, key=lambda each: people_first and not each.is_people, default=None)
    if not sources or (people_only and not available and wide == Filters()):
        offer_data(people_only=bool(sources))
        return None
    _boxes(group, chosen, available, sources, with_rules=with_rules, people_only=people_only)
    _chips(sources)
    _say_what_is_shown(group, chosen)
    return group and replace(group, filters=group.own_filters)


def _with_known_source(chosen: Filters, sources: dict[int, str]) -> Filters:
    if chosen.source is not None and chosen.source not in sources:
        notice(tr("That import or simulation is no longer there, so all are shown."), "warning")
        address.pin(session.filter_parameters(chosen := Filters()))
    return chosen


def _boxes(
    group: Group | None,
    chosen: Filters,
    available: list[Group],
    sources: dict[int, str],
    *,
    with_rules: bool,
    people_only: bool,
) -> None:
    shown, in_address = group.own_filters if group else chosen, session.filters()
    pinned = replace(shown, competition=in_address.competition) if group else in_address
    address.pin(session.filter_parameters(pinned))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="small", key="filters"):
        _game(available, shown.game)
        if of_game := [each for each in available if each.game == shown.game]:
            if with_rules:
                _rules(of_game, shown)
            kinds = {each.own_filters.played_by for each in of_game}
            if not people_only or len(kinds) > 1 or of_game[0].is_practice:
                _played_by(of_game, shown)
        players = cached(all_players, session.store(), bool(group and group.made_up))
        _more(sources, sorted(players, key=str.casefold))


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


def _game(available: list[Group], game: str | None) -> None:
    present = {group.game for group in available} | {game}
    names: dict[str | None, str] = {key: tr(each.title) for key, each in GAMES.items() if key in present}
    if names:
        switch(tr("Game"), "game", names, game, lambda picked: _change(game=picked, rules=None))


def _rules(groups: list[Group], shown: Filters) -> None:
    stored = [each.rules[0] for each in groups]
    rule_sets = in_preset_order([*stored, Rules.of(shown.rules)] if shown.rules else stored)
    _select(tr("Rules"), "rules", {rules.name: session.rules_title(rules) for rules in rule_sets}, shown)


def _played_by(groups: list[Group], shown: Filters) -> None:
    names = filter(None, [*(each.own_filters.played_by for each in groups), shown.played_by])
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


def _more(sources: dict[int, str], players: list[str]) -> None:
    chosen = session.filters()
    with st.popover(tr("More filters"), icon=":material/filter_list:", key="more-filters"):
        choice(
            tr("Source"),
            "source",
            {0: tr("All")} | sources,
            chosen.source or 0,
            lambda picked: _change(source=picked or None),
        )
        if stored := competition_names():
            choice(
                tr("Competition"),
                "competition",
                {"": tr("All")} | stored,
                chosen.competition or "",
                lambda picked: _change(competition=picked or None),
            )
        names = {"": tr("All")} | {name: name for name in [*players, *filter(None, [chosen.player])]}
        choice(
            tr("Player"), "player", names, chosen.player or "", lambda picked: _change(player=picked or None)
        )
        _day(tr("From"), "since", chosen.since)
        _day(tr("Until"), "until", chosen.until)


def _day(title: str, field: str, value: date | None) -> None:
    box = typed(field, value, lambda picked: _change(**{field: picked}))
    st.date_input(title, min_value=date.min, max_value=date.max, format="DD-MM-YYYY", **box)
    show_refusal(box["key"])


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
                st.button(
                    label(text),
                    f"chip-{field}",
                    on_click=action(session.set_parameter, field, None),
                    icon=":material/close:",
                    icon_position="right",
                    size="small",
                    wrap=True,
                )
        if any(active.values()):
            clear = action(session.set_filters, Filters())
            st.button(tr("Clear filters"), type="tertiary", size="small", on_click=clear)
