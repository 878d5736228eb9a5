"""What was understood of a file, shown before anything is stored."""

from collections.abc import Callable
from functools import partial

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
from trickbook.pipelines.importing.labels import teams_of
from trickbook.pipelines.importing.report import MatchTotals
from trickbook.pipelines.importing.summary import explanation
from trickbook.pipelines.readers.result_sheets.sizes import MATCH
from trickbook.pipelines.store.results import ResultRecord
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
    _show_rows(report)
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


def _match_row(match: MatchTotals) -> dict[str, object]:
    (team_a, team_b), (score_a, score_b) = match.teams, match.score
    return {
        tr("Match"): match.name,
        tr("Date"): match.played_on,
        tr("Team a"): team_a,
        tr("Team b"): team_b,
        tr("Deals"): match.deals,
        tr("Score of team a"): score_a,
        tr("Score of team b"): score_b,
    }


def _result_row(result: ResultRecord, of_matches: bool) -> dict[str, object]:
    outcome, (team_a, team_b) = result.outcome, teams_of(result.seating)
    return {
        tr("Date"): result.played_on,
        tr("Evening"): result.evening,
        tr("Round"): result.round,
        tr("Team a") if of_matches else tr("Player"): team_a,
        tr("Team b"): team_b,
        tr("Score of team a") if of_matches else tr("Total"): outcome.score_a,
        tr("Score of team b"): outcome.score_b,
        tr("Winners"): {"a": team_a, "b": team_b}.get(outcome.winner or ""),
        tr("Pits"): None if of_matches else outcome.pits_a,
        tr("Counts as"): tr(AMOUNTS[result.detail]) if result.detail in AMOUNTS else None,
        tr("Credited"): "✓" if outcome.credited else None,
    }


def _show_rows(report: Report) -> None:
    of_matches = MATCH in report.details
    for rows in (
        [*map(_match_row, report.matches)],
        [_result_row(each, of_matches) for each in report.results],
    ):
        if rows:
            table = pd.DataFrame(rows).dropna(axis="columns", how="all")
            st.dataframe(table, hide_index=True, placeholder="", height="auto" if len(table) < 7 else 250)
