"""An experiment as a value, read from the words in which a user asks for it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.errors import UsageError
from trickbook.engine.games.options import bad_choice
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, listed, number, tr, whole_number
from trickbook.engine.solver import check_solvable
from trickbook.engine.trials.finding import MOST_CHOICES, MOST_SCORES
from trickbook.pipelines.experiments.conditions import Condition
from trickbook.pipelines.experiments.vocabulary import (
    CALLS,
    CARDS,
    CHOICES,
    FEATURES,
    JUDGES,
    choices_for,
    features_for,
)
from trickbook.pipelines.strategy.question import take_seat
from trickbook.pipelines.strategy.tables import read_bots

# All are text, as in a URL or a guide's file. An empty one has its default.
OPTIONS = ("when", "try", "by", "score", "judge", "bots", "situations", "seed")
USUAL_SITUATIONS = {"play": 20_000, "solver": 200}
MOST_SITUATIONS, MOST_CONDITIONS = 100_000_000, 20
MATCHES = 32  # that are played on from each choice, where the measure is the match
_SIGN = r"!=|<=|>=|==|=|<|>"
_CONDITION = re.compile(rf"([^!<=>]*)({_SIGN})(.*)")
_NUMBER = re.compile(r"-?[0-9]{1,5}")


class MatchScore(NamedTuple):
    ours: int  # the chooser's team
    theirs: int
    deals_before: int


@dataclass(frozen=True)
class Experiment:
    """Everything that decides the result. Build one with `read_experiment`."""

    rules: Rules
    when: tuple[Condition, ...]
    choices: tuple[str, ...]
    by: Condition | None  # without a sign it is a whole feature
    scores: tuple[MatchScore, ...]  # that the deals start from, in turns
    judge: str
    bots: Lineup  # the chooser's team first
    situations: int
    seed: int

    @property
    def features(self) -> list[str]:
        return [each.feature for each in (*self.when, self.by) if each]

    @property
    def for_match(self) -> bool:
        """Whether the measure is the chance of winning the match, and not this deal's score."""
        return bool(self.scores) or any(FEATURES[name].of_match for name in self.features)

    @property
    def unit(self) -> int:
        """Results are whole numbers: points, or else the halves won of MATCHES. This turns one into the measure."""
        return 2 * MATCHES if self.for_match else 1


def read_experiment(rules: Rules, options: Mapping[str, str]) -> Experiment:
    given = {key: options.get(key, "").strip() for key in OPTIONS}
    judge = given["judge"].lower() or "play"
    if judge not in JUDGES:
        raise bad_choice("judge", judge, listed(JUDGES))
    if judge == "solver":
        check_solvable(rules)
        if "double" in choice_names(given["try"]):
            raise UsageError(tr("A kraak cannot be tried with open cards. Let the bots play on."))
    return Experiment(
        rules,
        read_conditions(rules, given["when"]),
        _read_choices(rules, given["try"]),
        read_split(rules, given["by"]),
        _read_scores(rules, given["score"]),
        judge,
        read_bots(given["bots"]),
        _read_number("situations", given, USUAL_SITUATIONS[judge], range(1, MOST_SITUATIONS + 1)),
        _read_number("seed", given, 1, range(2**63 - 1)),
    )


def read_conditions(rules: Rules, text: str) -> tuple[Condition, ...]:
    words = _closed_up(text).split()
    if len(words) > MOST_CONDITIONS:
        raise UsageError(tr("An experiment can have {count} conditions at most.", count=MOST_CONDITIONS))
    return tuple(_read_condition(rules, word) for word in words)


def read_split(rules: Rules, text: str) -> Condition | None:
    text = _closed_up(text)
    if _CONDITION.fullmatch(text):
        return _read_condition(rules, text)
    return Condition(_feature(rules, text), "", "") if text else None


def _closed_up(text: str) -> str:
    """Without the spaces that people put round a sign or after a comma."""
    return re.sub(rf" ?({_SIGN}|,) ?", r"\1", " ".join(text.lower().replace("−", "-").split()))


def _read_condition(rules: Rules, text: str) -> Condition:
    if not (found := _CONDITION.fullmatch(text)):
        message = later(
            "“{text}” is not a condition. Write one such as trumps>=3 or role=maker, with: {choices}."
        )
        raise UsageError(tr(message, text=text[:40], choices=listed(features_for(rules))))
    feature, sign, value = FEATURES[_feature(rules, found[1])], found[2].replace("==", "="), found[3]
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


def _feature(rules: Rules, word: str) -> str:
    name = word.replace("-", "_")
    if name not in features_for(rules):
        raise _unknown(
            later("There is no feature “{name}” in {rules}. Choose from: {choices}."),
            word,
            rules,
            features_for(rules),
        )
    return name


def choice_names(text: str) -> tuple[str, ...]:
    """In their usual spelling, and not yet checked."""
    words = text.lower().replace("_", "-").replace("=", "-").replace(",", " ").split()
    return tuple(f"bid-{word}" if word.isdecimal() else word for word in words)


def _read_choices(rules: Rules, text: str) -> tuple[str, ...]:
    names = choice_names(text)
    for name in names:
        if name == "double" and rules.options.get("kraken") == "off":
            raise UsageError(tr("To try a kraak, set the option kraken to points or all."))
        if name not in choices_for(rules):
            raise _unknown(
                later("There is no choice “{name}” in {rules}. Choose from: {choices}."),
                name,
                rules,
                choices_for(rules),
            )
    if not 2 <= len(names) <= MOST_CHOICES:
        raise UsageError(tr("Give from 2 to {most} choices to try.", most=MOST_CHOICES))
    if all(any(CHOICES[name] in kind for name in names) for kind in (CALLS, CARDS)):
        raise UsageError(tr("A call and a card are never legal at the same moment. Try calls, or try cards."))
    if "double" in names and not {"double", "pass", "bot"}.issuperset(names):
        raise UsageError(tr("A kraak comes after the calls. Try double against pass."))
    return names


def _unknown(message: str, word: str, rules: Rules, known: Iterable[str]) -> UsageError:
    return UsageError(tr(message, name=word[:40], rules=rules.title, choices=listed(known)))


def _read_scores(rules: Rules, text: str) -> tuple[MatchScore, ...]:
    parts = [part for part in text.split("/") if part.strip()]
    if len(parts) > MOST_SCORES:
        raise UsageError(tr("An experiment can start from {count} match scores at most.", count=MOST_SCORES))
    tables = (take_seat(rules, "", "", UNKNOWN, part).state.table for part in parts)
    return tuple(MatchScore(*map(int, (*table.totals, table.deals_played))) for table in tables)


def _read_number(key: str, given: Mapping[str, str], usual: int, allowed: range) -> int:
    value = whole_number(given[key], allowed) if given[key] else usual
    if value is None:
        raise bad_choice(key, given[key], tr("{low} to {high}", low=allowed[0], high=number(allowed[-1])))
    return value
