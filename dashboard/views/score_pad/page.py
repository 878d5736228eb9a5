from datetime import date
from functools import partial

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action, check_boxes, say
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.views.score_pad.entry import (
    being_corrected,
    enter_deal,
    has_unsaved_deal,
    start_correcting,
)
from trickbook.dashboard.views.score_pad.invitation import invite_phones
from trickbook.dashboard.views.score_pad.words import contract_text, score_text, team_names
from trickbook.dashboard.widgets.competition_choice import competition_choice, last_competition
from trickbook.dashboard.widgets.controls import button, choice
from trickbook.dashboard.widgets.pages import NEW_MATCH, link, open_match
from trickbook.dashboard.widgets.players_and_date import players_and_date
from trickbook.dashboard.widgets.prose import heading, notice, page_top, paragraph
from trickbook.dashboard.widgets.rules_picker import remembered_rules
from trickbook.dashboard.widgets.text_table import TableRow, figure_table
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import isolated, number, tr, trn
from trickbook.pipelines.club.score_pad import Pad, load_pad, move_pad, recent_pads, relabel_pad, start_pad
from trickbook.pipelines.competitions import competitions
from trickbook.pipelines.selection import Filters


def show() -> None:
    if only := session.user().pad:
        _keep_match(load_pad(session.own_store(), only))
        return
    pad = open_match("pad", load_pad)
    if pad is None:
        page_top(
            tr("Score pad"), tr("Keep score at the table. It does the sums, and stores every deal at once.")
        )
        _new_match()
        _earlier_matches()
        return
    _keep_match(pad)
    with st.container(width=560):
        invite_phones(pad.source_id)
        with st.container(horizontal=True, vertical_alignment="center"):
            another = action(session.set_parameter, "pad", NEW_MATCH)
            button(tr("Another match"), another, icon="arrow_back")
            jotted = being_corrected(pad)
            cards = {"pad": str(pad.source_id), "replace": str(jotted.deal_id) if jotted else ""}
            link("enter", tr("Enter this deal card by card"), None, own=True, **cards)
            if pad.deals:
                link("overview", tr("See it in the charts"), Filters(source=pad.source_id), own=True)
        competition_choice(
            f"pad-{pad.source_id}-in", pad.competition, partial(move_pad, session.own_store(), pad.source_id)
        )


def _keep_match(pad: Pad) -> None:
    """This is all that a phone with the match's code gets, so it must show nothing else of the database."""
    page_top(tr("Score pad"), _terms(pad.rules))
    with st.container(width=560):
        _standing(pad)
        if not pad.is_finished or has_unsaved_deal(pad) or st.toggle(tr("Play on")):
            with st.container(border=True, key="card-deal"):
                enter_deal(pad)
        if pad.deals:
            _sheet(pad)
        _names(pad)


def _new_match() -> None:
    memory, stored = this_tab().memory, cached(competitions, session.own_store())

    def play_in(name: str | None) -> None:
        memory["pad-competition"] = name
        if rules := dict(stored).get(name):
            memory["pad-rules"] = rules

    def start() -> None:
        check_boxes()
        players, day = labels()
        source_id = start_pad(session.own_store(), rules(), players, day, memory["pad-competition"])
        session.set_parameter("pad", str(source_id))
        session.show_own_data()

    if memory.get("pad-offered", "") != (last := last_competition()):
        memory["pad-offered"] = last
        play_in(last)
    with st.container(border=True, key="card-new-match"):
        heading(tr("New match"))
        competition_choice("pad-competition", memory["pad-competition"], play_in)
        rules = remembered_rules(tr("Rules"), "pad-rules")
        with st.form("new-match", border=False, enter_to_submit=False):
            labels = players_and_date("pad", day=date.today())
            st.form_submit_button(
                tr("Start"), on_click=action(start), type="primary", icon=":material/play_arrow:"
            )


def _names(pad: Pad) -> None:
    def save() -> None:
        relabel_pad(session.own_store(), pad.source_id, *labels())
        say(tr("The names and the date are saved."))

    key = f"names-{pad.source_id}-{hash(pad.labels)}"
    with st.expander(tr("Players and date"), key=f"{key}-open"), st.form(key, border=False):
        labels = players_and_date(key, pad.labels.players, pad.labels.played_on)
        st.form_submit_button(tr("Change"), on_click=action(save))


def _earlier_matches() -> None:
    for pad in recent_pads(session.own_store()):
        with st.container(
            border=True, key=f"card-pad-{pad.source_id}", horizontal=True, vertical_alignment="center"
        ):
            facts = pad.competition, session.rules_title(pad.rules), pad.labels.played_on
            about = " · ".join(isolated(str(fact)) for fact in facts if fact)
            st.html(paragraph(score_text(pad, pad.totals), "finding") + paragraph(about, "small"), width=420)
            opened = action(session.set_parameter, "pad", str(pad.source_id))
            button(tr("Open") if pad.is_finished else tr("Resume"), opened, f"open-{pad.source_id}")


def _terms(rules: Rules) -> str:
    title, deals = session.rules_title(rules), int(rules.options["deals"] or 0)
    if target := rules.options["target"]:
        return tr("{rules}, to {target} points.", rules=title, target=number(int(target)))
    return trn("{rules}, {count} deal.", "{rules}, {count} deals.", deals, rules=title)


def _standing(pad: Pad) -> None:
    names, (a, b) = team_names(pad), pad.totals
    with st.container(border=True, key="card-standing", horizontal=True):
        for name, total in zip(names, pad.totals, strict=True):
            st.html(paragraph(number(total), "big") + paragraph(name, "finding"), width=150)
    if pad.is_finished:
        says = tr("The match is a draw.") if a == b else tr("The match is won by {team}.", team=names[b > a])
        notice(says, "success")


def _sheet(pad: Pad) -> None:
    rows = [
        TableRow([str(deal.number), contract_text(pad, deal), *map(number, deal.score)]) for deal in pad.deals
    ]
    rows.append(TableRow(["", tr("Total"), *map(number, pad.totals)], "sum"))
    figure_table([tr("Deal"), tr("Contract"), *team_names(pad)], rows, words=[1])
    names = {deal.deal_id: f"{deal.number}: {contract_text(pad, deal)}" for deal in reversed(pad.deals)}
    chosen = deal.deal_id if (deal := being_corrected(pad)) and deal.deal_id in names else 0
    # The browser names a choice by its text, so a list with other texts must be another box.
    key = f"correct-{hash(tuple(names.items()))}"
    names = {0: tr("Choose")} | names
    choice(tr("Correct a deal"), key, names, chosen, lambda picked: start_correcting(pad, pad.deal(picked)))
