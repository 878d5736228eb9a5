"""The smaller experiments that a verdict is checked with: at other tables, and with open cards."""

from collections.abc import Iterator
from dataclasses import replace

from trickbook.engine.bots.settings import TABLES, Lineup
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.simulation import Run
from trickbook.pipelines.comparing.duel import duel
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.runner import ExperimentResult
from trickbook.pipelines.recipes import by_recipe
from trickbook.pipelines.review.job import obstacle
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.strategy.tables import USUAL, at_table

BEST_TABLE, OPEN_CARDS = "best", "open-cards"
# A check has at least so many situations, or else one for so many of the experiment's.
_AT_A_TABLE = 2000, 5
_WITH_OPEN_CARDS = {"points": (500, 40), "tricks": (100, 200)}  # by the game's solver. The second is slow
_DUEL_DEALS, _BOLDNESS_STEP, _BOLDEST = 3000, 2, 4


def checks_for(result: ExperimentResult) -> Iterator[tuple[str, Experiment]]:
    experiment = result.experiment

    def smaller(size: tuple[int, int], bots: Lineup, judge: str) -> Experiment:
        least, one_in = size
        situations = max(least, result.situations // one_in)
        if experiment.judge != "solver" or result.is_short:
            situations = min(situations, result.situations)
        return replace(experiment, bots=bots, judge=judge, situations=situations)

    tables = {name: at_table(experiment.bots, name) for name in TABLES} | {"basic": Lineup.of("basic")}
    if (boldness := best_boldness(experiment.rules)) not in TABLES.values():
        tables[BEST_TABLE] = Lineup.of(f"veteran:boldness={boldness}")
    for name, bots in tables.items():
        if bots != experiment.bots or (experiment.judge, name) == ("solver", USUAL):
            yield name, smaller(_AT_A_TABLE, bots, "play")
    if experiment.judge != "solver" and "double" not in experiment.choices and not obstacle(experiment.rules):
        size = _WITH_OPEN_CARDS[game_of(experiment.rules).solver]
        yield OPEN_CARDS, smaller(size, experiment.bots, "solver")


@by_recipe
def best_boldness(rules: Rules) -> int:
    """The `veteran` that scores best under these rules: go bolder, or more careful, for as long as that clearly wins."""

    def beats(boldness: int, other: int) -> bool:
        bots = Lineup.of(f"veteran:boldness={boldness},veteran:boldness={other}")
        return duel(Run(rules, bots, 0), _DUEL_DEALS, workers=Workers(1)).low > 0

    best = 0
    for step in (_BOLDNESS_STEP, -_BOLDNESS_STEP) if game_of(rules).has_calls else ():
        while best * step >= 0 and abs(best) < _BOLDEST and beats(best + step, best):
            best += step
    return best
