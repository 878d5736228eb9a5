"""Finding the rules of a file that names none, where its deals leave no doubt."""

from collections.abc import Callable
from typing import NamedTuple

from trickbook.engine.games.rules import PRESETS, Rules, game_of
from trickbook.engine.language import listed, tr
from trickbook.pipelines.readers.log import RulesNeededError

_MOST_BAD = 0.25  # of the rows, for rules to count as proven


class Fit(NamedTuple):
    """How a file's first rows fare under some rules."""

    good: int
    bad: int
    of_results: bool = False
    is_likely: bool = True  # its totals have the size of that game's

    @property
    def share(self) -> float:
        return self.good / (self.good + self.bad) if self.good > self.bad else 0


class UndecidedRulesError(RulesNeededError):
    def __init__(self, fitting: list[str], any_fit: bool) -> None:
        super().__init__(
            tr(
                "The file does not show which rules were played. Give --rules, with one of: {choices}.",
                choices=listed(fitting),
            )
        )
        self.fitting, self.any_fit = fitting, any_fit


def fits_best(rules: Rules, trial: Callable[[Rules], Fit]) -> bool:
    """Whether the file gives no reason to doubt these rules."""
    fit = trial(rules)
    if not (fit.is_likely and fit.bad):
        return fit.is_likely
    return fit.share > 0 and all(trial(Rules.of(preset)).share <= fit.share for preset in PRESETS)


def proven_rules(trial: Callable[[Rules], Fit]) -> str:
    """The one preset that fits best."""
    results = {preset: trial(Rules.of(preset)) for preset in PRESETS}
    shares = {preset: fit.share for preset, fit in results.items() if fit.share}
    best = [preset for preset, share in shares.items() if share == max(shares.values())]
    # A deal that fits the stricter rules fits the usual ones too, so it cannot prove the strict ones.
    if "tarneeb" in best and "tarneeb-strict" in best:
        best.remove("tarneeb-strict")
    fit = results[best[0]] if best else Fit(0, 0)
    if len(best) == 1 and fit.bad <= max(1, _MOST_BAD * (fit.good + fit.bad)):
        return best[0]
    games = dict.fromkeys(game_of(Rules.of(preset)) for preset in best or results)
    raise UndecidedRulesError([preset for game in games for preset in game.presets], bool(best))
