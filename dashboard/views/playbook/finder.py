"""Finding a playbook, which goes on in the background until it is done or stopped."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from trickbook.dashboard.runtime import background, session
from trickbook.dashboard.runtime.actions import action, check_boxes, say
from trickbook.dashboard.runtime.heavy_work import turn
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.runtime.work_queue import report
from trickbook.dashboard.widgets.controls import button, number_box
from trickbook.dashboard.widgets.playbook_library import PLAYBOOKS, with_unused_title
from trickbook.dashboard.widgets.progress import watch_task
from trickbook.dashboard.widgets.prose import notice, prose
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr
from trickbook.pipelines.playbooks.fitting import (
    MOST_CARD_RULES,
    USUAL_CARD_RULES,
    FittedPlaybook,
    check_fit,
    fit_playbook,
)
from trickbook.pipelines.words.playbook_file import from_document

_FIT = "playbook-fit"


def find_button(rules: Callable[[], Rules], seed: int) -> None:
    memory = this_tab().memory

    def card_rules() -> int:
        return USUAL_CARD_RULES if memory.get("fit-size") is None else int(memory["fit-size"])

    def start() -> None:
        check_boxes()
        check_fit(card_rules(), deals := session.limits().fitted_deals)
        if _FIT not in memory:
            recipe = rules(), card_rules(), seed, deals
            memory[_FIT] = background.start((session.user(), recipe), session.user(), partial(_fit, *recipe))

    # A new key closes it once the search has started.
    with st.popover(
        tr("Find one"), icon=":material/search:", key=f"find-{_FIT in memory}", disabled=_FIT in memory
    ):
        prose(
            tr(
                "Search for the best count and the best few card rules under these rules. It takes a minute or two."
            )
        )
        sizes = range(MOST_CARD_RULES + 1)
        number_box(tr("Card rules"), "fit-size", card_rules(), sizes, partial(memory.__setitem__, "fit-size"))
        button(tr("Start the search"), action(start), type="primary")


def _fit(rules: Rules, card_rules: int, seed: int, deals: int) -> FittedPlaybook:
    with turn(tr("Finding a playbook")):
        return fit_playbook(rules, card_rules, seed, deals, progress=report)


def take_what_was_found() -> None:
    """It is saved beside the user's other playbooks, and opened with its test."""
    memory, saved = this_tab().memory, PLAYBOOKS.saved
    if _FIT not in memory or not memory[_FIT].finished.is_set():
        return
    task = memory.pop(_FIT)
    if (found := task.result) is None:
        notice(str(task.error or tr("Stopped.")), "error" if task.error else "info")
        return
    contents = replace(found.playbook, title="")
    same = (each for each in saved.titles() if replace(from_document(saved.load(each)), title="") == contents)
    document_id = next(same, None) or saved.add(with_unused_title(found.playbook))
    test = {"under": found.result.rules.name, "deals": found.result.deals, "seed": found.result.seed}
    session.set_parameters(test, playbook=document_id, against=None)
    say(tr("Found and saved. Its figures are from deals that the search did not see."))


def show_progress() -> None:
    if _FIT in this_tab().memory:
        watch_task(this_tab().memory[_FIT], lambda: tr("Finding a playbook"))
