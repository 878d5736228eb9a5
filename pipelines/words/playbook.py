"""A playbook as a value, and the bot that plays it."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple
from unicodedata import normalize

import tomli_w

from trickbook.engine.bots.settings import DEFAULT_BOT, Bot, BotRule
from trickbook.engine.words.conditions import CountTerm
from trickbook.pipelines.batch import opponent_in
from trickbook.pipelines.documents import VERSION, InLanguages
from trickbook.pipelines.words.conditions import Condition, allowed_words
from trickbook.pipelines.words.vocabulary import CALLS, CARDS, CHOICES

CALL_DECISIONS, CARD_DECISIONS = ("call", "trump"), ("lead", "follow", "discard")
_LONGEST_NAME = 28


class Term(NamedTuple):
    """Points for a condition that holds or, if it has no sign, for each unit of a feature."""

    what: Condition
    points: int


class PlaybookRule(NamedTuple):
    when: tuple[Condition, ...]
    then: str

    def __str__(self) -> str:
        return f"{self.conditions} → {self.then}"

    @property
    def conditions(self) -> str:
        return " ".join(map(str, self.when))

    @property
    def decisions(self) -> tuple[str, ...]:
        """Those at which it can decide."""
        choice = CHOICES[self.then]
        barred = CARD_DECISIONS if choice in CALLS else CALL_DECISIONS if choice in CARDS else ()
        return tuple(each for each in allowed_words("decision", self.when) if each not in barred)

    @property
    def is_for_cards(self) -> bool:
        return not set(self.decisions) & set(CALL_DECISIONS)

    @property
    def is_default(self) -> bool:
        """Such as "else pass". Without it the base decides, so its worth tells how good the base is."""
        return self.then in ("pass", "play", "cheapest-bid", "lowest", "spare-card", "bot") and all(
            each.feature == "decision" for each in self.when
        )


@dataclass(frozen=True)
class Playbook:
    """The first rule whose conditions hold and whose choice is legal decides, and else the base does.

    `playbook_file.py` reads and checks one.
    """

    title: str
    game: str
    base: str = DEFAULT_BOT
    count: tuple[Term, ...] = ()
    rules: tuple[PlaybookRule, ...] = ()

    @property
    def name(self) -> str:
        """Its title as it is typed where a bot is named."""
        title = self.title
        return typed_name(next(iter(title.by_language.values())) if isinstance(title, InLanguages) else title)

    @property
    def table(self) -> dict[str, Any]:
        """As its file has it."""
        return {
            "format": "trickbook-playbook",
            "version": VERSION,
            "title": self.title.by_language if isinstance(self.title, InLanguages) else self.title,
            "game": self.game,
            "base": self.base,
            "count": {str(term.what): term.points for term in self.count},
            "rule": [{"when": rule.conditions, "then": rule.then} for rule in self.rules],
        }

    def to_toml(self) -> str:
        table = self.table
        rules = table.pop("rule")  # tomli_w would write short ones as inline tables
        parts = [tomli_w.dumps({key: value for key, value in table.items() if value != {}})]
        return "\n".join([*parts, *(f"[[rule]]\n{tomli_w.dumps(rule)}" for rule in rules)])

    @cached_property
    def bot(self) -> Bot:
        """Its name ends in a digest of the contents, so an edited playbook is another bot."""
        contents = json.dumps([self.game, self.base, self.count, self.rules])
        name = self.name[:_LONGEST_NAME]
        name = name if name and not opponent_in(name) else f"playbook-{name}".strip("-")
        return replace(
            Bot.of(self.base),
            count=tuple(CountTerm(term.what.test, term.points, not term.what.sign) for term in self.count),
            rules=tuple(
                BotRule(tuple(each.test for each in rule.when), CHOICES[rule.then].code)
                for rule in self.rules
            ),
            game=self.game,
            stored_name=f"{name}@{hashlib.sha256(contents.encode()).hexdigest()[:8]}",
            source=self.to_toml(),
        )

    def without(self, *places: int) -> "Playbook":
        return replace(
            self, rules=tuple(rule for place, rule in enumerate(self.rules) if place not in places)
        )

    def only(self, *, cards: bool) -> "Playbook":
        """With its rules for the cards alone, or else for the calls alone."""
        return replace(self, rules=tuple(rule for rule in self.rules if rule.is_for_cards == cards))


def typed_name(title: str) -> str:
    return "-".join(re.findall(r"\w+", normalize("NFC", title).lower()))
