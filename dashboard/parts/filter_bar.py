"""The filters above a page's charts."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

import streamlit as st

from trickbook.dashboard.charts.footer import who
from trickbook.dashboard.parts import session
from trickbook.dashboard.parts.cache import cached, sharing
from trickbook.dashboard.parts.controls import bound, choice, switch
from trickbook.dashboard.parts.demo import offer_data
from trickbook.dashboard.parts.prose import notice
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.engine.rules import GAMES, Rules
from trickbook.pipelines.selection import PEOPLE, Filters
from trickbook.pipelines.stats.groups import Group, find_groups, in_preset_order
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import list_sources

_TOGETHER = "*"


def filter_bar(
    *, people_only: bool = False, people_first: bool = False, with_rules: bool = True
) -> Group | None:
    """Show the filters, and return the group that they pick. If there is none, the page says so already."""
    store = session.store()
    with sharing(lambda: (store,)):
        sources = cached(list_sources, store)
        chosen = session.filters()
        if chosen.source is not None and chosen.source not in (source.source_id for source in sources):
            notice(tr("That import or simulation is no longer there, so all are shown."), "warning")
            session.set_filters(chosen := Filters())
        chosen = replace(chosen, played_by=PEOPLE) if people_only else chosen
        wide = replace(chosen, game=None, rules=None, played_by=PEOPLE if people_only else None, pool=False)
        available, fitting = cached(find_groups, store, wide), cached(find_groups, store, chosen)
        if people_only and not fitting:
            # The other pages may have been showing rules that only bots have played.
            fitting = cached(find_groups, store, chosen := replace(chosen, rules=None))
        players = cached(_players, store)
    if not sources or (people_only and not available and wide == Filters(played_by=PEOPLE)):
        offer_data(people_only=bool(sources))
        return None
    group = min(fitting, key=lambda each: people_first and not each.is_people, default=None)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="small", key="filters"):
        game = group.game if group else chosen.game
        _game(available, game)
        _rules_and_players(
            [each for each in available if each.game == game], group, chosen, people_only, with_rules
        )
        _more({source.source_id: f"{source.source_id}. {source.name}" for source in sources}, players)
    if group is None:
        notice(tr("No deals pass these filters."))
        return None
    if chosen.pool:
        return replace(group, filters=replace(chosen, game=group.game))
    return replace(
        group,
        filters=replace(chosen, game=group.game, rules=group.rules[0].name, played_by=group.played_by[0]),
    )


def _players(store: Store) -> list[str]:
    with store.read() as connection:
        return [
            name
            for (name,) in connection.execute(
                "SELECT DISTINCT player FROM seats ORDER BY lower(player)"
            ).fetchall()
        ]


def _change(**changes: Any) -> None:
    """Choices that the change leaves without deals give way, the narrowest first."""
    chosen = replace(session.filters(), **changes)
    for loosened in ("", "played_by", "rules", "game"):
        if loosened and loosened not in changes:
            nothing: dict[str, Any] = {loosened: None}
            chosen = replace(chosen, **nothing)
        try:
            if cached(find_groups, session.store(), chosen):
                break
        except TrickbookError:
            continue
    session.set_filters(chosen)


def _game(available: list[Group], game: str | None) -> None:
    present = {group.game for group in available} | {game}
    names: dict[str | None, str] = {key: tr(name) for key, name in GAMES.items() if key in present}
    if names:
        switch(tr("Game"), "game", names, game, lambda picked: _change(game=picked, rules=None))


def _rules_and_players(
    groups: list[Group], group: Group | None, chosen: Filters, people_only: bool, with_rules: bool
) -> None:
    if not groups:
        return
    game = groups[0].game
    rules = _TOGETHER if chosen.pool and not chosen.rules else group.rules[0].name if group else chosen.rules
    played_by = (
        _TOGETHER
        if chosen.pool and not chosen.played_by
        else group.played_by[0]
        if group
        else chosen.played_by
    )

    def pick(new_rules: str | None, new_players: str | None, changed: str) -> None:
        picked = {
            key: None if value == _TOGETHER else value
            for key, value in (("rules", new_rules), ("played_by", new_players))
        }
        pool = _TOGETHER in (new_rules, new_players)
        session.set_filters(
            replace(
                session.filters(), game=game, rules=picked["rules"], played_by=picked["played_by"], pool=pool
            )
        )
        _change(**{changed: picked[changed]})

    if with_rules:
        titles = {each.name: each.title for each in in_preset_order(each.rules[0] for each in groups)}
        titles |= {rules: Rules.of(rules).title} if rules and rules != _TOGETHER else {}
        _select(tr("Rules"), "rules", titles, rules, lambda picked: pick(picked, played_by, "rules"))
    if not people_only:
        names = {name: who(name) for each in groups for name in each.played_by}
        names |= {played_by: who(played_by)} if played_by and played_by != _TOGETHER else {}
        _select(
            tr("Played by"), "played_by", names, played_by, lambda picked: pick(rules, picked, "played_by")
        )


def _select(
    title: str, key: str, names: dict[str, str], value: str | None, change: Callable[[str | None], None]
) -> None:
    offered: dict[str | None, str] = {**names}  # type: ignore[dict-item]
    if len(names) > 1 or value == _TOGETHER:
        offered[_TOGETHER] = tr("All, counted together")
    choice(title, key, offered, value, change, width=175)


def _more(sources: dict[int, str], players: list[str]) -> None:
    chosen = session.filters()
    active = sum(value is not None for value in (chosen.source, chosen.player, chosen.since, chosen.until))
    title = tr("More filters") + (f" ({active})" if active else "")
    with st.popover(
        title, icon=":material/filter_list:", type="primary" if active else "secondary", key="more-filters"
    ):
        choice(
            tr("Source"),
            "source",
            {0: tr("All")} | sources,
            chosen.source or 0,
            lambda picked: _change(source=picked or None),
        )
        names = {"": tr("All")} | {name: name for name in [*players, *filter(None, [chosen.player])]}
        choice(
            tr("Player"), "player", names, chosen.player or "", lambda picked: _change(player=picked or None)
        )
        _day(tr("From"), "since", chosen.since)
        _day(tr("Until"), "until", chosen.until)
    if chosen != Filters():
        st.button(tr("Clear filters"), type="tertiary", on_click=session.set_filters, args=(Filters(),))


def _day(title: str, field: str, value: date | None) -> None:
    key, changed = bound(field, value, lambda picked: _change(**{field: picked}))
    st.date_input(title, None, date.min, date.max, key=key, on_change=changed, format="DD-MM-YYYY")
