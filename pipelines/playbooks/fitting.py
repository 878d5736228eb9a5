"""Finding a playbook for a rule set, and measuring it on deals that the search did not see."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from trickbook.engine.bots.settings import DEFAULT_BOTS, Bot, Lineup
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import number, tr
from trickbook.engine.simulation import Run
from trickbook.pipelines.comparing.duel import duel
from trickbook.pipelines.playbooks.card_fit import fit_cards, without_needless_rules
from trickbook.pipelines.playbooks.count_fit import fit_count
from trickbook.pipelines.playbooks.testing import PlaybookResult, try_playbook, usual_matches
from trickbook.pipelines.playbooks.watching import Sample
from trickbook.pipelines.progress import Progress, part_of, silent
from trickbook.pipelines.recipes import by_recipe
from trickbook.pipelines.simulation.jobs import choose_seed
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.paired import Estimate
from trickbook.pipelines.words.playbook import Playbook
from trickbook.pipelines.words.playbook_file import LONGEST_TITLE

USUAL_CARD_RULES, MOST_CARD_RULES = 12, 30
USUAL_FIT_DEALS, FIT_DEALS = 200_000, range(2_000, 2_000_001)
# A test plays the matches from 1 on, and never as many as this.
_FIRST_FOR_CALLS, _FIRST_FOR_CARDS, _FIRST_FOR_THE_WHOLE = 10**8, 2 * 10**8, 3 * 10**8


class LearningStep(NamedTuple):
    rule: int | None  # the place of the rule that is added; None for the start, with only the defaults
    points: Estimate  # a deal against the playbook's base, with the card rules so far and the base's calls


@dataclass(frozen=True)
class FittedPlaybook:
    result: PlaybookResult  # of the whole against `veteran`, on deals that the search did not see
    calls_alone: Estimate | None  # points a deal with `veteran`'s card play; None without a count
    steps: tuple[LearningStep, ...]  # the card rules in the order in which to learn them; empty without any

    @property
    def playbook(self) -> Playbook:
        return self.result.playbook

    @property
    def cards_alone(self) -> Estimate | None:
        return self.steps[-1].points if self.steps else None


def fit_playbook(
    rules: Rules,
    card_rules: int = USUAL_CARD_RULES,
    seed: int = 1,
    deals: int = USUAL_FIT_DEALS,
    *,
    workers: Workers = ALL_CORES,
    progress: Progress = silent,
) -> FittedPlaybook:
    """`deals` are for the count. The card rules and the figures take a share of that number."""
    check_fit(card_rules, deals)
    return titled(_fit(rules, card_rules, choose_seed(seed), deals, workers=workers, progress=progress))


def check_fit(card_rules: int, deals: int) -> None:
    if card_rules not in range(MOST_CARD_RULES + 1) or deals not in FIT_DEALS:
        sizes = {"rules": MOST_CARD_RULES, "fewest": number(FIT_DEALS[0]), "most": number(FIT_DEALS[-1])}
        raise UsageError(tr("A fit takes 0 to {rules} card rules, and {fewest} to {most} deals.", **sizes))


def titled(found: FittedPlaybook, title: str = "") -> FittedPlaybook:
    playbook = replace(found.playbook, title=title or title_for(found.result.rules))
    return replace(found, result=replace(found.result, playbook=playbook))


def title_for(rules: Rules) -> str:
    return tr("Playbook for {rules}").format(rules=rules.title)[:LONGEST_TITLE]  # without marks of direction


@by_recipe
def _fit(
    rules: Rules, card_rules: int, seed: int, deals: int, *, workers: Workers, progress: Progress
) -> FittedPlaybook:
    split = 0.3 if card_rules else 0.8
    playbook = calls = fit_count(
        rules, Sample(seed, _FIRST_FOR_CALLS, deals), workers, part_of(progress, 0, split)
    )
    if card_rules:
        sample = Sample(seed, _FIRST_FOR_CARDS, deals)
        cards = fit_cards(rules, card_rules, sample, workers, part_of(progress, split, 0.65))
        playbook, sample = (
            replace(calls, rules=calls.rules + cards.rules),
            Sample(seed, _FIRST_FOR_THE_WHOLE, deals // 7),
        )
        playbook = without_needless_rules(playbook, rules, sample, workers)
    sizes, testing = (
        (deals // 10, usual_matches(rules, deals // 10)),
        part_of(progress, max(0.7, split), 0.85),
    )
    result = try_playbook(playbook, rules, DEFAULT_BOTS.a, *sizes, seed, workers=workers, progress=testing)
    steps = learning_steps(result, workers=workers, progress=part_of(progress, 0.85, 1))
    calls_alone = _points(result, calls, deals // 5, workers) if calls.count else None
    return FittedPlaybook(result, calls_alone, steps)


@by_recipe
def learning_steps(
    result: PlaybookResult, *, workers: Workers = ALL_CORES, progress: Progress = silent
) -> tuple[LearningStep, ...]:
    """The card rules, added one by one in the order of their worth. Empty for a playbook that has none."""
    playbook, steps = result.playbook, []
    places = [place for place in result.ranking if playbook.rules[place].is_for_cards]
    for known, place in enumerate([None, *places] if places else []):
        progress(known, len(places) + 1)
        so_far = playbook.without(*places[known:]).only(cards=True)
        steps.append(LearningStep(place, _points(result, so_far, max(ENOUGH, result.deals // 2), workers)))
    return tuple(steps)


def _points(result: PlaybookResult, part: Playbook, deals: int, workers: Workers) -> Estimate:
    found = duel(Run(result.rules, Lineup(part.bot, Bot.of(part.base)), result.seed), deals, workers=workers)
    return Estimate(found.difference, found.low, found.high)
