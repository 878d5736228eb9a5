from functools import partial

import streamlit as st

from trickbook.dashboard.runtime import playbooks, session
from trickbook.dashboard.runtime.actions import action, check_boxes
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.views.play.table import at_table, score_line
from trickbook.dashboard.widgets.controls import button, remembered_choice
from trickbook.dashboard.widgets.pages import NEW_MATCH, open_match
from trickbook.dashboard.widgets.prose import page_top, paragraph
from trickbook.dashboard.widgets.rules_picker import remembered_rules
from trickbook.engine.bots.settings import DEFAULT_BOT, Lineup
from trickbook.engine.language import isolated, later, tr, trc
from trickbook.pipelines.play.matches import PracticeMatch, load_match, recent_matches, start_match
from trickbook.pipelines.readers.cells import LONGEST_NAME

_BOTS = {
    "veteran": later("veteran: a strong club player"),
    "basic": later("basic: easier"),
    "expert": later("expert: thinks longer"),
    "random": later("random: any legal card"),
}


def show() -> None:
    if match := open_match("match", partial(cached, load_match)):
        st.title(tr("Play"), anchor=False)
        at_table(match, action(session.set_parameter, "match", NEW_MATCH))
        return
    page_top(tr("Play"), tr("Play with three bots. After each deal you see how a bot did with your cards."))
    recent = cached(recent_matches, session.own_store())
    _new_match((recent[0].player or "") if recent else "")
    for each in recent:
        if not each.is_finished:
            _offer_to_resume(each)


def _new_match(last_name: str) -> None:
    bots = {
        bot: tr(name)
        for bot, name in _BOTS.items()
        if session.limits().slow_bots or not Lineup.of(bot).is_slow
    } | playbooks.playbook_titles()

    def start() -> None:
        check_boxes()
        name, bot = st.session_state.get("play-name", ""), this_tab().memory["play-bot"]
        session.check_room(1)
        session.set_parameter("match", str(start_match(session.own_store(), rules(), bot, name)))

    with st.container(border=True, key="card-new-match", width=736):
        rules = remembered_rules(tr("Rules"), "play-rules")
        with st.container(horizontal=True):
            remembered_choice(tr("Bots"), "play-bot", bots, DEFAULT_BOT, 260)
            st.text_input(tr("Your name (optional)"), last_name, LONGEST_NAME, "play-name", width=215)
        button(trc("deal the cards", "Deal"), action(start), type="primary", size="large")


def _offer_to_resume(match: PracticeMatch) -> None:
    key = match.source_id
    with st.container(
        border=True, key=f"card-resume-{key}", horizontal=True, vertical_alignment="center", width=736
    ):
        facts = session.rules_title(match.rules), match.bot, match.player
        about = " · ".join(isolated(fact) for fact in facts if fact)
        st.html(paragraph(score_line(match, len(match.deals) + 1)) + paragraph(about, "small"))
        button(tr("Resume"), action(session.set_parameter, "match", str(key)), f"resume-{key}")
