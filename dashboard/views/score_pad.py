from datetime import date
from functools import partial

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.views.importing.questions import EARLIEST_DAY, ask_for_players
from trickbook.dashboard.views.score_pad_entry import enter_deal, in_words, team_names
from trickbook.dashboard.widgets.controls import choice
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.prose import heading, notice, page_top, paragraph
from trickbook.dashboard.widgets.rules_picker import remembered_rules
from trickbook.dashboard.widgets.sheets import Row, text_table
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import isolated, number, tr
from trickbook.engine.rules import Rules
from trickbook.pipelines.club.score_pad import Pad, load_pad, recent_pads, start_pad
from trickbook.pipelines.selection import Filters


def show() -> None:
    pad = _open_pad()
    if pad is None:
        page_top(
            tr("Score pad"), tr("Keep score at the table. It does the sums, and stores every deal at once.")
        )
        _new_match()
        _earlier_matches()
        return
    page_top(tr("Score pad"), _terms(pad.rules))
    with st.container(width=560):
        _standing(pad)
        correcting = next(
            (deal for deal in pad.deals if deal.number == st.session_state.get("correcting")), None
        )
        if correcting or not pad.is_finished or st.toggle(tr("Play on")):
            with st.container(border=True, key="card-deal"), session.attending():
                enter_deal(pad, correcting)
        if pad.deals:
            _sheet(pad)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(tr("Another match"), on_click=_open, args=(None,), icon=":material/arrow_back:")
            if pad.deals:
                link("overview", tr("See it in the charts"), Filters(source=pad.source_id))


def _open(source_id: int | None) -> None:
    st.session_state.update(pad=source_id, correcting=None)
    session.set_parameter("pad", str(source_id or ""))


def _open_pad() -> Pad | None:
    """The address names the match, so that a phone which reloads the page is still in it."""
    asked = session.parameter("pad")
    source_id = int(asked) if asked.isdecimal() and len(asked) < 10 else st.session_state.get("pad")
    if not source_id:
        return None
    try:
        pad = load_pad(session.own_store(), source_id)
    except TrickbookError as error:
        notice(str(error), "warning")
        _open(None)
        return None
    st.session_state["pad"] = source_id
    session.set_parameter("pad", str(source_id))
    return pad


def _new_match() -> None:
    with st.container(border=True, key="card-new-match"), session.attending():
        heading(tr("New match"))
        rules = remembered_rules(tr("Rules"), "pad-rules")
        with st.form("new-match", border=False, enter_to_submit=False):
            players = ask_for_players("pad")
            day = st.date_input(tr("Date"), date.today(), EARLIEST_DAY, format="DD-MM-YYYY", width=150)
            started = st.form_submit_button(tr("Start"), type="primary", icon=":material/play_arrow:")
        if started:
            _open(start_pad(session.own_store(), rules, players, day))
            session.show_own_data()
            st.rerun()


def _earlier_matches() -> None:
    for pad in recent_pads(session.own_store()):
        with st.container(
            border=True, key=f"card-pad-{pad.source_id}", horizontal=True, vertical_alignment="center"
        ):
            standing = (
                f"{name} {number(total)}" for name, total in zip(team_names(pad), pad.totals, strict=True)
            )
            about = " · ".join(
                isolated(str(fact)) for fact in (pad.rules.title, pad.labels.played_on) if fact
            )
            st.html(paragraph(" · ".join(standing), "finding") + paragraph(about, "small"), width=420)
            title = tr("Open") if pad.is_finished else tr("Resume")
            st.button(title, f"open-{pad.source_id}", on_click=_open, args=(pad.source_id,))


def _terms(rules: Rules) -> str:
    if target := rules.options["target"]:
        return tr("{rules}, to {target} points.", rules=rules.title, target=number(int(target)))
    return tr("{rules}, {deals} deals.", rules=rules.title, deals=rules.options["deals"])


def _standing(pad: Pad) -> None:
    names, (a, b) = team_names(pad), pad.totals
    with st.container(border=True, key="card-standing", horizontal=True):
        for name, total in zip(names, pad.totals, strict=True):
            st.html(paragraph(number(total), "big") + paragraph(name, "finding"), width=150)
    if pad.is_finished:
        notice(
            tr("The match is a draw.") if a == b else tr("The match is won by {team}.", team=names[b > a]),
            "success",
        )


def _sheet(pad: Pad) -> None:
    rows = [Row([str(deal.number), in_words(pad, deal), *map(number, deal.score)]) for deal in pad.deals]
    rows.append(Row(["", tr("Total"), *map(number, pad.totals)], "sum"))
    text_table([tr("Deal"), tr("Contract"), *team_names(pad)], rows, words=[1])
    deals = {0: tr("Choose")} | {
        deal.number: f"{deal.number}: {in_words(pad, deal)}" for deal in reversed(pad.deals)
    }
    chosen = st.session_state.get("correcting") or 0
    change = partial(st.session_state.__setitem__, "correcting")
    choice(tr("Correct a deal"), "corrected-deal", deals, chosen if chosen in deals else 0, change)
