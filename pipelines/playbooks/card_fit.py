"""Finding a few rules for the cards.

`veteran`'s network tells what each choice costs at each turn. What a list costs over the turns that its own play leads
to is what it loses against `veteran`, so every round searches on turns from the list of the round before.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.settings import DEFAULT_BOTS
from trickbook.engine.core.cards import SUIT_WIDTH
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import PLAYING
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.trials.turns import weigh_choices
from trickbook.engine.words.choices import FIRST_CARD, Cards
from trickbook.engine.words.features import CHOICES_DIFFER, FEATURES, SUIT_AT_HAND
from trickbook.pipelines.playbooks.rule_menu import Offer, offers
from trickbook.pipelines.playbooks.rule_search import Candidates, Line, RuleSearch
from trickbook.pipelines.playbooks.watching import Side, match_ranges
from trickbook.pipelines.progress import Progress
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.words.conditions import Condition, meeting, simplified
from trickbook.pipelines.words.playbook import CARD_DECISIONS, Playbook, PlaybookRule
from trickbook.pipelines.words.vocabulary import CHOICES

LAST_RULE = PlaybookRule((Condition("decision", "=", ",".join(CARD_DECISIONS)),), "lowest")
_ROUNDS = (0.02, 0.04, 0.07)  # shares of the deals
_PRICE_OF_A_CONDITION = 0.3  # a deal, in the quarters of a point that the costs are in
_LEAD = Condition("decision", "=", "lead")


class _Weighed(NamedTuple):
    """A row for each turn."""

    features: Array
    suits: Array  # by suit, the features of the suit at hand
    moves: Array  # by choice
    costs: Array


def fit_cards(
    playbook: Playbook,
    rules: Rules,
    size: int,
    sample: tuple[int, int, int],
    workers: Workers,
    progress: Progress,
) -> Playbook:
    """The playbook with rules for the cards.

    `sample` is the seed, the first match and the deals. Leads have a list of their own, which comes first.
    """
    seed, first, deals = sample
    menus = [[each for each in offers(rules) if (each.decision == _LEAD) == leads] for leads in (True, False)]
    lists: list[list[Line]] = [[], []]
    for number, share in enumerate(_ROUNDS):
        jobs = list(match_ranges(round(share * deals), first))
        side, first = Side(rules, playbook.bot, DEFAULT_BOTS.a), jobs[-1].stop
        parts = list(workers.map(_weigh, ((side, seed, each) for each in jobs)))
        turns = _Weighed(*map(np.concatenate, zip(*parts, strict=True)))
        price, is_lead = _PRICE_OF_A_CONDITION * share * deals, meeting([_LEAD], turns.features)
        searches = [
            _search(menu, _Weighed(*(each[rows] for each in turns)), price)
            for menu, rows in zip(menus, (is_lead, ~is_lead), strict=True)
        ]
        for step, widely in enumerate((False, True, False)):
            progress(3 * number + step, 3 * len(_ROUNDS))
            lists = [
                search.revised(lines, widely=widely) for search, lines in zip(searches, lists, strict=True)
            ]
            _fill(searches, lists, size)
        found = [
            [_rule(menu[line.offer], line) for line in lines]
            for menu, lines in zip(menus, lists, strict=True)
        ]
        playbook = replace(playbook, rules=(*found[0], *_follows_first(found[1]), LAST_RULE))
    return playbook


def _weigh(side: Side, seed: int, matches: range) -> _Weighed:
    turns = side.watch(seed, matches)[0]
    turns = turns.where(turns.tables["phase"] == PLAYING)
    shape = len(turns.tables), len(Cards._fields)
    moves, costs = np.zeros(shape, np.int8), np.zeros(shape, np.int16)
    suits = np.zeros((len(moves), 4, len(FEATURES)), np.int32)
    weigh_choices(rulebook(side.rules), side.styles[1], Dice.new(), turns, moves, costs, suits)
    return _Weighed(
        side.describe(turns), suits[:, :, SUIT_AT_HAND:CHOICES_DIFFER].astype(np.int8), moves, costs
    )


def _search(menu: Sequence[Offer], turns: _Weighed, price: float) -> RuleSearch:
    candidates = []
    for offer in menu:
        choice = CHOICES[offer.choice].code - FIRST_CARD
        rows = np.flatnonzero(meeting([offer.decision], turns.features) & (turns.moves[:, choice] != UNKNOWN))
        features = np.asfortranarray(turns.features[rows])
        features[:, SUIT_AT_HAND:CHOICES_DIFFER] = turns.suits[rows, turns.moves[rows, choice] // SUIT_WIDTH]
        masks = np.column_stack([meeting([each], features) for each in offer.conditions])
        candidates.append(Candidates.of(rows, turns.costs[rows, choice], masks))
    return RuleSearch(candidates, turns.costs[:, CHOICES[LAST_RULE.then].code - FIRST_CARD], price)


def _fill(searches: list[RuleSearch], lists: list[list[Line]], size: int) -> None:
    """Add the best rule, and once the lists are full drop the weakest for it, for as long as that gains."""
    while True:
        best, kind = max((searches[kind].best_insertion(lines), kind) for kind, lines in enumerate(lists))
        if best.gain <= 0:
            return
        lists[kind].insert(best.place, best.line)
        if sum(map(len, lists)) > size:
            loss, own, place = min(
                (search.cost(lines[:place] + lines[place + 1 :]) - search.cost(lines), own, place)
                for own, (search, lines) in enumerate(zip(searches, lists, strict=True))
                for place in range(len(lines))
            )
            if loss > best.gain - 1:
                del lists[kind][best.place]
                return
            del lists[own][place]


def _follows_first(rules: list[PlaybookRule]) -> Iterator[PlaybookRule]:
    """As far as that changes nothing: a rule for both following and discarding keeps its place."""
    for _, run in groupby(rules, lambda rule: len(rule.decisions)):
        yield from sorted(run, key=lambda rule: CARD_DECISIONS.index(rule.decisions[0]))


def _rule(offer: Offer, line: Line) -> PlaybookRule:
    conditions = simplified(offer.conditions[each] for each in line.conditions)
    return PlaybookRule((offer.decision, *conditions), offer.choice)
