"""One worker's share of an experiment: the situations in some matches, and what each choice came to."""

from typing import NamedTuple

import numpy as np

from trickbook.engine.core.deal import blank_deals
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import Table
from trickbook.engine.experiments import choices, features
from trickbook.engine.experiments.cases import (
    MOST_CHOICES,
    Case,
    CaseSearch,
    Setting,
    Test,
    find_cases,
    try_cases,
)
from trickbook.engine.games.match import Match, all_played
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import game_of
from trickbook.engine.games.scoring import outcome
from trickbook.engine.match_chance import sampled_wins
from trickbook.engine.solver import Solver
from trickbook.engine.state import State
from trickbook.pipelines.allowance import checkpoint
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.vocabulary import CALLS, CHOICES

MATCHES = 32  # that are played on from each choice, where the measure is the match
_ROOM = 1024  # for cases, in one turn of the compiled loop
_EVERY_SEAT, _TEAM_A = 0b1111, 0b0101


class Found(NamedTuple):
    cases: Array
    tables: Array
    values: Array  # by case and choice: the score less the other team's, or the halves won of MATCHES
    deals: int
    near_misses: int


def run_job(experiment: Experiment, matches: range, most: int) -> Found:
    """It stops early once it has `most` situations."""
    setting, table, deal = _setting(experiment), Table.new(), blank_deals(1)[0]
    match = Match.new(seed=experiment.seed, on_grid=not _plays_matches(experiment), over=True)
    match.number, match.last_number = matches.start - 1, matches.stop - 1
    cases, tables, found = Case.array(0), Table.array(0), 0
    while found < most and not all_played(match):
        room = min(most + 3, 2 * found + _ROOM)
        cases, tables = _grown(cases[:found], room), _grown(tables[:found], room)
        found += find_cases(setting, match, table, deal, cases[found:], tables[found:])
    cases, tables = cases[: min(found, most)], tables[: min(found, most)]
    if experiment.judge == "solver":
        _solve(experiment, cases, tables)
    else:
        try_cases(setting, cases, tables, Table.array(MOST_CHOICES))
    search = setting.search
    return Found(
        cases, tables, _values(experiment, cases, tables), int(search.deals), int(search.near_misses)
    )


def endings(experiment: Experiment, cases: Array, tables: Array) -> Array:
    """For one case, the table after the bots have played each choice out. They leave their scores in the case."""
    ended = Table.array(len(experiment.choices))
    try_cases(_setting(experiment), cases, tables, ended)
    return ended


def _grown(records: Array, length: int) -> Array:
    longer = np.zeros(length, records.dtype)
    longer[: len(records)] = records
    return longer


def _plays_matches(experiment: Experiment) -> bool:
    """If not, every deal starts from the same score, and one that can hold no more situations is cut short."""
    return experiment.for_match and experiment.score is None


def _setting(experiment: Experiment) -> Setting:
    tests = Test.array(len(experiment.when))
    for index, each in enumerate(experiment.when):
        tests[index] = (features.FEATURES.index(each.feature), each.bits, *each.bounds, each.sign != "!=")
    ours, theirs, deals_before = experiment.score or (0, 0, 0)
    codes = list(map(_code, experiment.choices))
    search = CaseSearch.new(
        choices=codes + [0] * (MOST_CHOICES - len(codes)),
        choice_count=len(codes),
        split=features.FEATURES.index(experiment.by.feature) if experiment.by else UNKNOWN,
        furthest=max((features.FEATURES.index(name) for name in experiment.features), default=0),
        seats=_TEAM_A if experiment.score or experiment.bots.a != experiment.bots.b else _EVERY_SEAT,
        last_card=_last_card(experiment),
        totals=(ours, theirs),
        deals_before=deals_before,
    )
    return Setting(rulebook(experiment.rules), experiment.bots.styles(), Dice.new(), search, tests)


def _code(name: str) -> int:
    if tricks := CHOICES[name].tricks:
        return choices.BIDS + tricks
    return choices.CHOICES.index("play" if name == "cheapest-bid" else name.replace("-", "_"))


def _last_card(experiment: Experiment) -> int:
    tricks = experiment.rules.tricks
    winners_open = experiment.rules.options.get("opener") == "last_winner"
    if _plays_matches(experiment) or winners_open:  # the next deal depends on this one
        return 4 * tricks
    if any(CHOICES[name] in CALLS for name in experiment.choices):
        return 0
    limits = (each.bounds[1] for each in experiment.when if each.feature == "trick" and each.sign != "!=")
    return 4 * min([tricks, *limits])


def _values(experiment: Experiment, cases: Array, tables: Array) -> Array:
    scores = np.stack([cases["ours"], cases["theirs"]], axis=2)[:, : len(experiment.choices)]
    if not experiment.for_match:
        return np.asarray(scores[:, :, 0] - scores[:, :, 1])
    return np.column_stack(
        [
            sampled_wins(experiment.rules, experiment.bots, tables, each, cases["luck"], MATCHES)
            for each in scores.swapaxes(0, 1)
        ]
    )


def _solve(experiment: Experiment, cases: Array, tables: Array) -> None:
    """The bots finish the calls, and from there on everyone sees all the cards."""
    solver = Solver()
    for index, case in enumerate(cases):
        checkpoint()
        now = State(experiment.rules, tables[index], tuple(case.hands.tolist()))
        known: dict[bytes, tuple[bool, int, int]] = {}
        for place, ended in enumerate(
            endings(experiment, cases[index : index + 1], tables[index : index + 1])
        ):
            position = now.after_any(case.moves[place]) if now.is_playing else _first_lead(now, ended)
            if position.is_over:
                continue
            if (key := ended.tobytes()) not in known:
                known[key] = _best_play(solver, position)
            made, makers, defenders = known[key]
            we_make = position.table.maker & 1 == now.turn & 1
            case.ours[place], case.theirs[place] = (makers, defenders) if we_make else (defenders, makers)
            if case.made[place] != UNKNOWN:
                case.made[place] = case.ours[place] > 0 if game_of(now.rules).goal else made


def _first_lead(state: State, ended: Table) -> State:
    for call in ended.calls[state.table.calls_made : ended.calls_made]:
        state = state.after_any(call)
    return state.after_any(ended.trump) if state.is_naming_trump else state


def _best_play(solver: Solver, position: State) -> tuple[bool, int, int]:
    """Whether the makers make it, their score and the defenders'."""
    game, value = game_of(position.rules), int(solver.value(position))
    if game.solver == "tricks":
        return outcome(rulebook(position.rules), int(position.table.bid), value, 0, (0, 0))
    made = value > 0 or (position.rules.has_bids and solver.made(position))
    # The solver gives the difference alone, so all roem is counted with the side that is ahead.
    behind = max(0, game.total_points - abs(value)) // 2 if made and not game.goal else 0
    return made, behind + max(0, value), behind + max(0, -value)
