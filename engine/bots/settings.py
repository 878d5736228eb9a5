"""A bot as a value, and its name: `basic`, or `basic:signals=false:boldness=2`. This needs no numba."""

from dataclasses import dataclass, field
from typing import NamedTuple

from trickbook.engine.errors import RulesError, UsageError
from trickbook.engine.games.options import Option, Value, spell
from trickbook.engine.games.rules import Rules, game_of, parse_settings
from trickbook.engine.language import later, listed, tr
from trickbook.engine.words.conditions import MOST_RULES, MOST_TESTS, CountTerm, FeatureTest

# Raise this when any bot would play a stored seed differently: old runs are then not extended.
BOTS_VERSION = 1

# Every bot that has been the default, oldest first. Saved guides name them, so none may ever leave.
BASELINE_BOTS = ("basic", "veteran")
DEFAULT_BOT = BASELINE_BOTS[-1]
TABLES = {"careful": -2, "usual": 0, "bold": 2}  # the values of `veteran`'s boldness that have a name

_SIGNALS = Option(
    "signals", later("Signals"), later("Give and read signals (seinen) when discarding."), True, (True, False)
)
_BOLDNESS = Option(
    "boldness",
    later("Boldness"),
    later("How readily it takes a contract: 0 is as fitted, and lower is more careful."),
    0,
    tuple(range(-5, 6)),
)
_EFFORT = Option(
    "effort",
    later("Effort"),
    later("The most ways of dealing the unseen cards that it tries for one move."),
    1000,
    range(1, 100_001),
)
_MODEL = Option(
    "model",
    later("Model"),
    later("The bot that it imagines in every seat. With veteran it is much slower."),
    "basic",
    ("basic", "veteran"),
)
SETTINGS: dict[str, dict[str, Option]] = {
    "random": {},
    "basic": {"signals": _SIGNALS, "boldness": _BOLDNESS},
    "veteran": {"signals": _SIGNALS, "boldness": _BOLDNESS},
    "expert": {"effort": _EFFORT, "signals": _SIGNALS, "boldness": _BOLDNESS, "model": _MODEL},
}


class BotRule(NamedTuple):
    when: tuple[FeatureTest, ...]
    then: int  # its place in `words.choices.CHOICES`


@dataclass(frozen=True)
class Bot:
    """Its rules are tried in order, and its base decides where none applies."""

    base: str
    changes: tuple[tuple[str, Value], ...] = ()  # the base's settings that differ from their defaults
    rules: tuple[BotRule, ...] = ()
    weights: str = ""  # a folder with networks for `veteran`, in place of those that come with the package
    stored_name: str = ""  # for a bot with rules or weights, which its base and settings do not describe
    # The rest is a playbook's.
    count: tuple[CountTerm, ...] = ()
    game: str = ""
    source: str = field(default="", compare=False, repr=False)  # its file, which is stored with what it plays

    def __post_init__(self) -> None:
        if (self.rules or self.weights) and not self.stored_name:
            raise ValueError("A bot with rules or weights of its own needs a name to be stored under.")
        if self.rules and self.quick_bot != self.base:
            raise ValueError("Only a quick bot can be the base for rules.")
        if len(self.rules) > MOST_RULES or sum(len(rule.when) for rule in self.rules) > MOST_TESTS:
            raise ValueError(f"A bot has room for {MOST_RULES} rules with {MOST_TESTS} conditions in all.")

    @staticmethod
    def of(text: str) -> "Bot":
        base, *words = text.strip().lower().split(":")
        if base not in SETTINGS:
            raise UsageError(
                tr(
                    "There is no bot called “{name}”. Choose from: {choices}.",
                    name=base[:40],
                    choices=listed(SETTINGS),
                )
            )
        known, given = SETTINGS[base], parse_settings(words)
        for key in given.keys() - known.keys():
            raise RulesError(
                tr(
                    "Bot {bot} has no setting “{name}”. Its settings are: {choices}.",
                    bot=base,
                    name=key[:40],
                    choices=listed(known) or tr("none"),
                )
            )
        values = {key: known[key].parse(given[key]) for key in known if key in given}
        return Bot(base, tuple((key, value) for key, value in values.items() if value != known[key].default))

    @property
    def settings(self) -> dict[str, Value]:
        return {key: option.default for key, option in SETTINGS[self.base].items()} | dict(self.changes)

    @property
    def quick_bot(self) -> str:
        """Itself, or the model with which `expert` searches."""
        return str(self.settings.get("model", self.base))

    @property
    def name(self) -> str:
        changes = (f"{key}={spell(value)}" for key, value in self.changes)
        return self.stored_name or ":".join([self.base, *changes])


@dataclass(frozen=True)
class Lineup:
    """The bots of teams a and b."""

    a: Bot
    b: Bot

    @staticmethod
    def of(text: str) -> "Lineup":
        names = text.split(",")
        if len(names) > 2:
            raise UsageError(tr("Name one bot for everyone, or two for teams a and b, such as basic,random."))
        return Lineup(Bot.of(names[0]), Bot.of(names[-1]))

    @property
    def name(self) -> str:
        return self.a.name if self.a == self.b else f"{self.a.name},{self.b.name}"

    @property
    def is_slow(self) -> bool:
        """Whether a deal takes milliseconds rather than microseconds."""
        return "expert" in (self.a.base, self.b.base)

    def check_game(self, rules: Rules) -> None:
        for bot in (self.a, self.b):
            if bot.game not in ("", rules.game):
                message = later("The playbook {name} is for {game}, and cannot be played under {rules}.")
                name = bot.name.partition("@")[0]
                raise UsageError(tr(message, name=name, game=tr(game_of(bot.game).title), rules=rules.title))

    @property
    def swapped(self) -> "Lineup":
        return Lineup(self.b, self.a)


DEFAULT_BOTS = Lineup.of(DEFAULT_BOT)
