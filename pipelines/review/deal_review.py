"""One deal under review. Open-card values are hindsight, so the calls are judged in another way."""

import threading
from bisect import bisect_left
from itertools import product
from typing import NamedTuple

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.deal import Deal
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.solver import Solver, positions, scores_of
from trickbook.engine.state import State
from trickbook.engine.trials.situation import Situation, dice_for
from trickbook.engine.trials.trials import Trial
from trickbook.pipelines.review.calls import JudgedCall, judge_calls


class _Own(threading.local):
    def __init__(self) -> None:
        self.solver = Solver()


_own = _Own()
# Both bots sit on both sides, so that neither team is favoured.
_MANY_TABLES = [
    Lineup.of(f"{first}:boldness={boldness},{second}:boldness={boldness}")
    for first, second in product(("basic", "veteran"), repeat=2)
    for boldness in range(-4, 5, 2)
]


class JudgedCard(NamedTuple):
    seat: int
    card: int
    cost: int  # what it gave away of the score difference, with open cards
    best: tuple[int, ...]


class Review(NamedTuple):
    """The first three are team a's score less team b's, and add up to the deal's result."""

    cards: int  # the contract that `basic` would have reached, played perfectly
    contract: int  # what the real contract was worth beyond that, played perfectly
    play: int  # the rest
    makeable: bool | None
    open_tricks: int | None  # with an auction: the most that the makers could be sure of
    calls: list[JudgedCall]
    plays: list[JudgedCard]

    @property
    def chance(self) -> float | None:
        """Of making the contract, as its maker could see it."""
        return next((call.made.made for call in reversed(self.calls) if call.made.trump), None)


def review_deal(rules: Rules, deal: Deal) -> Review:
    """For a deal with every card, and no revoke."""
    calls, usual = judge_calls(rules, deal), _usual_contract(rules, deal)
    if deal.passed:
        cards = _worth(rules, deal, usual)
        return Review(cards, -cards, 0, None, None, calls, [])
    before = positions(rules, deal)[:-1]
    start, plays = before[0], list(map(judge_card, before, deal.plays.tolist()))
    value = _own.solver.value(start)
    worth = _for_team_a(start, value)
    cards = worth if usual == (deal.maker, deal.trump, deal.bid) else _worth(rules, deal, usual)
    result = int(deal.score[0]) - int(deal.score[1])
    tricks = (
        value if game_of(rules).solver == "tricks" else _sure_tricks(rules, deal) if rules.has_bids else None
    )
    makeable = _own.solver.made(start) if tricks is None else tricks >= deal.bid
    return Review(cards, worth - cards, result - worth, bool(makeable), tricks, calls, plays)


def judge_card(position: State, card: int) -> JudgedCard:
    """A card that was played, beside the best that there was."""
    worth = card_worths(position)
    most = max(worth.values())
    best = sorted((each for each in worth if worth[each] == most), reverse=True)
    return JudgedCard(position.turn, card, most - worth[card], tuple(best))


def card_worths(position: State) -> dict[int, int]:
    """After each legal card and perfect play: the score of the team in turn, less the other's."""
    return {
        card: _for_team_a(position, value) * (-1 if position.turn & 1 else 1)
        for card, value in _own.solver.card_values(position).items()
    }


def _for_team_a(position: State, value: int) -> int:
    """A solver's value as team a's score less team b's."""
    makers, defenders = scores_of(position, value)
    return defenders - makers if position.table.maker & 1 else makers - defenders


def _usual_contract(rules: Rules, deal: Deal) -> tuple[int, int, int]:
    """The maker, trump and bid that four `basic` bots reach with these cards, which is what stored reviews mean."""
    if not game_of(rules).has_calls:
        return int(deal.maker), int(deal.trump), UNKNOWN
    trials = Trial.array(1)
    trials["hands"], trials["luck"] = deal.hands, dice_for(0, int(deal.hands[0])).state & 0xFFFF
    played = Situation(State.before_calls(rules, deal), Lineup.of("basic")).play(trials, UNKNOWN, UNKNOWN)[0]
    return int(played.maker), int(played.trump), int(played.bid)


def usual_result(rules: Rules, deal: Deal) -> float:
    """Team a's mean lead when many tables of bots call and play these cards."""
    state, trials, leads = State.before_calls(rules, deal), Trial.array(1), []
    if not game_of(rules).has_calls:
        state = state.with_contract(deal.maker, deal.trump)
    trials["hands"] = deal.hands
    for index, bots in enumerate(_MANY_TABLES):
        trials["luck"] = index
        played = Situation(state, bots).play(trials, UNKNOWN, UNKNOWN)[0]
        leads.append(int(played.ours) - int(played.theirs))
    return sum(leads) / len(leads) * (-1 if state.turn & 1 else 1)


def _worth(rules: Rules, deal: Deal, contract: tuple[int, int, int]) -> int:
    if contract[0] == UNKNOWN:
        return 0
    start = State.before_calls(rules, deal).with_contract(*contract)
    return _for_team_a(start, _own.solver.value(start))


def _sure_tricks(rules: Rules, deal: Deal) -> int:
    def fails(bid: int) -> bool:
        return not _own.solver.made(
            State.before_calls(rules, deal).with_contract(deal.maker, deal.trump, bid)
        )

    return bisect_left(range(1, rules.tricks + 1), True, key=fails)
