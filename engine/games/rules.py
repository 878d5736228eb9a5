"""Presets, and the frozen value that says which rules a deal was played under."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from trickbook.engine.errors import RulesError
from trickbook.engine.games.game import Game
from trickbook.engine.games.options import Value, spell
from trickbook.engine.games.phrases import phrase
from trickbook.engine.games.registry import GAMES
from trickbook.engine.language import later, listed, tr

# By name: the preset's game, and the options that differ from that game's defaults.
PRESETS = {
    name: (game.name, preset.changes) for game in GAMES.values() for name, preset in game.presets.items()
}


@dataclass(frozen=True, repr=False)
class Rules:
    """A game and a value for each of its options. Build one with `Rules.of`.

    Equal options make equal rules, whichever preset they started from.
    """

    game: str
    _values: tuple[Value, ...]

    @staticmethod
    def of(name: "str | Rules", /, **options: object) -> "Rules":
        """A preset with any changes: `Rules.of("tarneeb", target=41)` or `Rules.of("tarneeb target=41")`."""
        if isinstance(name, Rules):
            return name.changed(options)
        preset, *settings = name.replace(",", " ").split() or [""]
        if preset.lower() not in PRESETS:
            raise unknown_rules(preset, PRESETS)
        game, changes = PRESETS[preset.lower()]
        defaults = {key: option.default for key, option in game_of(game).options.items()}
        return Rules(game, tuple((defaults | dict(changes)).values())).changed(
            parse_settings(settings) | options
        )

    def changed(self, changes: Mapping[str, object]) -> "Rules":
        known = game_of(self).options
        for key in changes.keys() - known.keys():
            raise _unknown_option(key, game_of(self))
        values = self.options | {key: known[key].parse(value) for key, value in changes.items()}
        for key, option in known.items():
            if option.applies(values):
                continue
            if key in changes:
                raise RulesError(
                    tr(
                        "Option {option} cannot apply here: it counts only when {condition}.",
                        option=key,
                        condition=tr(option.condition),
                    )
                )
            values[key] = option.default
        return Rules(self.game, tuple(values.values()))

    @property
    def options(self) -> dict[str, Value]:
        return dict(zip(game_of(self).options, self._values, strict=True))

    @cached_property
    def preset(self) -> str:
        """The nearest preset."""
        return min(game_of(self).presets, key=lambda name: len(self._changes_from(name)))

    @property
    def changes(self) -> dict[str, Value]:
        """The options that differ from `preset`."""
        return self._changes_from(self.preset)

    @cached_property
    def name(self) -> str:
        """The preset followed by its changes, which `Rules.of` reads back."""
        return " ".join([self.preset, *(f"{key}={spell(value)}" for key, value in self.changes.items())])

    @property
    def title(self) -> str:
        """The name as a page or a chart shows it."""
        title = tr(game_of(self).presets[self.preset].title)
        return (
            f"{title} ({listed(phrase(*change) for change in self.changes.items())})"
            if self.changes
            else title
        )

    @property
    def tricks(self) -> int:
        """How many tricks a deal has."""
        return game_of(self).tricks

    @property
    def has_bids(self) -> bool:
        """Whether a contract is for a number of tricks."""
        return game_of(self).bids_then_trump or self.options.get("trump_source") == "auction"

    def _changes_from(self, preset: str) -> dict[str, Value]:
        mine, theirs = self.options, PRESETS[preset][1]
        return {
            key: mine[key]
            for key, option in game_of(self).options.items()
            if option.applies(mine) and mine[key] != theirs.get(key, option.default)
        }

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"Rules.of({self.name!r})"


def game_of(rules: Rules | str) -> Game:
    """The game of these rules, or the game with this name."""
    return GAMES[rules if isinstance(rules, str) else rules.game]


def parse_settings(settings: Iterable[str]) -> dict[str, str]:
    """Read `option=value` words."""
    parsed = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise RulesError(
                tr("“{text}” is not a setting. Write option=value, such as target=41.", text=setting[:40])
            )
        parsed[key.strip().lower()] = value
    return parsed


def check_options_exist(names: Iterable[str]) -> None:
    """For settings that are to serve several games, each of which takes only its own."""
    known = dict.fromkeys(name for game in GAMES.values() for name in game.options)
    for name in names:
        if name not in known:
            message = later("There is no option “{option}”. Choose from: {choices}.")
            raise RulesError(tr(message, option=name[:40], choices=listed(known)))


def own_settings(rules: Rules, settings: Mapping[str, object]) -> dict[str, object]:
    """Of settings that serve several games, those that are not meant for another game than this."""

    def is_choice(game: Game, key: str) -> bool:
        choices = game.options[key].choices if key in game.options else ()
        return isinstance(choices, tuple) and spell(settings[key]).strip().lower() in choices

    return {
        key: value
        for key, value in settings.items()
        if key in rules.options
        and (is_choice(game_of(rules), key) or not any(is_choice(game, key) for game in GAMES.values()))
    }


def unknown_rules(name: str, choices: Iterable[str]) -> RulesError:
    return RulesError(
        tr(
            "There are no rules called “{name}”. Choose from: {choices}.",
            name=name[:40],
            choices=listed(choices),
        )
    )


def _unknown_option(key: str, game: Game) -> RulesError:
    owner = next((other for other in GAMES.values() if key in other.options), None)
    message = (
        later("{game} has no option “{option}”. Choose from: {choices}.")
        if owner is None
        else later("Option {option} belongs to {other}, not to {game}. Choose from: {choices}.")
    )
    other = tr(owner.title) if owner else ""
    return RulesError(
        tr(message, game=tr(game.title), other=other, option=key[:40], choices=listed(game.options))
    )
