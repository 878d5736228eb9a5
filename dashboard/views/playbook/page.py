from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trickbook.dashboard.charts.catalogue.playbooks import (
    CARD,
    MISTAKES,
    STEPS,
    playbook_answer,
    shipped_result,
    steps_at_hand,
    untitled,
)
from trickbook.dashboard.runtime import playbooks, session
from trickbook.dashboard.runtime.actions import action, check_boxes
from trickbook.dashboard.runtime.heavy_work import played
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.views.playbook import finder
from trickbook.dashboard.views.playbook.editor import editor
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.controls import button, url_choice
from trickbook.dashboard.widgets.document_editor import document_bar
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.dashboard.widgets.playbook_library import PLAYBOOKS, with_unused_title
from trickbook.dashboard.widgets.progress import bare_bar
from trickbook.dashboard.widgets.prose import heading, notice, page_top, prose
from trickbook.dashboard.widgets.rules_picker import rules_picker, url_rules
from trickbook.engine.bots.settings import DEFAULT_BOT, Bot, Lineup
from trickbook.engine.games.rules import PRESETS, Rules, game_of
from trickbook.engine.language import number, tr, whole_number
from trickbook.pipelines.documents import Document
from trickbook.pipelines.house_rules import house_rules
from trickbook.pipelines.playbooks import wording
from trickbook.pipelines.playbooks.fitting import learning_steps, title_for
from trickbook.pipelines.playbooks.naming import find_playbook
from trickbook.pipelines.playbooks.plans import PLANS
from trickbook.pipelines.playbooks.testing import USUAL_DEALS, try_playbook, usual_matches
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.words.playbook import Playbook
from trickbook.pipelines.words.playbook_file import PlaybookItem, from_document
from trickbook.pipelines.words.written_bots import write_bots, written_bots

_SIZES = (2000, USUAL_DEALS, 200_000)
_WANTED = "playbook-test"


class _Test(NamedTuple):
    playbook: Playbook  # without its title, so that a new one keeps the result
    rules: Rules
    against: Bot
    deals: int
    seed: int

    @property
    def recipe(self) -> tuple[Hashable, ...]:
        """The arguments of `try_playbook`."""
        matches = usual_matches(self.rules, self.deals)
        return self.playbook, self.rules, self.against, self.deals, matches, self.seed


def show() -> None:
    page_top(
        tr("Playbook"),
        tr(
            "A whole system on one page: a count and rules in order. Write one or find one, and a bot plays it. Each change is saved."
        ),
    )
    finder.take_what_was_found()
    examples = {title_for(Rules.of(name)): partial(_example, name) for name in PRESETS}
    examples |= {
        f"{tr(plan.title)} ({Rules.of(plan.rules).title})": partial(_example, name)
        for name, plan in PLANS.items()
    }
    opened = document_bar(PLAYBOOKS, tr("Playbook"), examples, resets=("under", "against"))
    playbook = from_document(opened.seen.document)
    rules, seed = _rules_for(playbook), whole_number(session.parameter("seed"), range(2**53)) or 1
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rules_picker(
            tr("Rules"), "playbook-rules", rules, lambda new: session.set_parameter("under", new.name)
        )
        test = _Test(replace(playbook, title=""), rules, _rival(playbook), _deals(), seed)
        fits = playbook.game == rules.game
        button(tr("Test"), action(_ask), icon="play_arrow", type="primary", disabled=not fits)
        finder.find_button(lambda: _rules_for(playbook), seed)
    finder.show_progress()
    if not fits:
        says = tr(
            "This playbook is for {game}. For these rules, press Open, New or Find one.",
            game=tr(game_of(playbook.game).title),
        )
        notice(says, "warning")
        return
    summary = st.container(border=True, key="card-test", gap="xsmall")
    with st.grid(2, min_column_width=430):
        left, right = st.container(), st.container()
    below = st.grid(2, min_column_width=430)
    with left:
        editor(opened, playbook, rules)
    with summary, page_part():
        heading(tr("The test"))
        _results(test, playbook, right, below)


def _example(name: str) -> Document[PlaybookItem]:
    return with_unused_title(find_playbook(None, name))


def _rules_for(playbook: Playbook) -> Rules:
    """Those in the address, else those that its title names, else the usual ones of its game."""
    if session.parameter("under"):
        return url_rules()
    known = [*map(Rules.of, PRESETS), *house_rules(session.own_store()).values()]
    named = [each for each in known if playbook.title.rstrip("0123456789 ") == title_for(each)]
    usual = [session.usual_rules(), Rules.of(game_of(playbook.game).default_preset)]
    return next(each for each in (*named, *usual) if each.game == playbook.game)


def _rival(playbook: Playbook) -> Bot:
    plans = {name: plan for name, plan in PLANS.items() if plan.game == playbook.game}
    names = {DEFAULT_BOT: DEFAULT_BOT, "basic": "basic"} | playbooks.playbook_titles(playbook.game)
    names |= {name: tr(plan.rival_title) for name, plan in plans.items()}
    name = url_choice(tr("Against"), "against", names, DEFAULT_BOT, 170)
    return plans[name].rival.bot if name in plans else written_bots(playbooks.written_out(name)).a


def _deals() -> int:
    most = session.limits().simulated_deals
    sizes = {*_SIZES, whole_number(session.parameter("deals")) or USUAL_DEALS}
    names = {str(size): number(size) for size in sorted(sizes) if ENOUGH <= size <= most}
    return int(url_choice(tr("Deals"), "deals", names, str(min(most, USUAL_DEALS)), 120))


def _ask() -> None:
    """The test is of the playbook as the page next draws it, with the edits that came with the click."""
    check_boxes()
    this_tab().memory[_WANTED] = True


def _results(test: _Test, playbook: Playbook, beside: DeltaGenerator, below: DeltaGenerator) -> None:
    """A test that is interrupted goes on, unless it was stopped or the playbook has changed."""
    memory = this_tab().memory
    if memory.get(_WANTED) is True:
        memory[_WANTED] = test
    busy, is_wanted = st.empty(), memory.get(_WANTED) == test
    if is_wanted:
        stop = action(memory.pop, _WANTED, None)
        busy.button(tr("Stop"), "stop-testing", on_click=stop, icon=":material/stop:")
    if (result := shipped_result(*test) or try_playbook.kept(*test.recipe)) is None and is_wanted:
        playbooks.check_test(test.deals, session.limits())
        with bare_bar(tr("Testing the playbook")) as progress:
            result = played(tr("Testing the playbook"), try_playbook, *test.recipe, shown=progress)
    if result is None:
        prose(
            tr("Press Test to see what it scores, what each rule is worth, and its strategy card."), "intro"
        )
        return
    result = replace(result, playbook=playbook)
    options = {"playbook": _written(playbook.bot), "against": _written(test.against)}
    options |= {"deals": str(test.deals), "seed": str(test.seed)}
    chart = partial(playbook_answer, result=result, options=options, house_rules=house_rules(session.store()))
    prose("\n".join([" ".join(wording.outcome(result)), *wording.remarks(result)]))
    if playbook.rules:
        with beside:
            card(chart(CARD))
    if result.ranking:
        with below:
            card(chart(MISTAKES))
    if steps_at_hand(result) is None and is_wanted:
        with bare_bar(tr(STEPS.title)) as progress:
            played(tr(STEPS.title), learning_steps, untitled(result), shown=progress)
    if steps_at_hand(result):
        with below, st.container():
            card(chart(STEPS))
    memory.pop(_WANTED, None)
    busy.empty()


def _written(bot: Bot) -> str:
    return write_bots(Lineup(bot, bot))
