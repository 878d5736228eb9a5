"""Choosing a preset or house rules, and changing its options."""

from collections.abc import Callable

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.widgets.controls import bound, choice
from trickbook.dashboard.widgets.prose import label, notice
from trickbook.engine.games.options import OPTIONS, Option, Value
from trickbook.engine.games.phrases import phrase
from trickbook.engine.language import tr
from trickbook.engine.rules import PRESETS, Rules
from trickbook.pipelines.house_rules import forget_house_rules, house_rules, save_house_rules


def rules_picker(
    title: str, key: str, rules: Rules, change: Callable[[Rules], None], game: str | None = None
) -> None:
    """Show `rules`, and report any other choice, of this game only if one is given."""
    saved = cached(house_rules, session.shared_store()) | (
        cached(house_rules, session.own_store()) if session.is_public() else {}
    )
    names = {each.name: each.title for each in (*map(Rules.of, PRESETS), rules) if game in (None, each.game)}
    for name, each in saved.items():
        if game in (None, each.game):
            names[each.name] = f"{name}: {each.title}"
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", width="content"):
        choice(title, key, names, rules.name, lambda name: change(Rules.of(name)), width=215)
        with st.popover(tr("Options"), icon=":material/tune:", key=f"{key}-options"):
            for option in OPTIONS[rules.game].values():
                if option.applies(rules.options):
                    _option(f"{key}-{option.name}", option, rules, change)
            _save(key, rules)


def remembered_rules(title: str, key: str, default: str = "rotterdam") -> Rules:
    """A `rules_picker` whose choice lasts for the session, starting from the filters' rules."""
    rules: Rules = st.session_state.get(key) or Rules.of(session.filters().rules or default)
    rules_picker(title, f"{key}-picker", rules, lambda picked: st.session_state.update({key: picked}))
    return rules


def _option(key: str, option: Option, rules: Rules, change: Callable[[Rules], None]) -> None:
    def changed(value: Value) -> None:
        change(rules.changed({option.name: option.default if value is None else value}))

    key, callback = bound(key, rules.options[option.name], changed)
    title, meaning = tr(option.label), label(tr(option.meaning))
    if isinstance(option.choices, range):
        st.number_input(
            title, option.choices[0], option.choices[-1], None, 1, key=key, on_change=callback, help=meaning
        )
    elif isinstance(option.default, bool):
        st.toggle(title, key=key, on_change=callback, help=meaning)
    else:
        names = {value: phrase(option.name, value) for value in option.choices}
        st.selectbox(
            title, option.choices, format_func=names.__getitem__, key=key, on_change=callback, help=meaning
        )


def _save(key: str, rules: Rules) -> None:
    store = session.own_store()
    with st.form(f"{key}-save", border=False), session.attending():
        name = st.text_input(tr("Save as house rules"), placeholder=tr("A name, such as our-club"))
        if st.form_submit_button(tr("Save")):
            st.session_state[f"{key}-saved"] = save_house_rules(store, name, rules)
            st.rerun()
    if saved := st.session_state.pop(f"{key}-saved", None):
        notice(tr("Saved as {name}.", name=saved), "success")
    for name, each in cached(house_rules, store).items():
        if each == rules:
            st.button(
                label(tr("Forget {name}", name=name)),
                f"{key}-forget-{name}",
                on_click=forget_house_rules,
                args=(store, name),
            )
