"""Finding a playbook for a rule set, and measuring it on deals that the search did not see."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from trickbook.engine.bots.settings import DEFAULT_BOTS, Lineup
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import number, tr
from trickbook.engine.simulation import Run
from trickbook.pipelines.comparing.duel import duel
from trickbook.pipelines.playbooks.card_fit import fit_cards
from trickbook.pipelines.playbooks.count_fit import fit_count
from trickbook.pipelines.playbooks.testing import MOST_MATCHES, PlaybookResult, try_playbook
from trickbook.pipelines.progress import Progress, part_of, silent
from trickbook.pipelines.recipes import by_recipe
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.paired import Estimate
from trickbook.pipelines.words.playbook import Playbook, PlaybookRule
from trickbook.pipelines.words.playbook_file import LONGEST_TITLE

USUAL_CARD_RULES, MOST_CARD_RULES = 12, 30
USUAL_FIT_DEALS, FIT_DEALS = 200_000, range(2_000, 2_000_001)
# A test plays the matches from 1 on, and never as many as this.
_FIRST_FOR_CALLS, _FIRST_FOR_CARDS = 10**8, 2 * 10**8


class LearningStep(NamedTuple):
    rule: (
        int | None
    )  # the place of the rule that is added; None for the start, with the lowest card every time
    points: Estimate  # a deal against `veteran`, with the card rules so far and `veteran`'s calls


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
    if card_rules not in range(MOST_CARD_RULES + 1) or deals not in FIT_DEALS:
        sizes = {"rules": MOST_CARD_RULES, "fewest": number(FIT_DEALS[0]), "most": number(FIT_DEALS[-1])}
        raise UsageError(tr("A fit takes 0 to {rules} card rules, and {fewest} to {most} deals.", **sizes))
    found = _fit(rules, card_rules, seed, deals, workers=workers, progress=progress)
    titled = replace(found.playbook, title=title_for(rules))
    return replace(found, result=replace(found.result, playbook=titled))


def title_for(rules: Rules) -> str:
    return tr("Playbook for {rules}").format(rules=rules.title)[:LONGEST_TITLE]  # without marks of direction


@by_recipe
def _fit(
    rules: Rules, card_rules: int, seed: int, deals: int, *, workers: Workers, progress: Progress
) -> FittedPlaybook:
    blank = Playbook("", rules.game)
    lessons: list[PlaybookRule] = []
    split = 0.3 if card_rules else 0.8
    playbook = calls = fit_count(
        blank, rules, seed, _FIRST_FOR_CALLS, deals, workers, part_of(progress, 0, split)
    )
    if card_rules:
        sample = seed, _FIRST_FOR_CARDS, deals
        cards, lessons = fit_cards(blank, rules, card_rules, sample, workers, part_of(progress, split, 0.7))
        playbook = replace(calls, rules=calls.rules + cards.rules)

    def points(each: Playbook, share: int) -> Estimate:
        found = duel(Run(rules, Lineup(each.bot, DEFAULT_BOTS.a), seed), deals // share, workers=workers)
        return Estimate(found.difference, found.low, found.high)

    places, steps = [playbook.rules.index(rule) for rule in lessons], []
    for known, place in enumerate([None, *places] if card_rules else []):
        progress(700 + 150 * known // (len(places) + 1), 1000)
        steps.append(LearningStep(place, points(playbook.without(*places[known:]).only(cards=True), 20)))
    tested, matches = deals // 10, min(MOST_MATCHES, deals // 200)
    result = try_playbook(
        playbook,
        rules,
        DEFAULT_BOTS.a,
        tested,
        matches,
        seed,
        workers=workers,
        progress=part_of(progress, 0.85, 1),
    )
    calls_alone = (points(calls, 5) if card_rules else result.points) if calls.rules else None
    return FittedPlaybook(result, calls_alone, tuple(steps))
