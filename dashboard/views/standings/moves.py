"""Moving the results of the table that is shown to another competition, and undoing that."""

from dataclasses import replace

import streamlit as st

from trickbook.dashboard.charts.standings_sheet import evening_name
from trickbook.dashboard.runtime.actions import action, check_boxes, say
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.views.standings.regulations import open_competition
from trickbook.dashboard.widgets.competition_choice import competition_choice
from trickbook.dashboard.widgets.controls import button
from trickbook.dashboard.widgets.prose import prose
from trickbook.engine.errors import UsageError
from trickbook.engine.language import tr, trn
from trickbook.pipelines.club.moves import Moved, move_back, move_to
from trickbook.pipelines.club.standings import Standings
from trickbook.pipelines.competitions import DEFAULT


def offer_moving(standings: Standings, evening: str) -> None:
    club, origin, memory = standings.group, standings.season.competition, this_tab().memory
    if club.store.read_only or club.made_up:
        return
    key = f"move-from-{origin}"

    def move() -> None:
        check_boxes()
        if memory.get(key, origin) == origin:
            raise UsageError(tr("Choose the competition that they go to."))
        filters = replace(club.filters, competition=origin or DEFAULT)
        moved = move_to(club.store, memory[key], filters, evening)
        memory["moved"] = moved, origin
        del memory[key]
        open_competition(moved.competition or DEFAULT)
        say(str(moved))

    def undo(moved: Moved, back_to: str | None) -> None:
        say(str(move_back(club.store, moved, back_to)))
        memory.pop("moved", None)
        open_competition(back_to or DEFAULT)

    with st.expander(tr("Move to another competition"), icon=":material/move_item:", key="moving"):
        if evening:
            prose(tr("This moves the results of {evening}.", evening=evening_name(evening)))
        else:
            whole = trn(
                "This moves the evening in the table above.",
                "This moves all {count} evenings in the table above.",
                len(standings.evenings),
            )
            prose(f"{whole} {tr('To move less, first choose an evening, or a source under More filters.')}")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            competition_choice(
                key, memory.get(key, origin), lambda name: memory.update({key: name}), tr("Move to")
            )
            button(tr("Move the results"), action(move), "move")
        if "moved" in memory:
            with st.container(horizontal=True, vertical_alignment="center"):
                button(tr("Undo"), action(undo, *memory["moved"]), "undo-move", icon="undo")
                prose(str(memory["moved"][0]))
