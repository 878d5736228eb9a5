"""A playbook's count and rules, edited from lists. Its rules read as sentences, and one at a time is open."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from trickbook.dashboard.charts.listing import with_bold
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.open_document import OpenDocument
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.widgets.conditions import condition_rows
from trickbook.dashboard.widgets.controls import button, choice, number_box
from trickbook.dashboard.widgets.document_editor import move_buttons
from trickbook.dashboard.widgets.prose import panel, prose
from trickbook.engine.bots.settings import SETTINGS, Lineup
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import number, tr
from trickbook.pipelines.playbooks.strategy_card import how_to_count, lesson
from trickbook.pipelines.playbooks.wording import term_text
from trickbook.pipelines.words.conditions import Condition
from trickbook.pipelines.words.playbook import Playbook, PlaybookRule, Term
from trickbook.pipelines.words.playbook_file import (
    MOST_POINTS,
    Heading,
    PlaybookItem,
    count_words,
    read_rule,
    words_of,
)
from trickbook.pipelines.words.vocabulary import BOT, CHOICES, FEATURES

Opened = OpenDocument[PlaybookItem]
_POINTS = range(-MOST_POINTS, MOST_POINTS + 1)
_IN_A_HAND = (
    "trumps",
    "holds",
    "trump_honours",
    "side_aces",
    "side_kings",
    "voids",
    "singletons",
    "strength",
)
_USUAL_COUNTS = range(81)


def editor(opened: Opened, playbook: Playbook, rules: Rules) -> None:
    with panel("count", tr("Your count")):
        prose(f"{how_to_count(rules)} {tr('A rule can then ask for your count.')}", "small")
        _count(opened, playbook)
    with panel("rules", tr("The rules, in order")):
        prose(tr("The first rule that fits, and whose choice is legal, decides."), "small")
        for place in range(len(playbook.rules)):
            _rule(opened, playbook, rules, place)
        _add_buttons(opened, playbook, rules)
        bases = {name: name for name in (*SETTINGS, playbook.base) if not Lineup.of(name).is_slow}
        choice(tr("Where no rule decides"), "base", bases, playbook.base, partial(_set_base, opened), 200)


def _set_base(opened: Opened, base: str) -> None:
    _change_heading(opened, "base", lambda old: base)


def _change_heading(opened: Opened, field: str, change: Callable[[Any], Any]) -> None:
    def changed(old: PlaybookItem | str) -> PlaybookItem | str:
        assert isinstance(old, Heading)
        return old._replace(**{field: change(getattr(old, field))})

    opened.edit(next(iter(opened.seen.items)), changed)


def _count(opened: Opened, playbook: Playbook) -> None:
    revise = partial(_change_heading, opened, "terms")

    def set_points(what: Condition, points: int | None) -> None:
        revise(lambda terms: tuple(Term(what, points or 0) if each.what == what else each for each in terms))

    def remove(what: Condition) -> None:
        revise(lambda terms: tuple(each for each in terms if each.what != what))

    with st.grid(2, min_column_width=190):
        for term in playbook.count:
            key = f"{opened.key}-{str(term.what).encode().hex()}"
            with st.container(
                horizontal=True, vertical_alignment="bottom", wrap=False, gap="xsmall", key=f"term-{key}"
            ):
                with st.container(gap="xxsmall"):
                    number_box(
                        term_text(term), f"points-{key}", term.points, _POINTS, partial(set_points, term.what)
                    )
                gone = action(remove, term.what)
                button(tr("Remove"), gone, f"remove-{key}", icon="close", type="tertiary")
    features, counted = count_words(playbook.game).features, {term.what for term in playbook.count}
    offered = {
        str(what): Term(what, 1)
        for name in _IN_A_HAND
        if name in features
        for what in [Condition(name, "=", word) for word in features[name].values]
        or [Condition(name, "", "")]
        if what not in counted
    }
    names = {"": tr("Choose")} | {key: term_text(term) for key, term in offered.items()}

    def add(key: str) -> None:
        revise(lambda terms: (*terms, offered[key]) if key else terms)

    choice(tr("Give points for"), "add-term", names, "", add)


def _open_rule(item_id: int | None) -> None:
    this_tab().memory["open-rule"] = item_id


def _rule(opened: Opened, playbook: Playbook, rules: Rules, place: int) -> None:
    ids = list(opened.seen.items)[1:]
    item_id, sentence = ids[place], with_bold(*lesson(playbook, place))
    key, is_open = f"{opened.key}-{item_id}", this_tab().memory.get("open-rule") == item_id
    with st.container(
        horizontal=True, vertical_alignment="center", wrap=False, gap="xsmall", key=f"rule-{key}"
    ):
        st.html(f'<p class="tb">{number(place + 1)}. {sentence}</p>')
        if not is_open:
            edit = action(_open_rule, item_id)
            button(tr("Edit"), edit, f"edit-{key}", icon="edit", type="tertiary")
            return
    with st.container(border=True, key="open-rule", gap="small"):
        _fields(opened, item_id, playbook, playbook.rules[place], rules)
        with st.container(horizontal=True, gap="xsmall"):
            button(tr("Done"), action(_open_rule, None), f"done-{key}", "check", size="small")
            move_buttons(opened, item_id, ids)
            remove = action(opened.remove, item_id)
            button(tr("Remove the rule"), remove, f"delete-{key}", "delete", size="small")


def _fields(opened: Opened, item_id: int, playbook: Playbook, rule: PlaybookRule, rules: Rules) -> None:
    def change(how: Callable[[PlaybookRule], PlaybookRule]) -> None:
        opened.edit(item_id, lambda old: how(old) if isinstance(old, PlaybookRule) else old)

    def revise(how: Callable[[Sequence[Condition]], list[Condition]]) -> None:
        change(lambda old: old._replace(when=tuple(how(old.when))))

    words = words_of(playbook.game)
    features = {name: each for name, each in words.features.items() if each.applies(rules)}
    if playbook.count:
        features = {"count": replace(FEATURES["count"], span=lambda rules: _USUAL_COUNTS)} | features
    condition_rows(rules, features, rule.when, revise)
    fitting = [name for name, each in words.choices.items() if each.applies(rules) and each is not BOT]
    fitting = [name for name in (*fitting, BOT.name) if rule._replace(then=name).decisions]
    labels = {name: CHOICES[name].label for name in (*fitting, rule.then)}
    choice(
        tr("Then choose"), "then", labels, rule.then, lambda name: change(lambda old: old._replace(then=name))
    )


def _add_buttons(opened: Opened, playbook: Playbook, rules: Rules) -> None:
    def add(when: str, then: str) -> None:
        """After the others of its kind, but before an "otherwise", behind which it would never decide."""
        new = read_rule(playbook.game, when, then)
        later_ones = (
            item_id
            for item_id, each in opened.seen.items.items()
            if isinstance(each, PlaybookRule)
            and (each.is_default if each.is_for_cards == new.is_for_cards else each.is_for_cards)
        )
        _open_rule(opened.insert(new, next(later_ones, None)))

    starts = {}
    if game_of(rules).has_calls:
        call = "decision=call " + ("count>=10" if playbook.count else "trumps>=4")
        starts[tr("Add a rule for the calls")] = call, "cheapest-bid" if rules.has_bids else "play"
    starts[tr("Add a rule for the cards")] = "decision=lead", "highest-trump"
    with st.container(horizontal=True, gap="xsmall"):
        for title, words in starts.items():
            key = f"add-{words[1]}-{opened.key}-{len(playbook.rules)}"
            button(title, action(add, *words), key, icon="add")
