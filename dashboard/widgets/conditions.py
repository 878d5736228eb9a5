"""Conditions that are picked from lists, for an experiment or a playbook's rule."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

import streamlit as st

from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.widgets.controls import button, choice, several
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, number, tr
from trickbook.pipelines.words.conditions import Condition
from trickbook.pipelines.words.vocabulary import FEATURES, Feature

# It is given a function of the conditions as they are then, since several edits can arrive with one click.
Revise: TypeAlias = Callable[[Callable[[Sequence[Condition]], list[Condition]]], object]

_SIGNS = {
    "=": later("is"),
    "!=": later("is not"),
    ">=": later("at least"),
    "<=": later("at most"),
    ">": later("more than"),
    "<": later("less than"),
}


def condition_rows(
    rules: Rules, features: Mapping[str, Feature], conditions: Sequence[Condition], revise: Revise
) -> None:
    def add(name: str) -> None:
        if not name:
            return
        feature = features[name]
        values = feature.values or [str(value) for value in feature.span(rules) if value > 0]
        sign = "=" if feature.values or name in ("trick", "place") else ">="
        possible = [Condition(name, sign, value) for value in values]
        revise(lambda now: [*now, *[each for each in possible if each not in now][:1]])

    for condition in dict.fromkeys(conditions):
        _row(rules, features.get(condition.feature, FEATURES[condition.feature]), condition, revise)
    titles = {"": tr("Choose")} | {name: tr(feature.title) for name, feature in features.items()}
    choice(tr("Add a condition"), "add", titles, "", add)


def _row(rules: Rules, feature: Feature, condition: Condition, revise: Revise) -> None:
    def change(**parts: str) -> None:
        """Without a value it goes."""
        new = condition._replace(**parts)
        revise(
            lambda now: [new if each == condition else each for each in now if new.value or each != condition]
        )

    key, name = str(condition).encode().hex(), tr(feature.title)
    signs = {sign: tr(word) for sign, word in _SIGNS.items() if sign in ("=", "!=") or not feature.values}
    if "," in condition.value:
        signs = {"=": tr("one of"), "!=": tr("none of")}
    elif feature.name in ("holds", "suit_holds"):
        signs = {"=": tr("has"), "!=": tr("lacks")}
    with st.container(
        horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False, key=f"condition-{key}"
    ):
        choice(name, f"sign-{key}", signs, condition.sign, lambda sign: change(sign=sign), width=125)
        title = tr("Value of: {feature}", feature=name)
        if feature.values:
            names = {word: tr(text) for word, text in feature.values.items()}
            several(
                title, f"value-{key}", names, condition.words, lambda words: change(value=",".join(words))
            )
        else:
            numbers = {
                str(each): number(each) for each in sorted({*feature.span(rules), int(condition.value)})
            }
            choice(title, f"value-{key}", numbers, condition.value, lambda value: change(value=value))
        remove = action(change, value="")
        button(tr("Remove"), remove, f"remove-{key}", icon="close", type="tertiary")
