"""What was understood of a file, shown before anything is stored."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.views.importing.columns import ask_about_columns
from trickbook.dashboard.views.importing.done import done
from trickbook.dashboard.views.importing.draft import Draft
from trickbook.dashboard.views.importing.names import ask_about_teams, ask_for_labels
from trickbook.dashboard.views.importing.questions import ask_questions
from trickbook.dashboard.views.importing.rows import bad_rows, offer_bad_rows
from trickbook.dashboard.widgets.prose import heading, label, notice, prose
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import isolated, later, listed, number, tr, trn
from trickbook.pipelines.competitions import competition_title
from trickbook.pipelines.importing import Report
from trickbook.pipelines.importing.fields import AMOUNTS
from trickbook.pipelines.importing.labels import Labels
from trickbook.pipelines.importing.summary import explanation
from trickbook.pipelines.readers.result_sheets.sizes import MATCH
from trickbook.pipelines.store.sources import list_sources

_DETAILS = {
    "score": later("scores only"),
    "result": later("contracts and results"),
    "cards": later("every card"),
    "match": later("results of whole matches"),
    "round": later("totals by round"),
    "evening": later("totals by evening"),
    "carried": later("totals carried forward"),
    "adjustment": later("penalties or bonuses"),
}
_MOST_NOTES = 8


def preview(draft: Draft, drafts: list[Draft]) -> None:
    sources = {source.source_id: source.name for source in cached(list_sources, session.own_store())}
    if draft.stored and draft.stored.source_id in sources:
        heading(isolated(sources[draft.stored.source_id] if draft.options.nameless else draft.upload.name))
        done(draft, draft.stored, alone=len(drafts) == 1)
        return
    heading(isolated(draft.upload.name))
    draft.stored, report = None, draft.trial()
    if not report.error:
        _understood(report)
    elif not report.open_questions:
        notice(str(report.error), "error")
    ask_questions(draft, report, drafts)
    for note in report.notes[:_MOST_NOTES]:
        notice(note)
    if len(report.notes) > _MOST_NOTES:
        with st.expander(tr("More notes")):
            prose("\n".join(report.notes[_MOST_NOTES:]), "small")
    _matches(report)
    _results(report)
    if draft.outlook:
        draft.outlook.show(report)
    ask_about_columns(draft, report)
    _reasons(report)
    # A form sends its boxes with the click. "Import all" stands outside any form, so several files have none.
    in_form = len(drafts) == 1
    with st.form(f"{draft.key}-form", border=False) if in_form else st.container():
        _boxes_and_buttons(draft, report, st.form_submit_button if in_form else st.button)
    if not report.open_questions:
        offer_bad_rows(draft, report)


def _boxes_and_buttons(draft: Draft, report: Report, button: Callable[..., bool]) -> None:
    apply = partial(button, on_click=action(draft.apply))
    draft.boxes = [
        *([] if report.open_questions else bad_rows(draft, report, apply)),
        *ask_about_teams(draft, report),
        *ask_for_labels(draft, report),
    ]
    if warning := draft.outlook and draft.outlook.other_weekday(report):
        notice(warning, "warning")
    if draft.refusal:
        notice(draft.refusal, "error")
    with st.container(horizontal=True):
        if draft.boxes:  # first, since Enter presses a form's first button
            apply(tr("Apply"), key=f"{draft.key}-apply")
        button(
            label(_import_title(draft, report)),
            key=f"{draft.key}-import",
            type="primary" if report.imported or report.replaced else "secondary",
            on_click=action(draft.store, report),
            disabled=bool(report.error) and not draft.boxes,
        )


def _import_title(draft: Draft, report: Report) -> str:
    title = trn("Import {count} deal", "Import {count} deals", report.imported)
    if draft.replaces and report.replaced:
        title = tr("Import and replace")
    elif not report.imported:
        title = tr("Import")
    elif report.results:
        title = trn("Import {count} result", "Import {count} results", report.imported)
    if report.error or not any(report.competitions):
        return title
    return f"{title} · {listed(map(competition_title, report.competitions[:3]))}"


def _reasons(report: Report) -> None:
    if report.reasons:
        with st.expander(tr("Why it is read this way"), icon=":material/help:"):
            prose("\n".join(explanation(report)), "small")


def _understood(report: Report) -> None:
    prose(
        tr(
            "{games}, under the rules {rules}, with {detail}.",
            games=listed(dict.fromkeys(tr(game_of(rules).title) for rules in report.rules)),
            rules=listed(session.rules_title(rules) for rules in report.rules[:6]),
            detail=listed(tr(_DETAILS[detail]) for detail in report.details),
        )
    )
    counts = {"new": report.imported, "known": report.duplicates, "bad": len(report.rejected)}
    says = later("New deals: {new}. Stored already: {known}. Bad rows: {bad}.")
    if report.results:
        says = later("New results: {new}. Stored already: {known}. Bad rows: {bad}.")
    prose(tr(says, **{name: number(count) for name, count in counts.items()}))


def _matches(report: Report) -> None:
    if not report.matches:
        return
    columns = {
        tr("Match"): [match.name for match in report.matches],
        tr("Date"): [match.played_on for match in report.matches],
        tr("Team a"): [match.teams[0] for match in report.matches],
        tr("Team b"): [match.teams[1] for match in report.matches],
        tr("Deals"): [match.deals for match in report.matches],
        tr("Score of team a"): [match.score[0] for match in report.matches],
        tr("Score of team b"): [match.score[1] for match in report.matches],
    }
    _show_table(columns)


def _results(report: Report) -> None:
    results = report.results
    if not results:
        return
    teams = [Labels(None, None, *each.seating).teams for each in results]
    of_matches = any(each.detail == MATCH for each in results)
    columns: dict[str, list[Any]] = {
        tr("Date"): [each.played_on for each in results],
        tr("Evening"): [each.evening for each in results],
        tr("Round"): [each.round for each in results],
        tr("Team a") if of_matches else tr("Player"): [a for a, _ in teams],
        tr("Team b"): [b for _, b in teams],
        tr("Score of team a") if of_matches else tr("Total"): [each.outcome.score_a for each in results],
        tr("Score of team b"): [each.outcome.score_b for each in results],
        tr("Winners"): [
            dict(zip("ab", names, strict=True)).get(each.outcome.winner or "")
            for each, names in zip(results, teams, strict=True)
        ],
        tr("Pits"): [None if of_matches else each.outcome.pits_a for each in results],
        tr("Counts as"): [tr(AMOUNTS[each.detail]) if each.detail in AMOUNTS else None for each in results],
        tr("Credited"): ["✓" if each.outcome.credited else None for each in results],
    }
    _show_table(columns)


def _show_table(columns: Mapping[str, object]) -> None:
    table = pd.DataFrame(columns).dropna(axis="columns", how="all")
    st.dataframe(table, hide_index=True, placeholder="", height="auto" if len(table) < 7 else 250)
