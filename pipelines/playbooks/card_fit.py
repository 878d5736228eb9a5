"""Finding a few rules for the cards.

`veteran`'s network tells what each card costs at each turn. What a list costs over the turns that its own play leads
to is what it loses against `veteran`, so every round adds turns from the list of the round before. The network only
proposes, though: the list that is kept is the one that scores best in play, under the rules in force.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.settings import DEFAULT_BOTS, Bot
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import PLAYING
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.trials.turns import weigh_rules
from trickbook.pipelines.playbooks.rule_menu import Offer, offers
from trickbook.pipelines.playbooks.rule_search import Candidates, Line, RuleSearch, filled, improved
from trickbook.pipelines.playbooks.testing import mean_scores
from trickbook.pipelines.playbooks.watching import Sample, Side, match_ranges
from trickbook.pipelines.progress import Progress
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.words.conditions import Condition, meeting, simplified
from trickbook.pipelines.words.playbook import CARD_DECISIONS, Playbook, PlaybookRule

LAST_RULE = PlaybookRule((Condition("decision", "=", ",".join(CARD_DECISIONS)),), "spare-card")
MOST_FITTED_CONDITIONS = 3  # beside the decision
_PRICE_OF_A_CONDITION = 0.3  # a deal, in the quarters of a point that the costs are in
_ROUNDS, _REMEMBERED, _SHAKES = 5, 3, 4  # a search is on the turns of the last few rounds
_IN_A_ROUND, _TO_JUDGE = 0.025, 0.08  # shares of the deals
_LEAD = Condition("decision", "=", "lead")


class _Weighed(NamedTuple):
    """A row for each turn."""

    features: Array
    costs: Array  # by offer, and then of the last rule; UNKNOWN where it has no card


def fit_cards(rules: Rules, size: int, sample: Sample, workers: Workers, progress: Progress) -> Playbook:
    """A playbook with at most `size` rules for the cards, and a last one that always applies."""
    blank, shaker = Playbook("", rules.game), np.random.default_rng(sample.seed)
    # Leads have a list of their own, since no rule is for both a lead and a later card.
    menus = [
        [each for each in offers(rules) if (_LEAD in each.rule.when) == leads] for leads in (True, False)
    ]
    weighers = [replace(blank, rules=(*(each.rule for each in menu), LAST_RULE)).bot for menu in menus]
    judging, deals = sample._replace(deals=round(_TO_JUDGE * sample.deals)), round(_IN_A_ROUND * sample.deals)
    first, playbook = sample.first_match + judging.deals, blank
    lists: list[list[Line]] = [[], []]
    rounds: list[list[list[_Weighed]]] = []
    scores: dict[Playbook, tuple[float, list[list[Line]]]] = {}

    def judged(lists: list[list[Line]]) -> Playbook:
        leads, others = (
            [_rule(menu, each) for each in lines] for menu, lines in zip(menus, lists, strict=True)
        )
        found = replace(blank, rules=(*leads, *_follows_first(others), LAST_RULE))
        if found not in scores:
            scores[found] = mean_scores(found, rules, judging, workers, ablate=False)[0], lists
        return found

    for number in range(_ROUNDS):
        progress(number, _ROUNDS + 2)
        side, jobs = Side(rules, playbook.bot, DEFAULT_BOTS.a), match_ranges(deals, first + number * deals)
        rounds.append(list(workers.map(_weigh, ((side, weighers, sample.seed, each) for each in jobs))))
        parts = [part for each in rounds[-_REMEMBERED:] for part in each]
        price = _PRICE_OF_A_CONDITION * deals * len(rounds[-_REMEMBERED:])
        searches = [_search(menu, [part[kind] for part in parts], price) for kind, menu in enumerate(menus)]
        lists = improved(searches, lists, size, _SHAKES, shaker)
        playbook = judged(lists)

    # The rules that play shows to be worth nothing make room for others.
    progress(_ROUNDS, _ROUNDS + 2)
    best = max(scores, key=lambda each: scores[each][0])
    whole, *without = mean_scores(best, rules, judging, workers, ablate=True)
    idle = {rule for rule, score in zip(best.rules, without, strict=True) if score >= whole}
    kept = []
    for menu, search, lines in zip(menus, searches, scores[best][1], strict=True):
        search.bar(line.offer for line in lines if _rule(menu, line) in idle)
        kept.append([line for line in lines if _rule(menu, line) not in idle])
    judged(filled(searches, kept, size))
    return max(scores, key=lambda each: scores[each][0])


def _weigh(side: Side, weighers: Sequence[Bot], seed: int, matches: range) -> list[_Weighed]:
    """The leads, and the other turns."""
    found, played = [], side.watch(seed, matches)[0]
    is_playing, is_lead = played.tables["phase"] == PLAYING, played.tables["trick"] == 0
    for bot, rows in zip(weighers, (is_lead, ~is_lead), strict=True):
        turns, style = played.where(is_playing & rows), side._replace(bot=bot).styles[side.team]
        costs = np.zeros((len(turns.tables), len(bot.rules)), np.int16)
        weigh_rules(rulebook(side.rules), style, Dice.new(), turns, costs)
        found.append(_Weighed(side.describe(turns), costs))
    return found


def _search(menu: Sequence[Offer], parts: Sequence[_Weighed], price: float) -> RuleSearch:
    features, costs = map(np.concatenate, zip(*parts, strict=True))
    conditions = dict.fromkeys(each for offer in menu for each in offer.conditions)
    masks, candidates = {each: meeting([each], features) for each in conditions}, []
    for place, offer in enumerate(menu):
        rows, room = (
            np.flatnonzero(costs[:, place] != UNKNOWN),
            MOST_FITTED_CONDITIONS + 1 - len(offer.rule.when),
        )
        holds = np.column_stack([masks[each][rows] for each in offer.conditions])
        candidates.append(Candidates.of(rows, costs[rows, place], holds, room))
    return RuleSearch(candidates, costs[:, -1], price)


def _rule(menu: Sequence[Offer], line: Line) -> PlaybookRule:
    rule, conditions = menu[line.offer]
    decision, *on_the_suit = rule.when
    return rule._replace(
        when=(decision, *simplified(conditions[each] for each in line.conditions), *on_the_suit)
    )


def _follows_first(rules: list[PlaybookRule]) -> Iterator[PlaybookRule]:
    """As far as that changes nothing: a rule for both following and discarding keeps its place."""
    for _, run in groupby(rules, lambda rule: len(rule.decisions)):
        yield from sorted(run, key=lambda rule: CARD_DECISIONS.index(rule.decisions[0]))
