"""Rule sets on the same cards: two of them, or one beside each of its game's other presets."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import duckdb
import numpy as np
import pandas as pd

from trickbook.engine.core.records import Array
from trickbook.engine.errors import RulesError
from trickbook.engine.games.match import GRID_DEALS
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, tr
from trickbook.engine.simulation import Run, play_matches
from trickbook.pipelines.batch import to_columns
from trickbook.pipelines.comparing.whole_matches import results, score_sheets
from trickbook.pipelines.progress import Progress, part_of, silent
from trickbook.pipelines.simulation.jobs import check_size, grid_jobs, usual_length
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.breakdown import ordered, with_rates
from trickbook.pipelines.stats.facts import facts, lengths_vary
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.measures import MEASURES, VARIANT_MEASURES, Measure
from trickbook.pipelines.stats.paired import Estimate, Paired

MOST_MATCHES = 1000
CHANGES = {
    "contract": later("Another contract"),
    "play": later("Another card played"),
    "score": later("Another score"),
    "outcome": later("The other team wins the deal"),
}
COMEBACKS = Measure("comebacks", "rate", later("Matches won from behind at halfway"), "")
COMPARED = {measure.key: measure for measure in (*VARIANT_MEASURES, MEASURES["match_length"], COMEBACKS)}


@dataclass(frozen=True)
class Comparison:
    first: Run
    second: Run
    deals: int
    matches: int
    # measure, first, second, difference (second less first), low, high, real, and the pairs that it rests on
    differences: pd.DataFrame
    # change, deals, total, value, low, high
    changes: pd.DataFrame


def compare(
    first: Run, other: Rules, deals: int, workers: Workers = ALL_CORES, progress: Progress = silent
) -> Comparison:
    """Play `deals` deals, and some whole matches, under the rules of `first` and under `other`."""
    check_size(deals)
    if first.rules.game != other.game:
        message = later("{first} and {second} are different games, so they cannot be compared.")
        raise RulesError(tr(message, first=first.rules, second=other))
    second = first._replace(rules=other)
    matches = min(MOST_MATCHES, deals // max(GRID_DEALS, usual_length(first), usual_length(second)))
    on_grid = deals / (deals + matches * GRID_DEALS)
    pairs, changed = _on_the_grid(first, second, deals, workers, part_of(progress, 0, on_grid))
    if matches:
        halfway = (1 + on_grid) / 2
        ours = results(score_sheets(first, matches, workers, part_of(progress, on_grid, halfway)))
        theirs = results(score_sheets(second, matches, workers, part_of(progress, halfway, 1)))
        if lengths_vary([first.rules, other]):
            pairs["match_length"] = Paired.of(np.column_stack([ours["length"], theirs["length"]]))
        pairs["comebacks"] = Paired.of(np.column_stack([ours["comeback"], theirs["comeback"]]))
    changes = pd.DataFrame({"change": key, "deals": deals, "total": changed[key]} for key in CHANGES)
    return Comparison(first, second, deals, matches, _differences(pairs), with_rates(changes, "deals"))


def _on_the_grid(
    first: Run, second: Run, deals: int, workers: Workers, progress: Progress
) -> tuple[dict[str, Paired], Counter[str]]:
    pairs: dict[str, Paired] = {}
    changed: Counter[str] = Counter()
    jobs = ((first, second, *job) for job in grid_jobs(first, deals))
    for more_pairs, more_changed in workers.map(_play_both, jobs):
        pairs = {key: pairs[key] + more if pairs else more for key, more in more_pairs.items()}
        changed.update(more_changed)
        progress(changed["deals"], deals)
    return pairs, changed


def _play_both(
    first: Run, second: Run, numbers: range, deals: int
) -> tuple[dict[str, Paired], dict[str, int]]:
    ours, theirs = (play_matches(run._replace(on_grid=True), numbers, deals) for run in (first, second))
    measures = [each for each in VARIANT_MEASURES if each.applies(first.rules) or each.applies(second.rules)]
    with duckdb.connect(config={"threads": 1}) as connection:
        figures = [_figures(connection, measures, each) for each in (ours, theirs)]
    pairs = {each.key: Paired.of(np.column_stack([side[each.key] for side in figures])) for each in measures}

    def differ(*fields: str) -> int:
        differences = [(ours[field] != theirs[field]).reshape(deals, -1).any(axis=1) for field in fields]
        return int(np.any(differences, axis=0).sum())

    winners = [np.sign(each["score"][:, 0] - each["score"][:, 1]) for each in (ours, theirs)]
    return pairs, {
        "deals": deals,
        "contract": differ("maker", "trump", "bid"),
        "play": differ("plays"),
        "score": differ("score"),
        "outcome": int((winners[0] * winners[1] < 0).sum()),
    }


def _figures(
    connection: duckdb.DuckDBPyConnection, measures: list[Measure], deals: Array
) -> dict[str, Array]:
    """Through the same SQL as stored deals, so that a measure means one thing everywhere."""
    connection.register("played", to_columns(deals))
    columns = ", ".join(f"coalesce(({each.sql})::DOUBLE, 'nan'::DOUBLE) AS {each.key}" for each in measures)
    table = connection.sql(f"SELECT {columns} FROM {facts('played')}").to_arrow_table()
    return {each.key: table[each.key].to_numpy() for each in measures}


def _differences(pairs: dict[str, Paired]) -> pd.DataFrame:
    rows = []
    for key, pair in pairs.items():
        root = COMPARED[key].kind == "spread"
        first, second = (pair.mean(side, root=root).value for side in (0, 1))
        difference, low, high = pair.gain(1, 0, root=root)
        if np.isfinite(difference):
            rows.append((key, first, second, difference, low, high, pair.deals))
    table = pd.DataFrame(rows, columns=["measure", "first", "second", "difference", "low", "high", "pairs"])
    return table.drop(columns="pairs").assign(real=are_real(table), pairs=table["pairs"])


def are_real(differences: pd.DataFrame) -> list[bool]:
    """Which differences are beyond chance, allowing for having looked at them all."""
    return [
        row["pairs"] >= ENOUGH
        and Estimate(row["difference"], row["low"], row["high"]).sign(len(differences)) != 0
        for row in differences.to_dict("records")
    ]


def other_presets(rules: Rules) -> list[Rules]:
    return [other for other in map(Rules.of, game_of(rules).presets) if other != rules]


def side_by_side(comparisons: Sequence[Comparison]) -> pd.DataFrame:
    """The differences of comparisons that share their first rules. `real` allows for having looked at them all."""
    parts = [
        each.differences.assign(first_rules=each.first.rules.name, second_rules=each.second.rules.name)
        for each in comparisons
    ]
    table = pd.concat(parts, ignore_index=True)
    return table.assign(real=are_real(table), measure=ordered(list(table["measure"]), list(COMPARED)))
