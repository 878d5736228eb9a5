"""Finding the rules of a file that names none, where its deals leave no doubt."""

from collections.abc import Callable

from trickbook.engine.games.registry import GAMES
from trickbook.engine.language import listed, tr
from trickbook.engine.rules import Rules, game_of
from trickbook.pipelines.readers.log import RulesNeededError


class UndecidedRulesError(RulesNeededError):
    def __init__(self, fitting: list[str]) -> None:
        super().__init__(
            tr(
                "The file does not show which rules were played. Give --rules, with one of: {choices}.",
                choices=listed(fitting),
            )
        )
        self.fitting = fitting


def proven_rules(trial: Callable[[str], tuple[int, int]]) -> str:
    """The one preset that fits best. `trial` gives the good and the bad rows under a preset."""
    results = {preset: trial(preset) for game in GAMES.values() for preset in game.presets}
    shares = {preset: good / (good + bad) for preset, (good, bad) in results.items() if good > bad}
    best = [preset for preset, share in shares.items() if share == max(shares.values())]
    # A deal that fits the stricter rules fits the usual ones too, so it cannot prove the strict ones.
    if "tarneeb" in best and "tarneeb-strict" in best:
        best.remove("tarneeb-strict")
    if len(best) == 1:
        return best[0]
    games = dict.fromkeys(game_of(Rules.of(preset)) for preset in best or results)
    raise UndecidedRulesError([preset for game in games for preset in game.presets])
