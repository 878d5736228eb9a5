"""A playbook against another bot on the same cards: the result, the worth of each rule, and where it loses most."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.settings import DEFAULT_BOTS, Bot, Lineup
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.errors import UsageError
from trickbook.engine.games.match import GRID_DEALS
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import number, tr
from trickbook.engine.simulation import Run
from trickbook.engine.trials.turns import Turns
from trickbook.engine.words.conditions import ABSENT
from trickbook.pipelines.comparing.duel import match_wins
from trickbook.pipelines.experiments.candidates import candidate_conditions
from trickbook.pipelines.experiments.group_search import proposed_groups
from trickbook.pipelines.playbooks.watching import Sample, Side, match_ranges
from trickbook.pipelines.progress import Progress, part_of, silent
from trickbook.pipelines.recipes import by_recipe
from trickbook.pipelines.simulation.jobs import choose_seed, usual_length
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.paired import Estimate, Paired, mean_of
from trickbook.pipelines.words.conditions import Condition, column, meeting
from trickbook.pipelines.words.playbook import CALL_DECISIONS, Playbook
from trickbook.pipelines.words.vocabulary import FEATURES

USUAL_DEALS, USUAL_MATCHES = 20_000, 1_000
MOST_DEALS, MOST_MATCHES = 10_000_000, 100_000
_SEARCHED_DEALS = 20 * 512  # whose turns are kept, to find where it loses most
_MARGIN = 1.3  # a cost is this many times its interval's reach, since several groups are looked at
_PART = 0.5  # of what its kind of turn loses, that a group must hold
_COUNT_STEPS = np.linspace(0.1, 0.9, 9)
_ABOUT_CALLS = {"seat", "bid", "role", "trumps", "holds", "side_aces", "partner_called"}
_ABOUT_CARDS = {
    "role",
    "place",
    "led",
    "winning",
    "winning_card",
    "can_win",
    "trumps",
    "suit_holds",
    "suit_rounds",
}
_TIMES_THE_USUAL = 1.2  # what a turn must cost there, beside the average turn of its kind


class RuleWorth(NamedTuple):
    decisions: int  # that it made, where there was a choice
    share: float  # of the deals, those in which it decided
    worth: Estimate  # what the playbook loses a deal without it


class Weakness(NamedTuple):
    """Turns at which the rival's move would have scored clearly more."""

    when: tuple[Condition, ...]
    turns: float  # how many a deal
    cost: Estimate  # a deal
    rule: int | None  # the place of the one that decided most of the costly turns; None for the base


@dataclass(frozen=True)
class PlaybookResult:
    """Everything is from the playbook's side. Every deal and match was played twice, with the seats swapped."""

    playbook: Playbook
    rules: Rules
    against: str
    seed: int
    deals: int
    points: Estimate  # its score less the rival's, a deal
    matches: int
    match_wins: Estimate | None  # a draw is half a win
    worths: tuple[RuleWorth, ...]  # one for each rule
    weaknesses: tuple[Weakness, ...]  # at most three, the costliest first

    @property
    def unused(self) -> list[int]:
        """The places of the rules that never decided."""
        return [place for place, each in enumerate(self.worths) if not each.decisions]

    @property
    def ranking(self) -> list[int]:
        """The places of the rules by what ignoring each costs, the costliest first. Defaults are left out."""
        places = [place for place, rule in enumerate(self.playbook.rules) if not rule.is_default]
        return sorted(places, key=lambda place: -self.worths[place].worth.value)


class _Losses(NamedTuple):
    """A row for each turn."""

    features: Array
    deal_numbers: Array
    deciding: Array
    gains: Array  # of the rival's move

    def where(self, rows: Array) -> "_Losses":
        return _Losses(*(each[rows] for each in self))


class _Played(NamedTuple):
    scores: Array  # by deal: with every rule, and then without each
    decisions: Array  # by deal and rule
    losses: _Losses | None


