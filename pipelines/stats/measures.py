"""What can be measured in a deal. The SQL is NULL where the deal does not tell."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from trickbook.engine.games.game import Words
from trickbook.engine.games.klaverjas.roem import KINDS
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, tr
from trickbook.pipelines.stats.facts import (
    Applies,
    always,
    can_force,
    can_pass_out,
    has_bids,
    has_points,
    has_roem,
    plays_for_points,
)
from trickbook.pipelines.stats.needs import HIDDEN_BY_RESULT, Need

# A share is a mean that is shown as a percentage, and a spread is the root of a mean square,
# and a count is a mean in 100 deals of something that may never have been seen.
Kind: TypeAlias = Literal["rate", "mean", "share", "spread", "count"]


@dataclass(frozen=True)
class Measure:
    key: str
    kind: Kind
    title: str
    sql: str
    applies: Applies = always
    only: str = "true"  # the deals that it is about
    counts_passed: bool = False
    word: Callable[[Words], str] = lambda words: ""  # the players' own, in place of the title
    needs: tuple[Need, ...] = (Need.SCORE,)
    always_written: bool = False  # sheets mark it whatever the result, even where they omit its `needs`

    @property
    def result_hides_it(self) -> bool:
        return not (self.always_written or HIDDEN_BY_RESULT.isdisjoint(self.needs))

    @property
    def is_percentage(self) -> bool:
        return self.kind in ("rate", "share")

    @property
    def is_lead(self) -> bool:
        return self.key.endswith("lead") or self.key in ("net_score", "forehand_edge")

    @property
    def factor(self) -> int:
        """What its SQL multiplies a deal's own figure by."""
        return 100 if self.kind == "count" else 1

    def label(self, game: str) -> str:
        return tr(self.word(game_of(game).words)).capitalize() or tr(self.title)


def _roem_count(kind: str) -> str:
    return f"bit_count(trick_roem & {KINDS[kind] * 0x1111_1111})"


ROEM_KINDS = {
    "run_of_three": later("Run of three"),
    "run_of_four": later("Run of four"),
    "stuk": later("Stuk"),
    "four_of_a_kind": later("Four of a kind"),
}

_MEASURES = (
    Measure("made", "rate", later("Contracts made"), "made", needs=(Need.TEAM,)),
    Measure(
        "failed",
        "rate",
        later("Contracts failed"),
        "1 - made",
        word=lambda words: words.failed,
        needs=(Need.TEAM,),
    ),
    Measure(
        "net_score",
        "mean",
        later("Makers' lead per deal"),
        "maker_score - defender_score",
        needs=(Need.TEAM,),
    ),
    Measure("maker_score", "mean", later("Makers' score per deal"), "maker_score", needs=(Need.TEAM,)),
    Measure("total_score", "mean", later("Both teams' score per deal"), "score_a + score_b"),
    Measure(
        "maker_points", "mean", later("Makers' card points"), "maker_points", has_points, needs=(Need.POINTS,)
    ),
    Measure("maker_tricks", "mean", later("Makers' tricks"), "maker_tricks", needs=(Need.TRICKS,)),
    Measure("bid", "mean", later("Tricks bid"), "seen_bid", has_bids, needs=(Need.BID,)),
    Measure(
        "spare_tricks",
        "rate",
        later("Two or more tricks to spare"),
        "maker_tricks >= seen_bid + 2",
        has_bids,
        needs=(Need.BID, Need.TRICKS),
    ),
    Measure("forced", "rate", later("Forced contracts"), "forced", can_force, needs=(Need.CALLS,)),
    Measure("passed", "rate", later("Deals passed out"), "passed", can_pass_out, counts_passed=True),
    Measure(
        "pit",
        "rate",
        later("Makers take every trick"),
        "pit * made",
        word=lambda words: words.all_tricks,
        always_written=True,
        needs=(Need.TRICKS,),
    ),
    Measure(
        "counter_pit",
        "rate",
        later("Defenders take every trick"),
        "pit * (1 - made)",
        word=lambda words: words.no_tricks,
        needs=(Need.TRICKS,),
    ),
    Measure(
        "forehand_edge",
        "mean",
        later("Lead of forehand's team per deal"),
        "(score_b - score_a) * (1 - 2 * (dealer & 1))",
        needs=(Need.DEALER,),
    ),
    Measure("spread", "spread", later("Spread of the score difference"), "(score_a - score_b)::INTEGER ** 2"),
    Measure(
        "free_choice",
        "share",
        later("Plays with a free choice of card"),
        "free_choices / (4 * (tricks_a + tricks_b))",
        needs=(Need.CARDS,),
    ),
    Measure(
        "match_length",
        "mean",
        later("Deals in a match"),
        "deal_no",
        only="ends_match = 1",
        counts_passed=True,
        needs=(Need.MATCHES,),
    ),
    Measure("roem", "mean", later("Roem per deal"), "roem_total", has_roem, needs=(Need.ROEM,)),
    Measure("maker_roem", "mean", later("Makers' roem"), "maker_roem", has_roem, needs=(Need.ROEM_BY_TEAM,)),
    Measure(
        "defender_roem",
        "mean",
        later("Defenders' roem"),
        "defender_roem",
        has_roem,
        needs=(Need.ROEM_BY_TEAM,),
    ),
    Measure(
        "missed_roem",
        "mean",
        later("Roem not claimed, per deal"),
        "missed_roem_a + missed_roem_b",
        has_roem,
        needs=(Need.CARDS,),
    ),
    Measure(
        "saved_by_roem",
        "rate",
        later("Made only through roem"),
        "(margin > 0)::INTEGER * (maker_points <= defender_points)::INTEGER",
        plays_for_points,
        needs=(Need.POINTS, Need.ROEM_BY_TEAM),
    ),
    Measure(
        "sunk_by_roem",
        "rate",
        later("Nat only through roem"),
        "(margin <= 0)::INTEGER * (maker_points > defender_points)::INTEGER",
        plays_for_points,
        needs=(Need.POINTS, Need.ROEM_BY_TEAM),
    ),
    *(
        Measure(kind, "count", title, f"100 * {_roem_count(kind)}::INTEGER", has_roem, needs=(Need.CARDS,))
        for kind, title in ROEM_KINDS.items()
    ),
)
MEASURES = {measure.key: measure for measure in _MEASURES}

EVERY_DEAL = Measure("share", "rate", later("Share of deals"), "1")
TRICKS_AFTER_A_BID = replace(MEASURES["maker_tricks"], applies=has_bids)
ROEM_IN_TRICK = tuple(
    Measure(
        str(trick + 1), "rate", "", f"((trick_roem >> {4 * trick}) & 15) > 0", has_roem, needs=(Need.CARDS,)
    )
    for trick in range(8)
)

# What tells rule sets apart, in the order shown.
VARIANT_MEASURES = tuple(
    MEASURES[key]
    for key in (
        *("failed", "forced", "passed", "bid", "maker_points", "maker_tricks", "roem", "pit"),
        *("net_score", "forehand_edge", "spread", "free_choice"),
    )
)
