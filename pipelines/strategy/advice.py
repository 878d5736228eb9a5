"""Advice on one hand: for each choice the chance of making it and the score to expect, on the same deals."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from trickbook.engine.core.calls import PASS, call_text, parse_call
from trickbook.engine.core.cards import SUITS, card_text, cards_in, mask_of, parse_cards, parse_suit
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import CALLING, NAMING_TRUMP
from trickbook.engine.errors import IllegalError, UsageError
from trickbook.engine.friendly import check_distinct
from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import later, listed, tr
from trickbook.engine.rules import Rules, game_of
from trickbook.engine.state import State, offers_a_suit
from trickbook.engine.trials.situation import Choice, Situation, dice_for
from trickbook.pipelines.stats.intervals import ENOUGH, is_real, standard_error, student, wilson

SEATS = (later("forehand"), later("second"), later("third"), later("dealer"))
MOST_DEALS = 100_000
_DEALER = 3
_DEALS, _DEALS_WITH_BIDS = 8000, 3000  # an auction has many more choices to try


class Question(NamedTuple):
    """Seat 0 is forehand."""

    rules: Rules
    hand: int
    seat: int
    calls: tuple[int, ...]
    offered: int

    @property
    def situation(self) -> Situation:
        opener = self.seat if not game_of(self.rules).has_calls else 0
        return Situation(
            State.start(self.rules, dealer=_DEALER, opener=opener, offered=self.offered).after(*self.calls)
        )


class Prospect(NamedTuple):
    """What a choice comes to. Scores are the player's team's less the other's."""

    call: str | None  # as a log writes it
    trump: str | None
    bid: int | None
    deals: int
    score: float
    score_low: float
    score_high: float
    behind: float  # the best choice's score less this one's, deal by deal
    behind_low: float
    behind_high: float
    contracts: int  # the deals in which it became the contract, which the chance is about
    made: float | None
    made_low: float | None
    made_high: float | None
    # For a bid: the chance over all the deals, had nobody bid on. The others' silence says something, so it differs.
    made_unopposed: float | None = None


class Advice(NamedTuple):
    prospects: tuple[Prospect, ...]  # the best first
    deals: int
    usual_calls: bool  # False if the deals only come near to fitting the calls


def ask(rules: Rules, hand: str, seat: str = "", calls: str = "", offered: str = "") -> Question:
    """Read a question. Without calls, those before the seat have passed; without a seat, the calls tell it."""
    cards = check_distinct(rules, parse_cards(hand))
    if len(cards) != rules.tricks:
        raise IllegalError(
            tr(
                "A hand in {game} has {size} cards, but this one has {count}.",
                game=tr(game_of(rules).title),
                size=rules.tricks,
                count=len(cards),
            )
        )
    return take_seat(rules, seat, calls, _offered(rules, offered))._replace(hand=mask_of(cards))


def take_seat(rules: Rules, seat: str, calls: str, offered: int) -> Question:
    """A question that has no hand yet."""
    place, heard = read_seat(seat), tuple(map(parse_call, calls.replace(",", " ").split()))
    if not heard and game_of(rules).has_calls:
        heard = (PASS,) * (place or 0)
        if heard and not can_pass(rules):
            raise UsageError(tr("Under these rules only forehand has a choice to make."))
    question = Question(rules, 0, place or 0, heard, offered)
    now = question.situation.state.table
    if now.phase not in (CALLING, NAMING_TRUMP):
        raise UsageError(tr("After these calls there is nothing left to choose."))
    if place not in (None, now.turn):
        raise UsageError(
            tr(
                "After these calls the turn is with another seat: {seat}. Give every call from forehand's on.",
                seat=tr(SEATS[now.turn]),
            )
        )
    return question._replace(seat=int(now.turn))


def random_hand(rules: Rules, seed: int) -> tuple[str, str]:
    """A hand, and a suit to offer if the rules do that."""
    trial = Question(rules, 0, 0, (), UNKNOWN).situation.draw(0, 1, dice_for(seed))[0]
    return " ".join(map(card_text, cards_in(trial.hands[0]))), SUITS[trial.luck % 4] * offers_a_suit(rules)


