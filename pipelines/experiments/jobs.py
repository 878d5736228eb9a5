"""One worker's share of an experiment: the situations in some matches, and what each choice came to."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.seating import styles_of
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.match import Match, all_played
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.scoring import counts_as_made
from trickbook.engine.match_chance import sampled_wins
from trickbook.engine.solver import Solver
from trickbook.engine.state import State
from trickbook.engine.trials.finding import (
    MOST_CHOICES,
    Setting,
    Situations,
    SituationSearch,
    find_situations,
)
from trickbook.engine.trials.trials import play_trials
from trickbook.engine.words.conditions import TEST
from trickbook.pipelines.allowance import checkpoint
from trickbook.pipelines.experiments.design import MATCHES, Experiment
from trickbook.pipelines.words.conditions import Condition, meeting
from trickbook.pipelines.words.vocabulary import CALLS, CHOICES

_ROOM = 1024  # for situations, in one turn of the compiled loop
_EVERY_SEAT, _TEAM_A = 0b1111, 0b0101


class Found(NamedTuple):
    """The first four are those of `Situations`."""

    tables: Array
    features: Array
    deal_numbers: Array
    trials: Array
    values: Array  # by situation and choice: the score less the other team's, or the halves won of MATCHES
    deals: int
    near_misses: int

    def rows(self, chosen: Array | slice | list[int]) -> "Found":
        return self._replace(
            **{name: getattr(self, name)[chosen] for name in (*Situations._fields, "values")}
        )


def run_job(
    experiment: Experiment, matches: range, most: int, only: Sequence[Sequence[Condition]] = ()
) -> Found:
    """It stops early once it has `most` situations. With `only`, it keeps those in one of these groups."""
    setting, table, deal = _setting(experiment), Table.new(), blank_deals(1)[0]
    match = Match.new(seed=experiment.seed, on_grid=not experiment.plays_matches, over=True)
    match.number, match.last_number = matches.start - 1, matches.stop - 1
    search, found = setting.search, Situations.blank(0, len(experiment.choices))
    while search.found < most and not all_played(match):
        room = min(most + 3, 2 * search.found + _ROOM)
        earlier, found = found, Situations.blank(room, len(experiment.choices))
        for old, new in zip(earlier, found, strict=True):
            new[: len(old)] = old
        find_situations(setting, match, table, deal, found)
    found = Situations(*(each[: min(search.found, most)] for each in found))
    if only:
        wanted = np.any([meeting(when, found.features) for when in only], axis=0)
        found = Situations(*(each[wanted] for each in found))
    if experiment.judge == "solver":
        _solve(experiment, found.tables, found.trials)
    else:
        play_trials(setting.rules, setting.styles, setting.dice, found.tables, found.trials, Table.array(1))
    values = _values(experiment, found.tables, found.trials)
    return Found(*found, values, int(search.deals), int(search.near_misses))


def endings(experiment: Experiment, tables: Array, trials: Array) -> Array:
    """For one situation, the table after the bots have played each choice out. Their scores go into `trials`."""
    ended, styles = Table.array(len(experiment.choices)), styles_of(experiment.bots, experiment.rules)
    play_trials(rulebook(experiment.rules), styles, Dice.new(), tables, trials, ended)
    return ended


def _setting(experiment: Experiment) -> Setting:
    tests = np.array([each.test for each in experiment.when], TEST)
    codes = [CHOICES[name].code for name in experiment.choices]
    search = SituationSearch.new(
        choices=codes + [0] * (MOST_CHOICES - len(codes)),
        seats=_TEAM_A if experiment.scores or experiment.bots.a != experiment.bots.b else _EVERY_SEAT,
        last_card=last_card(experiment),
        doubling="double" in experiment.choices,
        score_count=len(experiment.scores),
    )
    for index, score in enumerate(experiment.scores):
        search.totals_a[index], search.totals_b[index], search.deals_before[index] = score
    return Setting(
        rulebook(experiment.rules), styles_of(experiment.bots, experiment.rules), Dice.new(), search, tests
    )


def last_card(experiment: Experiment) -> int:
    """How far the bots must play each deal to find the situations in it."""
    tricks = experiment.rules.tricks
    winners_open = experiment.rules.options.get("opener") == "last_winner"
    if experiment.plays_matches or winners_open:  # the next deal depends on this one
        return 4 * tricks
    if any(CHOICES[name] in CALLS for name in experiment.choices):
        return int("double" in experiment.choices)
    limits = (each.bounds[1] for each in experiment.when if each.feature == "trick" and each.sign != "!=")
    return 4 * min([tricks, *limits])


def _values(experiment: Experiment, tables: Array, trials: Array) -> Array:
    scores = np.stack([trials["ours"], trials["theirs"]], axis=2).astype(np.int64)
    if not experiment.for_match:
        return np.asarray(scores[:, :, 0] - scores[:, :, 1])
    rules, bots, luck = experiment.rules, experiment.bots, trials["luck"][:, 0]
    wins = [sampled_wins(rules, bots, tables, each, luck, MATCHES) for each in scores.swapaxes(0, 1)]
    return np.column_stack(wins)


def _solve(experiment: Experiment, tables: Array, trials: Array) -> None:
    """The bots finish the calls, and from there on everyone sees all the cards."""
    solver = Solver()
    for index, row in enumerate(trials):
        checkpoint()
        now = State(experiment.rules, tables[index], tuple(row[0].hands.tolist()))
        known: dict[bytes, tuple[bool, int, int]] = {}
        for trial, ended in zip(row, endings(experiment, tables[index : index + 1], row[None]), strict=True):
            position = now.after_any(trial.move) if now.is_playing else _first_lead(now, ended)
            if position.is_over:
                continue
            if (key := ended.tobytes()) not in known:
                known[key] = solver.outcome(position)
            made, makers, defenders = known[key]
            we_make = position.table.maker & 1 == now.turn & 1
            trial.ours, trial.theirs = (makers, defenders) if we_make else (defenders, makers)
            trial.made = counts_as_made(rulebook(now.rules), bool(made), int(trial.ours))


def _first_lead(state: State, ended: Table) -> State:
    for call in ended.calls[state.table.calls_made : ended.calls_made]:
        state = state.after_any(call)
    return state.after_any(ended.trump) if state.is_naming_trump else state
