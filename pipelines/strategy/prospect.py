"""What one choice comes to, as the advisor reports it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.trials.situation import Candidate
from trickbook.pipelines.stats.intervals import ENOUGH, student, wilson

_SELDOM, _POOR = 0.1, 0.4
SACRIFICE, BLUFF = "sacrifice", "bluff"


class Prospect(NamedTuple):
    """What a choice comes to. A score is the team's less the other's, or its chance of winning the match."""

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
    made: float | None  # after a card: that the makers make it, or the player's team its goal
    made_low: float | None
    made_high: float | None
    # For a bid: the chance over all the deals, had nobody bid on. The others' silence says something, so it differs.
    made_unopposed: float | None = None
    card: str | None = None
    gamble: str | None = None  # SACRIFICE or BLUFF, for a choice that outscores the recommended one

    @property
    def chance(self) -> float:
        return fair_chance(self.made, self.contracts, self.deals, self.made_unopposed)


def fair_chance(made: float | None, contracts: int, deals: int, unopposed: float | None) -> float:
    """Of making a contract. A bid that seldom stands is judged as if it always did.

    So is one on a poor hand: it stands only when partner has the cards, which makes it look better than it is.
    """
    if unopposed is None or (contracts >= max(ENOUGH, _SELDOM * deals) and unopposed >= _POOR):
        return made or 0.0
    return unopposed


def mean_of(values: Array) -> Iterator[float]:
    """With its low and high bound."""
    return map(float, student(values.sum(), values @ values, len(values)))


def prospect_of(choice: Candidate, score: Sequence[float], behind: Array, made: Array) -> Prospect:
    """From the score with its bounds, the gap to the best in each deal, and how each contract ended."""
    (value, low, high), (gap, gap_low, gap_high) = score, mean_of(behind)
    chance, least, most = map(float, wilson(made.sum(), len(made))) if len(made) else (None, None, None)
    return Prospect(
        None if choice.call == UNKNOWN else call_text(choice.call),
        None if choice.trump == UNKNOWN else SUITS[choice.trump],
        None if choice.bid == UNKNOWN else choice.bid,
        len(behind),
        *(value, low, high),
        *(gap, gap_low, gap_high),
        len(made),
        *(chance, least, most),
        card=None if choice.card == UNKNOWN else card_text(choice.card),
    )