def can_pass(rules: Rules) -> bool:
    return rules.has_bids or bool(rules.options.get("may_pass"))


@lru_cache(maxsize=256)
def advise(question: Question, seed: int = 1, deals: int | None = None) -> Advice:
    if deals is None:
        deals = _DEALS_WITH_BIDS if question.rules.has_bids else _DEALS
    if not ENOUGH <= deals <= MOST_DEALS:
        raise bad_choice("deals", str(deals), tr("{low} to {high}", low=ENOUGH, high=MOST_DEALS))
    situation = question.situation
    trials = situation.draw(question.hand, deals, dice_for(seed))
    prospects = weigh(situation, trials, situation.choices())
    for choice, prospect in prospects.items():
        if UNKNOWN not in (choice.call, choice.bid):
            made = situation.unopposed(choice).play(trials, UNKNOWN, choice.trump)["made"]
            prospects[choice] = prospect._replace(made_unopposed=float(made.mean()))
    return Advice(tuple(prospects.values()), len(trials), not trials["misfit"].any())


def weigh(situation: Situation, trials: Array, choices: Sequence[Choice]) -> dict[Choice, Prospect]:
    """Play every choice on the same trials. The best comes first."""
    if not game_of(situation.state.rules).has_calls:
        prospects = dict(_by_shown_suit(situation.play(trials, UNKNOWN, UNKNOWN)))
    else:
        nets, made = {}, {}
        for choice in choices:
            played = situation.play(trials, choice.call, choice.trump)
            nets[choice] = played["net"].astype(float)
            made[choice] = played["made"][situation.stands(choice, played) & (choice.call != PASS)]
        best = max(nets.values(), key=np.sum)
        prospects = {choice: _prospect(choice, net, best - net, made[choice]) for choice, net in nets.items()}
    return dict(sorted(prospects.items(), key=lambda item: -item[1].score))


def is_worse(prospect: Prospect, choices: int) -> bool:
    """Whether it trails the best of so many choices by more than chance."""
    return is_real(prospect.behind, standard_error(prospect.behind_low, prospect.behind_high), choices - 1)


def read_seat(text: str) -> int | None:
    names = {name: seat for seat, word in enumerate(SEATS) for name in (word, str(seat))}
    if text and text.lower() not in names:
        raise bad_choice("seat", text, listed([*SEATS, tr("{low} to {high}", low=0, high=_DEALER)]))
    return names.get(text.lower())


def _offered(rules: Rules, text: str) -> int:
    if offers_a_suit(rules) and not text:
        raise UsageError(tr("These rules offer a suit as trump. Say which was offered: C, D, H or S."))
    if text and not offers_a_suit(rules):
        raise UsageError(tr("These rules offer no suit. Leave it out, or set trump_source to drawn."))
    return parse_suit(text) if text else UNKNOWN


def _by_shown_suit(played: Array) -> Iterator[tuple[Choice, Prospect]]:
    """Kruisjassen has no choice, and either team can reach its 100."""
    for suit in range(len(SUITS)):
        net = played["net"][played["trump"] == suit].astype(float)
        if len(net) > 1:
            yield Choice(UNKNOWN, suit), _prospect(Choice(UNKNOWN, suit), net, 0 * net, net > 0)


def _prospect(choice: Choice, net: Array, behind: Array, made: Array) -> Prospect:
    score, score_low, score_high = mean_of(net)
    gap, gap_low, gap_high = mean_of(behind)
    chance, low, high = map(float, wilson(made.sum(), len(made))) if len(made) else (None, None, None)
    return Prospect(
        None if choice.call == UNKNOWN else call_text(choice.call),
        None if choice.trump == UNKNOWN else SUITS[choice.trump],
        None if choice.bid == UNKNOWN else choice.bid,
        len(net),
        *(score, score_low, score_high),
        *(gap, gap_low, gap_high),
        len(made),
        *(chance, low, high),
    )


def mean_of(values: Array) -> Iterator[float]:
    """With its low and high bound."""
    return map(float, student(values.sum(), values @ values, len(values)))
