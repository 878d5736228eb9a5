"""What one choice comes to, as the advisor reports it."""

from typing import NamedTuple

from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.trials.situation import Candidate
from trickbook.pipelines.stats.intervals import ENOUGH, wilson
from trickbook.pipelines.stats.paired import Estimate, as_fields

LIKELY = 0.5  # a bid with a lower chance is a sacrifice or a bluff
_SELDOM = 0.1
SACRIFICE, BLUFF = "sacrifice", "bluff"


class Prospect(NamedTuple):
    """A score is the team's less the other's, or its chance of winning the match."""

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
    contracts: int  # the deals in which it became the contract, which `made` is a share of
    made: float | None  # after a card: that the makers make it, or the player's team its goal
    made_low: float | None
    made_high: float | None
    # For a bid, over all the deals and with nobody bidding on. A bid that stands has met weaker hands than that.
    made_unopposed: float | None = None
    card: str | None = None
    gamble: str | None = None  # SACRIFICE or BLUFF, for a choice that outscores the recommended one
    equal_cards: str | None = None  # the other cards that this choice stands for, such as "KH QH"
    tricks: float | None = None  # for a bid: what the team takes with this trump, if nobody bids on

    @property
    def chance(self) -> float:
        return fair_chance(self.made, self.contracts, self.deals, self.made_unopposed)


def fair_chance(made: float | None, contracts: int, deals: int, unopposed: float | None) -> float:
    """Of making a contract. A bid that seldom stands is judged as if nobody could bid on.

    So is one on a poor hand: it stands only when partner has the cards, which makes it look better than it is.
    """
    if unopposed is None or (contracts >= max(ENOUGH, _SELDOM * deals) and unopposed >= LIKELY):
        return made or 0.0
    return unopposed


def prospect_of(choice: Candidate, deals: int, score: Estimate, behind: Estimate, made: Array) -> Prospect:
    """`made` tells how each of its contracts ended."""
    chance = Estimate(*map(float, wilson(made.sum(), len(made)))) if len(made) else None
    return Prospect(
        call=None if choice.call == UNKNOWN else call_text(choice.call),
        trump=None if choice.trump == UNKNOWN else SUITS[choice.trump],
        bid=None if choice.bid == UNKNOWN else choice.bid,
        card=None if choice.card == UNKNOWN else card_text(choice.card),
        deals=deals,
        contracts=len(made),
        **as_fields("score", score) | as_fields("behind", behind) | as_fields("made", chance),
    )
