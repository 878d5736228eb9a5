"""Conditions and choices, read from the words in which a user writes them."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.words.conditions import Condition
from trickbook.pipelines.words.vocabulary import FEATURES, Choice, Feature, choices_for, features_for

MOST_CONDITIONS = 20
_SIGN = r"!=|<=|>=|==|=|<|>"
_CONDITION = re.compile(rf"([^!<=>]*)({_SIGN})(.*)")
_NUMBER = re.compile(r"-?[0-9]{1,5}")


class Words(NamedTuple):
    """Those that may be used somewhere."""

    place: str  # translated
    features: Mapping[str, Feature]
    choices: Mapping[str, Choice]

    @staticmethod
    def of(rules: "Rules | Words") -> "Words":
        return (
            rules if isinstance(rules, Words) else Words(rules.title, features_for(rules), choices_for(rules))
        )


def read_conditions(rules: Rules | Words, text: str) -> tuple[Condition, ...]:
    words = _closed_up(text).split()
    if len(words) > MOST_CONDITIONS:
        raise UsageError(tr("An experiment can have {count} conditions at most.", count=MOST_CONDITIONS))
    return tuple(_read_condition(Words.of(rules), word) for word in words)


def read_split(rules: Rules | Words, text: str) -> Condition | None:
    text = _closed_up(text)
    if _CONDITION.fullmatch(text):
        return _read_condition(Words.of(rules), text)
    return Condition(_feature(Words.of(rules), text), "", "") if text else None


def _closed_up(text: str) -> str:
    """Without the spaces that people put round a sign or after a comma."""
    return re.sub(rf" ?({_SIGN}|,) ?", r"\1", " ".join(text.lower().replace("−", "-").split()))


def _read_condition(known: Words, text: str) -> Condition:
    if not (found := _CONDITION.fullmatch(text)):
        message = later(
            "“{text}” is not a condition. Write one such as trumps>=3 or role=maker, with: {choices}."
        )
        raise UsageError(tr(message, text=text[:40], choices=listed(known.features)))
    feature, sign, value = FEATURES[_feature(known, found[1])], found[2].replace("==", "="), found[3]
    if not feature.values:
        if not _NUMBER.fullmatch(value):
            message = later("“{text}” needs one whole number after its sign, such as {name}>=2.")
            raise UsageError(tr(message, text=text[:40], name=feature.name))
        return Condition(feature.name, sign, str(int(value)))
    words = value.replace("_", "-").split(",")
    for word in words:
        if word not in feature.values or sign not in ("=", "!="):
            message = later("“{text}” is not understood. After {name}= or {name}!= choose from: {choices}.")
            raise UsageError(tr(message, text=text[:40], name=feature.name, choices=listed(feature.values)))
    return Condition(feature.name, sign, ",".join(dict.fromkeys(words)))


def _feature(known: Words, word: str) -> str:
    if (name := word.replace("-", "_")) not in known.features:
        message = later("There is no feature “{name}” in {rules}. Choose from: {choices}.")
        raise _unknown(message, word, known.place, known.features)
    return name


def read_choice(known: Words, name: str) -> str:
    if name not in known.choices:
        message = later("There is no choice “{name}” in {rules}. Choose from: {choices}.")
        raise _unknown(message, name, known.place, known.choices)
    return name


def choice_names(text: str) -> tuple[str, ...]:
    """In their usual spelling, and not yet checked."""
    words = text.lower().replace("_", "-").replace("=", "-").replace(",", " ").split()
    return tuple(f"bid-{word}" if word.isdecimal() else word for word in words)


def _unknown(message: str, word: str, place: str, known: Iterable[str]) -> UsageError:
    return UsageError(tr(message, name=word[:40], rules=place, choices=listed(known)))
