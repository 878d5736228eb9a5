"""Finding the rules of a file that names none, where its deals leave no doubt."""

from collections.abc import Callable

from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import listed, tr
from trickbook.pipelines.readers.log import RulesNeededError

_MOST_BAD = 0.25  # of the rows, for rules to count as proven


class UndecidedRulesError(RulesNeededError):
    def __init__(self, fitting: list[str], any_fit: bool) -> None:
        super().__init__(
            tr(
                "The file does not show which rules were played. Give --rules, with one of: {choices}.",
                choices=listed(fitting),
            )
        )
        self.fitting, self.any_fit = fitting, any_fit


def proven_rules(trial: Callable[[str], tuple[int, int]]) -> str:
    """The one preset that fits best. `trial` gives the good and the bad rows under a preset."""
    results = {preset: trial(preset) for game in GAMES.values() for preset in game.presets}
    shares = {preset: good / (good + bad) for preset, (good, bad) in results.items() if good > bad}
    best = [preset for preset, share in shares.items() if share == max(shares.values())]
    # A deal that fits the stricter rules fits the usual ones too, so it cannot prove the strict ones.
    if "tarneeb" in best and "tarneeb-strict" in best:
        best.remove("tarneeb-strict")
    good, bad = results[best[0]] if best else (0, 0)
    if len(best) == 1 and bad <= max(1, _MOST_BAD * (good + bad)):
        return best[0]
    games = dict.fromkeys(game_of(Rules.of(preset)) for preset in best or results)
    raise UndecidedRulesError([preset for game in games for preset in game.presets], bool(best))
