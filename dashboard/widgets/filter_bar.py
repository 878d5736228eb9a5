"""The filters above a page's charts."""

from dataclasses import replace
from datetime import date
from typing import Any

import streamlit as st

from trickbook.dashboard.charts.footer import who
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.cache import cached, sharing
from trickbook.dashboard.widgets.controls import bound, choice, switch
from trickbook.dashboard.widgets.demo import offer_data
from trickbook.dashboard.widgets.prose import notice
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
        if of_game := [each for each in available if each.game == game]:
            shown = group.own_filters if group else chosen
            if with_rules:
                _rules(of_game, shown)
            if not people_only:
                _played_by(of_game, shown)
        _more({source.source_id: f"{source.source_id}. {source.name}" for source in sources}, players)
    if group is None:
        notice(tr("No deals pass these filters."))
        return None
    return replace(group, filters=group.own_filters)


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


def _rules(groups: list[Group], shown: Filters) -> None:
    stored = [each.rules[0] for each in groups]
    rule_sets = in_preset_order([*stored, Rules.of(shown.rules)] if shown.rules else stored)
    _select(tr("Rules"), "rules", {rules.name: rules.title for rules in rule_sets}, shown)


def _played_by(groups: list[Group], shown: Filters) -> None:
    names = [*(name for each in groups for name in each.played_by), *filter(None, [shown.played_by])]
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
    choice(title, field, names, values[field], pick, width=175)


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
