"""Finding a few rules for the cards.

`veteran`'s network tells what each card costs at each turn. What a list costs over the turns that its own play leads
to is what it loses against `veteran`, so every round adds turns from the list of the round before. The network only
proposes, though. Play under the rules in force picks the best list, and a rule stays in it only if the list scores
clearly less without it.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np

from trickbook.engine.bots.settings import DEFAULT_BOTS, Bot
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import PLAYING
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.trials.turns import weigh_rules
from trickbook.pipelines.playbooks.rule_menu import Offer, offers
from trickbook.pipelines.playbooks.rule_search import (
    MOST_CONDITIONS,
    Candidates,
    Line,
    RuleSearch,
    filled,
    improved,
)
from trickbook.pipelines.playbooks.testing import deal_scores
from trickbook.pipelines.playbooks.watching import Sample, Side, match_ranges
from trickbook.pipelines.progress import Progress
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.stats.paired import Estimate, Paired
from trickbook.pipelines.words.conditions import Condition, meeting, simplified
from trickbook.pipelines.words.playbook import CARD_DECISIONS, Playbook, PlaybookRule
from trickbook.pipelines.words.vocabulary import SUIT_AT_HAND

Lists: TypeAlias = list[list[Line]]  # of the leads, and of the other turns
LAST_RULE = PlaybookRule((Condition("decision", "=", ",".join(CARD_DECISIONS)),), "spare-card")
_PRICE_OF_A_CONDITION = 0.3  # a deal, in the quarters of a point that the costs are in
_ROUNDS, _REMEMBERED, _SHAKES = 5, 3, 4  # a search is on the turns of the last few rounds
_CHECKS = 3
_IN_A_ROUND, _TO_JUDGE, _IN_A_CHECK = 0.025, 0.06, 0.15  # shares of the deals
_LEAD = Condition("decision", "=", "lead")


class _Weighed(NamedTuple):
    """A row for each turn."""

    features: Array
    costs: Array  # by offer, and then of the last rule; UNKNOWN where it has no card


def fit_cards(rules: Rules, size: int, sample: Sample, workers: Workers, progress: Progress) -> Playbook:
    """A playbook with at most `size` rules for the cards, and a last one that always applies."""
    fit, shaker = _CardFit(rules, sample, workers), np.random.default_rng(sample.seed)
    judging = fit.fresh_deals(_TO_JUDGE)
    lists: Lists = [[], []]
    proposed = size + size // 3  # so that play has some to choose from
    scored: dict[Playbook, tuple[float, Lists]] = {}
    playbook = Playbook("", rules.game)
    for number in range(_ROUNDS):
        progress(number, _ROUNDS + _CHECKS)
        searches = fit.searches_after(playbook)
        lists = improved(searches, lists, proposed, _SHAKES, shaker)
        if (playbook := fit.playbook(lists)) not in scored:
            scored[playbook] = deal_scores(playbook, rules, judging, workers).mean(), lists
    lists = max(scored.values())[1]

    for number in range(_CHECKS):
        progress(_ROUNDS + number, _ROUNDS + _CHECKS)
        worths, is_last = fit.worths(fit.playbook(lists)), number == _CHECKS - 1
        for menu, search, lines in zip(fit.menus, searches, lists, strict=True):
            for line in tuple(lines):
                # A doubtful rule stays while more deals are to come, unless it seems to be worth next to nothing.
                worth = worths[_rule(menu, line)]
                if (worth.low if is_last else _cautious(worth)) <= 0:
                    lines.remove(line)
                    search.bar([line.offer])
        lists = lists if is_last else filled(searches, lists, proposed)
    found = fit.playbook(lists)
    ranking = sorted(range(len(found.rules) - 1), key=lambda place: -worths[found.rules[place]].value)
    return found.without(*ranking[size:])


def without_needless_rules(playbook: Playbook, rules: Rules, sample: Sample, workers: Workers) -> Playbook:
    """A card rule may have lost its worth to a later one, or to the playbook's own calls, so the whole is played once more.

    Rules go one at a time: of two that do the same work, each seems needless while the other is there.
    """
    doubtful = [rule for rule in playbook.rules if rule.is_for_cards and rule != LAST_RULE]
    while doubtful:
        places = [playbook.rules.index(rule) for rule in doubtful]
        sums = Paired.of(deal_scores(playbook, rules, sample, workers, places))
        worths = {rule: _cautious(sums.gain(0, side)) for side, rule in enumerate(doubtful, 1)}
        doubtful = sorted((rule for rule in doubtful if worths[rule] <= 0), key=worths.__getitem__)
        if doubtful:
            playbook = playbook.without(playbook.rules.index(doubtful.pop(0)))
    return playbook


def _cautious(worth: Estimate) -> float:
    return (worth.low + worth.value) / 2


class _CardFit:
    """The deals that a fit has played, and what they showed."""

    def __init__(self, rules: Rules, sample: Sample, workers: Workers) -> None:
        self._rules, self._sample, self._workers = rules, sample, workers
        self._next_match = sample.first_match
        # Leads have a list of their own, since no rule is for both a lead and a later card.
        self.menus = [
            [each for each in offers(rules) if (_LEAD in each.rule.when) == leads] for leads in (True, False)
        ]
        self._rounds: deque[list[list[_Weighed]]] = deque(maxlen=_REMEMBERED)
        self._tried: dict[PlaybookRule, Paired] = {}

    def fresh_deals(self, share: float) -> Sample:
        sample = Sample(self._sample.seed, self._next_match, round(share * self._sample.deals))
        self._next_match += sample.deals
        return sample

    def playbook(self, lists: Lists) -> Playbook:
        leads, others = (
            [_rule(menu, each) for each in lines] for menu, lines in zip(self.menus, lists, strict=True)
        )
        return self._with([*leads, *_follows_first(others)])

    def searches_after(self, playbook: Playbook) -> list[RuleSearch]:
        """One for each menu, on the turns of this playbook's play and of the rounds before."""
        seed, first, deals = self.fresh_deals(_IN_A_ROUND)
        side = Side(self._rules, playbook.bot, DEFAULT_BOTS.a)
        weighers = [self._with(each.rule for each in menu).bot for menu in self.menus]
        jobs = ((side, weighers, seed, each) for each in match_ranges(deals, first))
        self._rounds.append(list(self._workers.map(_weigh, jobs)))
        parts = [part for each in self._rounds for part in each]
        price = _PRICE_OF_A_CONDITION * deals * len(self._rounds)
        return [_search(menu, [part[kind] for part in parts], price) for kind, menu in enumerate(self.menus)]

    def worths(self, playbook: Playbook) -> dict[PlaybookRule, Estimate]:
        """What is lost without each rule, over all checks so far. A rule whose worth is beyond doubt is not played again."""

        def is_doubtful(rule: PlaybookRule) -> bool:
            worth = self._tried[rule].gain(0, 1) if rule in self._tried else None
            return not worth or worth.low < worth.high / 2

        places = [place for place, rule in enumerate(playbook.rules[:-1]) if is_doubtful(rule)]
        scores = deal_scores(playbook, self._rules, self.fresh_deals(_IN_A_CHECK), self._workers, places)
        for side, place in enumerate(places, 1):
            rule, sums = playbook.rules[place], Paired.of(scores[:, [0, side]])
            self._tried[rule] = self._tried[rule] + sums if rule in self._tried else sums
        return {rule: sums.gain(0, 1) for rule, sums in self._tried.items()}

    def _with(self, rules: Iterable[PlaybookRule]) -> Playbook:
        return Playbook("", self._rules.game, rules=(*rules, LAST_RULE))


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
            MOST_CONDITIONS + 1 - len(offer.rule.when),
        )
        holds = np.column_stack([masks[each][rows] for each in offer.conditions])
        candidates.append(Candidates.of(rows, costs[rows, place], holds, room))
    return RuleSearch(candidates, costs[:, -1], price)


def _rule(menu: Sequence[Offer], line: Line) -> PlaybookRule:
    rule, conditions = menu[line.offer]
    when = simplified([*rule.when, *(conditions[each] for each in line.conditions)])
    return rule._replace(when=tuple(sorted(when, key=lambda each: each.feature in SUIT_AT_HAND)))


def _follows_first(rules: list[PlaybookRule]) -> Iterator[PlaybookRule]:
    """As far as that changes nothing: a rule for both following and discarding keeps its place."""
    for _, run in groupby(rules, lambda rule: len(rule.decisions)):
        yield from sorted(run, key=lambda rule: CARD_DECISIONS.index(rule.decisions[0]))
