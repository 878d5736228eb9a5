"""Naming a bot and its settings: `basic`, or `basic:signals=false:boldness=2`."""

from dataclasses import dataclass

from trickbook.engine.core.records import Array, Record
from trickbook.engine.errors import RulesError, UsageError
from trickbook.engine.games.options import Option, Value, spell
from trickbook.engine.games.rules import parse_settings
from trickbook.engine.language import later, listed, tr

# Raise this when any bot would play a stored seed differently: old runs are then not extended.
BOTS_VERSION = 1

_QUICK_BOTS = ("random", "basic", "veteran")
RANDOM, BASIC, VETERAN = range(len(_QUICK_BOTS))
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


class Style(Record):
    """A `Bot` as compiled code reads it."""

    kind: int  # the quick bot that plays, or on which `expert` models the players
    signals: int
    boldness: int
    effort: int  # 0 for a quick bot
    networks: int  # the address of `veteran`'s weights, so a style is of no use to another process


@dataclass(frozen=True)
class Bot:
    kind: str
    changes: tuple[tuple[str, Value], ...] = ()

    @staticmethod
    def of(text: str) -> "Bot":
        kind, *words = text.strip().lower().split(":")
        if kind not in SETTINGS:
            raise UsageError(
                tr(
                    "There is no bot called “{name}”. Choose from: {choices}.",
                    name=kind[:40],
                    choices=listed(SETTINGS),
                )
            )
        known, given = SETTINGS[kind], parse_settings(words)
        for key in given.keys() - known.keys():
            raise RulesError(
                tr(
                    "Bot {bot} has no setting “{name}”. Its settings are: {choices}.",
                    bot=kind,
                    name=key[:40],
                    choices=listed(known) or tr("none"),
                )
            )
        values = {key: known[key].parse(given[key]) for key in known if key in given}
        return Bot(kind, tuple((key, value) for key, value in values.items() if value != known[key].default))

    @property
    def settings(self) -> dict[str, Value]:
        return {key: option.default for key, option in SETTINGS[self.kind].items()} | dict(self.changes)

    @property
    def quick_bot(self) -> str:
        """Itself, or the model with which `expert` searches."""
        return str(self.settings.get("model", self.kind))

    @property
    def name(self) -> str:
        return ":".join([self.kind, *(f"{key}={spell(value)}" for key, value in self.changes)])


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
        return "expert" in (self.a.kind, self.b.kind)

    def styles(self) -> Array:
        """A `Style` for each team."""
        from trickbook.engine.bots.veteran.weights import shipped_address  # naming a bot needs no numba

        styles = Style.array(2)
        styles["networks"] = shipped_address()
        for style, bot in zip(styles, (self.a, self.b), strict=True):
            style["kind"] = _QUICK_BOTS.index(bot.quick_bot)
            for key, value in bot.settings.items():
                if key != _MODEL.name:
                    style[key] = value
        return styles
