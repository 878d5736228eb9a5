"""What follows an import: the standings, or the match."""

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.scripts import reveal
from trickbook.dashboard.views.importing.draft import Draft
from trickbook.dashboard.views.importing.standings_preview import standings_filters
from trickbook.dashboard.widgets.pages import go_to, link
from trickbook.dashboard.widgets.prose import notice, prose
from trickbook.engine.language import tr, trn
from trickbook.pipelines.importing import Report
from trickbook.pipelines.importing.stored_deals import matches_of
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.short_matches import count_as_finished


def done(draft: Draft, report: Report, alone: bool) -> None:
    stops_short = {} if report.results else cached(_matches_of, session.own_store(), report.source_id)
    matches = list(stops_short)
    # With rows left out, it is those that a match lacks.
    unfinished = [] if report.rejected else [match for match in matches if stops_short[match]]
    is_fresh, draft.is_fresh = draft.is_fresh, False
    if is_fresh and alone and len(matches) == 1 and not (unfinished or report.rejected):
        go_to("matches", Filters(), own=True, match=str(matches[0]))
    _what_was_stored(report)
    reveal(f"card-{draft.key}" if is_fresh else None)
    if unfinished:
        _offer_to_finish(draft, unfinished)
    with st.container(horizontal=True):
        chosen = Filters(source=report.source_id)
        if report.results:
            link("standings", tr("See the standings"), standings_filters(report), own=True)
            return
        if len(matches) == 1:
            link("matches", tr("Open the match"), Filters(), own=True, match=str(matches[0]))
        else:
            link("matches", filters=chosen, own=True)
        link("overview", tr("See it in the charts"), chosen, own=True)
        link("players", filters=chosen, own=True)


def _matches_of(store: Store, source_id: int) -> dict[int, bool]:
    with store.read() as connection:
        return matches_of(connection, source_id)


def _what_was_stored(report: Report) -> None:
    text = trn("Imported {count} new deal.", "Imported {count} new deals.", report.imported)
    if report.results:
        text = trn("Imported {count} new result.", "Imported {count} new results.", report.imported)
    notice(f"{text} {tr('What was stored is brought up to date.')}" if report.replaced else text, "success")
    if report.notes:  # since what was typed with the click may have added some
        with st.expander(tr("Notes")):
            prose("\n".join(report.notes), "small")
    if report.rejected:
        left_out = trn(
            "{count} bad row was left out.", "{count} bad rows were left out.", len(report.rejected)
        )
        prose(left_out, "small")


def _offer_to_finish(draft: Draft, matches: list[int]) -> None:
    def finish() -> None:
        with store.write() as connection:
            count_as_finished(connection, matches)
        draft.is_fresh = True

    store = session.own_store()
    text = trn(
        "{count} match stops short of its end, so it has no winner. Was that all that was played?",
        "{count} matches stop short of their end, so they have no winner. Was that all that was played?",
        len(matches),
    )
    notice(text)
    st.button(tr("Count as finished"), f"{draft.key}-finish", on_click=action(finish), icon=":material/flag:")
