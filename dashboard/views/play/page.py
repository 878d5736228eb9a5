import streamlit as st

from trickbook.dashboard.runtime import address, playbooks, session
from trickbook.dashboard.runtime.actions import action, check_boxes
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.views.play.table import at_table, score_line
from trickbook.dashboard.widgets.controls import choice
from trickbook.dashboard.widgets.prose import notice, page_top, paragraph
from trickbook.dashboard.widgets.rules_picker import remembered_rules
from trickbook.engine.bots.settings import DEFAULT_BOT, Lineup
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import isolated, later, tr, trc, whole_number
from trickbook.pipelines.play.matches import PracticeMatch, load_match, recent_matches, start_match
from trickbook.pipelines.readers.cells import LONGEST_NAME

_NEW = "new"
_BOTS = {
    "veteran": later("veteran: a strong club player"),
    "basic": later("basic: easier"),
    "expert": later("expert: thinks longer"),
    "random": later("random: any legal card"),
}


def show() -> None:
    if match := _open_match():
        st.title(tr("Play"), anchor=False)
        at_table(match, action(session.set_parameter, "match", _NEW))
        return
    page_top(tr("Play"), tr("Play with three bots. After each deal you see how a bot did with your cards."))
    recent = cached(recent_matches, session.own_store())
    _new_match((recent[0].player or "") if recent else "")
    for each in recent:
        if not each.is_finished:
            _offer_to_resume(each)


def _open_match() -> PracticeMatch | None:
    """The address names the match, so that a reload is still in it. The menu leads to the last one."""
    memory, match = this_tab().memory, None
    try:
        if source_id := whole_number(session.parameter("match", memory.get("play", "")), range(10**9)):
            match = cached(load_match, session.own_store(), source_id)
    except TrickbookError as error:
        notice(str(error), "warning")
    memory["play"] = str(match.source_id) if match else _NEW
    address.pin({"match": memory["play"]})
    return match


def _new_match(last_name: str) -> None:
    memory = this_tab().memory
    bots = {
        bot: tr(name)
        for bot, name in _BOTS.items()
        if session.limits().slow_bots or not Lineup.of(bot).is_slow
    } | playbooks.playbook_titles()

    def start() -> None:
        check_boxes()
        name, bot = st.session_state.get("play-name", ""), memory.get("play-bot", DEFAULT_BOT)
        session.check_room(1)
        session.set_parameter("match", str(start_match(session.own_store(), rules(), bot, name)))

    with st.container(border=True, key="card-new-match", width=736):
        rules = remembered_rules(tr("Rules"), "play-rules")
        with st.container(horizontal=True):
            chosen = memory["play-bot"] = (
                memory["play-bot"] if memory.get("play-bot") in bots else DEFAULT_BOT
            )
            choice(tr("Bots"), "play-bot", bots, chosen, lambda bot: memory.update({"play-bot": bot}), 260)
            st.text_input(tr("Your name (optional)"), last_name, LONGEST_NAME, "play-name", width=215)
        st.button(trc("deal the cards", "Deal"), type="primary", size="large", on_click=action(start))


def _offer_to_resume(match: PracticeMatch) -> None:
    key = match.source_id
    with st.container(
        border=True, key=f"card-resume-{key}", horizontal=True, vertical_alignment="center", width=736
    ):
        facts = session.rules_title(match.rules), match.bot, match.player
        about = " · ".join(isolated(fact) for fact in facts if fact)
        st.html(paragraph(score_line(match, len(match.deals) + 1)) + paragraph(about, "small"))
        st.button(tr("Resume"), f"resume-{key}", on_click=action(session.set_parameter, "match", str(key)))