def usual_matches(rules: Rules, deals: int) -> int:
    """They take no more time than the deals do."""
    return min(USUAL_MATCHES, deals // usual_length(Run(rules, DEFAULT_BOTS, 0)))


@by_recipe
def try_playbook(
    playbook: Playbook,
    rules: Rules,
    against: Bot = DEFAULT_BOTS.a,
    deals: int = USUAL_DEALS,
    matches: int = USUAL_MATCHES,
    seed: int = 1,
    /,
    *,
    workers: Workers = ALL_CORES,
    progress: Progress = silent,
) -> PlaybookResult:
    run = Run(rules, Lineup(playbook.bot, against), choose_seed(seed))
    _check(run, deals, matches)
    ablations = {place: playbook.without(place).bot for place in range(len(playbook.rules))}
    jobs = [(run, ablations, each, deals) for each in match_ranges(deals)]
    sums, decisions, used, kept = [], np.zeros(len(ablations), int), np.zeros(len(ablations), int), []
    for tables in workers.map(_play_both_ways, jobs):
        sums.append(Paired.of(np.mean([each.scores for each in tables], axis=0)))
        for each in tables:
            decisions, used = decisions + each.decisions.sum(axis=0), used + (each.decisions > 0).sum(axis=0)
            kept += [each.losses] if each.losses else []
        part_of(progress, 0, 0.8)(len(sums), len(jobs))
    total = reduce(add, sums)
    worths = (
        RuleWorth(int(decisions[place]), float(used[place] / 2 / deals), total.gain(0, place + 1))
        for place in range(len(ablations))
    )
    matches, wins = match_wins(run, matches, workers, part_of(progress, 0.8, 0.95))
    weaknesses = _weaknesses(rules, _Losses(*map(np.concatenate, zip(*kept, strict=True))), deals)
    return PlaybookResult(
        playbook, rules, against.name, seed, deals, total.mean(), matches, wins, tuple(worths), weaknesses
    )


def deal_scores(
    playbook: Playbook, rules: Rules, sample: Sample, workers: Workers, without: Iterable[int] = ()
) -> Array:
    """By deal: its score less `veteran`'s, and then that without the rule at each of these places."""
    run = Run(rules, Lineup(playbook.bot, DEFAULT_BOTS.a), sample.seed)
    ablations = {place: playbook.without(place).bot for place in without}
    jobs = (
        (run, ablations, each, GRID_DEALS * each.stop)
        for each in match_ranges(sample.deals, sample.first_match)
    )
    played = workers.map(_play_both_ways, jobs)
    return np.concatenate([np.mean([each.scores for each in tables], axis=0) for tables in played])


def _check(run: Run, deals: int, matches: int) -> None:
    run.bots.check_game(run.rules)
    if run.bots.is_slow:
        raise UsageError(tr("The expert is too slow to play out thousands of deals. Choose a quicker bot."))
    if not (ENOUGH <= deals <= MOST_DEALS and 0 <= matches <= MOST_MATCHES):
        sizes = {"fewest": ENOUGH, "deals": number(MOST_DEALS), "matches": number(MOST_MATCHES)}
        raise UsageError(
            tr("A test takes {fewest} to {deals} deals, and at most {matches} matches.", **sizes)
        )


def _play_both_ways(run: Run, ablations: dict[int, Bot], matches: range, deals: int) -> list[_Played]:
    played, first = [], GRID_DEALS * (matches.start - 1)
    for team in range(2):
        side = Side(run.rules, run.bots.a, run.bots.b, team)
        turns, scores = side.watch(run.seed, matches)
        turns, scores = turns.where(turns.deal_numbers < deals - first), scores[: deals - first]
        deciding, decisions = side.ask(turns)[0], np.zeros((len(scores), len(ablations)), np.int64)
        columns = [scores]
        for at, (place, bot) in enumerate(ablations.items()):
            own = turns.where(deciding == place)
            decisions[:, at] = np.bincount(own.deal_numbers, minlength=len(scores))
            columns.append(_scores_with(side._replace(bot=bot), own, scores))
        losses = _losses(side, turns, scores, deciding, first) if first < _SEARCHED_DEALS else None
        played.append(_Played(np.column_stack(columns), decisions, losses))
    return played


def _scores_with(other: Side, turns: Turns, scores: Array) -> Array:
    """A deal is played again only from the first turn at which the other bot would move otherwise."""
    turns = turns.where(other.ask(turns)[1] != turns.trials["move"])
    numbers, firsts = np.unique(turns.deal_numbers, return_index=True)
    scores = scores.copy()
    scores[numbers] = other.play_on(turns.where(firsts), UNKNOWN)
    return scores


def _losses(side: Side, turns: Turns, scores: Array, deciding: Array, first: int) -> _Losses:
    rivals = side._replace(bot=side.rival).ask(turns)[1]
    differ, gains = rivals != turns.trials["move"], np.zeros(len(rivals), np.int16)
    gains[differ] = side.play_on(turns.where(differ), rivals[differ]) - scores[turns.deal_numbers[differ]]
    return _Losses(side.describe(turns), first + turns.deal_numbers, deciding, gains)


def _weaknesses(rules: Rules, losses: _Losses, deals: int) -> tuple[Weakness, ...]:
    """Groups are sought in the even deals, and confirmed and measured in the odd ones."""
    proposed: list[tuple[Condition, ...]] = []
    for decision in (Condition("decision", "=", word) for word in FEATURES["decision"].values):
        rows = losses.where(meeting([decision], losses.features) & (losses.deal_numbers % 2 == 0))
        if np.count_nonzero(rows.gains) >= ENOUGH:
            counts = np.unique(np.quantile(column(rows.features, "count"), _COUNT_STEPS, method="lower"))
            lines = [
                Condition("count", sign, str(each))
                for each in counts[counts != ABSENT]
                for sign in ("<=", ">=")
            ]
            is_call = decision.value in CALL_DECISIONS
            ignored = FEATURES.keys() - (_ABOUT_CALLS if is_call else _ABOUT_CARDS)
            conditions, masks = candidate_conditions(rules, rows.features, lines * is_call, ignored)
            beyond_usual = rows.gains - _TIMES_THE_USUAL * max(0, rows.gains.mean())
            groups = proposed_groups(masks, beyond_usual[:, None], most=1) if conditions else []
            # Where the losses are spread widely, the decision as a whole is the weakness.
            large = [each for each in groups if rows.gains[each.rows].sum() > _PART * rows.gains.sum()]
            proposed.append((decision, *(conditions[place] for each in large for place in each.conditions)))
    found, odd, deals = [], losses.where(losses.deal_numbers % 2 == 1), min(deals, _SEARCHED_DEALS) // 2
    for when in proposed:
        rows = odd.where(meeting(when, odd.features))
        cost = mean_of(np.bincount(rows.deal_numbers // 2, rows.gains, deals) / 2)
        if np.count_nonzero(rows.gains) >= ENOUGH and cost.value > _MARGIN * cost.reach:
            place = int(np.bincount(rows.deciding - UNKNOWN, rows.gains).argmax()) + UNKNOWN
            found.append(
                Weakness(when, len(rows.gains) / 2 / deals, cost, None if place == UNKNOWN else place)
            )
    return tuple(sorted(found, key=lambda each: -each.cost.value)[:3])
