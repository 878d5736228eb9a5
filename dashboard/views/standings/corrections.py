"""Correcting or removing one score, and undoing that."""

from typing import Any

import numpy as np
import streamlit as st

from trickbook.dashboard.charts.standings_sheet import evening_name
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action, say
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.widgets.controls import button, remembered_choice
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.prose import label, prose
from trickbook.engine.language import later, number, tr
from trickbook.pipelines.club.corrections import correct, scores_of
from trickbook.pipelines.club.standings import Standings
from trickbook.pipelines.importing.labels import teams_of
from trickbook.pipelines.readers.cells import whole_number
from trickbook.pipelines.readers.result_sheets.sizes import EVENING, MATCH, ROUND
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.results import ADJUSTMENT, CARRIED, Outcome, StoredResult
from trickbook.pipelines.store.sources import Source, list_sources, undo_source

_KINDS = {
    MATCH: later("Match"),
    ROUND: later("Round"),
    EVENING: later("Total"),
    CARRIED: later("Carried over"),
    ADJUSTMENT: later("Penalty or bonus"),
}
_MOST_RESULTS, _MOST_CORRECTIONS = 40, 5


def offer_corrections(standings: Standings | None, shown_evening: str) -> None:
    store = session.store()
    earlier = [each for each in cached(list_sources, store) if each.kind == "correction"]
    if store.read_only or not (earlier or standings):
        return
    with st.expander(tr("Correct or remove a score"), icon=":material/edit:", key="correcting"):
        if standings:
            _choose_and_correct(standings, shown_evening)
        for source in reversed(earlier[-_MOST_CORRECTIONS:]):
            with st.container(horizontal=True, vertical_alignment="center"):
                undo = action(_undo, store, source)
                button(tr("Undo"), undo, f"undo-{source.source_id}", icon="undo")
                prose(source.name)


def _undo(store: Store, source: Source) -> None:
    undo_source(store, source.source_id)
    say(tr("The correction is undone."))


def _choose_and_correct(standings: Standings, shown_evening: str) -> None:
    store = standings.group.store
    with st.container(horizontal=True):
        players = {"": tr("Choose")} | {name: name for name in sorted(standings.players, key=str.casefold)}
        if not (player := remembered_choice(tr("Whose score"), "corrected-player", players, "")):
            return
        has_score = np.isfinite(standings.figures["played"][standings.players.index(player)])
        own = [evening for evening, has in zip(standings.evenings, has_score, strict=True) if has]
        names = {each: evening_name(each) for each in reversed(standings.evenings or [""])}
        likeliest = next(each for each in (shown_evening or None, *own[-1:], *names) if each in names)
        evening = remembered_choice(tr("On which evening"), "corrected-evening", names, likeliest)
    scores = cached(scores_of, store, standings.group, player, evening or None)
    for result in scores.results[-_MOST_RESULTS:]:
        _result(store, result, f"{player}, {names[evening]}")
    if scores.dealt:
        prose(
            tr("A match that was kept deal by deal is corrected on the score pad, or in its sheet."), "small"
        )
        link("matches", filters=standings.group.filters)
    elif not scores.results:
        prose(
            tr("There is no score on that evening. To add one, type it as an evening's total below."), "small"
        )


def _result(store: Store, result: StoredResult, whose: str) -> None:
    record, key = result.record, f"result-{result.result_id}-{result.version}"
    old, (team_a, team_b) = record.outcome, teams_of(record.seating)
    sides = {"a": team_a or tr("Team a"), "b": team_b or tr("Team b")}
    kind = tr("Round {number}", number=record.round) if record.round else tr(_KINDS[record.detail])
    titles = {"score_a": kind, "pits_a": tr("Pits")}
    if record.detail == MATCH:
        titles = {f"score_{side}": name for side, name in sides.items()}
    fields = {name: title for name, title in titles.items() if getattr(old, name) is not None}

    def keep(outcome: Outcome | None) -> None:
        change = f"{_figures(old, sides)} → {_figures(outcome, sides) if outcome else tr('removed')}"
        about = ", ".join([whose, *[kind] * (record.detail != EVENING)])
        correct(store, result, outcome, name := tr("Correction: {what}", what=f"{about}: {change}"))
        say(name)

    def save() -> None:
        texts = {name: st.session_state[f"{key}-{name}"].strip() for name in fields}
        typed: dict[str, Any] = {name: whole_number(text) if text else None for name, text in texts.items()}
        keep(old._replace(**typed) if fields else old._replace(winner=st.session_state[f"{key}-winner"]))

    with st.form(key):
        if record.detail == MATCH or sides["a"] not in whose:
            prose(kind if record.detail == MATCH else sides["a"], "small")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            for name, title in fields.items():
                st.text_input(label(title), str(getattr(old, name)), 12, f"{key}-{name}", width=150)
            if not fields:
                names = sides | {"draw": tr("Draw")}
                at = list(names).index(old.winner or "a")
                st.selectbox(tr("Winners"), names, at, names.__getitem__, f"{key}-winner", width=260)
            st.form_submit_button(tr("Save the score"), on_click=action(save), type="primary")
            st.form_submit_button(
                tr("Remove the score"), on_click=action(keep, None), icon=":material/delete:"
            )


def _figures(outcome: Outcome, sides: dict[str, str]) -> str:
    scores = [number(score) for score in outcome.scores if score is not None]
    return "–".join(scores) or sides.get(outcome.winner or "", tr("Draw"))
