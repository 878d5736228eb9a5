"""Choosing a preset or house rules, and changing its options."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action, check_boxes, say
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.widgets.controls import button, choice, option_box
from trickbook.dashboard.widgets.prose import notice
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.options import Option, Value
from trickbook.engine.games.phrases import phrase
from trickbook.engine.games.rules import PRESETS, Rules, game_of
from trickbook.engine.language import tr
from trickbook.pipelines.house_rules import (
    NameTakenError,
    find_rules,
    forget_house_rules,
    house_rules,
    rules_title,
    save_house_rules,
)


@dataclass
class _Picked:
    """The rules with every edit so far, since several edits can arrive with one click."""

    rules: Rules
    report: Callable[[Rules], object]

    def change(self, rules: Rules) -> None:
        self.rules = rules
        self.report(rules)


def rules_picker(
    title: str, key: str, rules: Rules, change: Callable[[Rules], object], game: str | None = None
) -> None:
    """Show `rules`, and report any other choice, of this game only if one is given."""
    saved = cached(house_rules, session.shared_store()) | cached(house_rules, session.own_store())
    choices = (*map(Rules.of, PRESETS), *saved.values(), rules)
    names = {
        each.name: rules_title(each, saved, spelt_out=True) for each in choices if game in (None, each.game)
    }
    picked = _Picked(rules, change)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", width="content"):
        choice(title, key, names, rules.name, lambda name: picked.change(Rules.of(name)), width=215)
        with st.popover(tr("Options"), icon=":material/tune:", key=f"{key}-options"):
            for option in game_of(rules).options.values():
                if option.applies(rules.options):
                    _option(f"{key}-{rules.game}-{option.name}", option, picked)
            _house_rules(key, picked)


def remembered_rules(title: str, key: str) -> Callable[[], Rules]:
    """A `rules_picker` that starts from the filters' rules. It returns a function, so that a click gets the rules as they are then."""
    memory = this_tab().memory
    rules = memory.get(key) or session.usual_rules()
    rules_picker(title, f"{key}-picker", rules, lambda picked: memory.update({key: picked}))
    return lambda: memory.get(key, rules)


def url_rules(usual: Rules | None = None) -> Rules:
    """The rules in the parameter `under`, else `usual` or the filters'. They are no filter, which could leave other pages empty."""
    usual = usual or session.usual_rules()
    try:
        return find_rules(session.store(), session.parameter("under", usual.name))
    except TrickbookError as error:
        notice(str(error), "warning")
        return usual


def _option(key: str, option: Option, picked: _Picked) -> None:
    def change(value: Value) -> None:
        picked.change(picked.rules.changed({option.name: option.default if value is None else value}))

    option_box(key, option, picked.rules.options[option.name], change, partial(phrase, option.name))


def _house_rules(key: str, picked: _Picked) -> None:
    """Saving and forgetting. Both ask first if saved rules would go."""
    store, memory = session.own_store(), this_tab().memory

    def ask(question: str, answer: str, act: Callable[[], None]) -> None:
        memory[f"{key}-question"] = question, answer, act

    def save(name: str, *, replace: bool = False) -> None:
        check_boxes()
        try:
            name = save_house_rules(store, name, picked.rules, replace=replace)
        except NameTakenError as error:
            ask(str(error), tr("Replace them"), lambda: save(name, replace=True))
        else:
            say(tr("Saved as {name}.", name=name))

    def answer(act: Callable[[], None] | None) -> None:
        memory.pop(f"{key}-question", None)
        if act:
            act()

    with st.form(f"{key}-save", border=False):
        st.text_input(
            tr("Save as house rules"), placeholder=tr("A name, such as our-club"), key=f"{key}-name"
        )
        st.form_submit_button(
            tr("Save"), on_click=action(answer, lambda: save(st.session_state[f"{key}-name"]))
        )
    if asked := memory.get(f"{key}-question"):
        question, agreement, act = asked
        notice(question, "warning")
        with st.container(horizontal=True):
            button(agreement, action(answer, act), f"{key}-yes", type="primary")
            button(tr("Cancel"), action(answer, None), f"{key}-no")
        return
    for name, each in cached(house_rules, store).items():
        if each == picked.rules:
            question = tr("Forget the name {name}? Deals that were played under these rules stay.", name=name)
            forget = action(ask, question, tr("Yes, forget it"), partial(forget_house_rules, store, name))
            button(tr("Forget {name}", name=name), forget, f"{key}-forget-{name}")
