"""Trump-choice outcomes."""

from trickbook.dashboard.charts.breakdowns import Breakdown, tally_of
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.findings import share_of
from trickbook.dashboard.charts.grids import grid
from trickbook.dashboard.charts.shapes import lines, rows
from trickbook.engine.language import later

_MADE = later("With {top}, {top_value} of contracts are made; with {bottom}, only {bottom_value}.")
_SELECTED = later("Only hands that somebody chose to play, or had to, are counted.")
_BY_SUIT = later(
    "Suits are equal, except in Leiden's auction, so for bots this checks the symmetry. For a person it shows a habit."
)


def _splits_finding(answer: Answer) -> str:
    table = answer.table
    maker, defender = (
        table[key].astype(str).str.strip("+").astype(int) for key in ("trump_length", "longest_defence")
    )
    template = later(
        "In {share} of contracts a defender has as many trumps as the maker, or more (95% interval {low} to {high})."
    )
    return share_of(table, defender >= maker, template)


CHARTS = (
    Breakdown(
        tally_of("trump_length honours", "made net_score"),
        grid,
        _MADE,
    ).chart(
        "outcome-by-trump-holding", "trump", later("Which trump holdings make their contract?"), _SELECTED
    ),
    Breakdown(
        tally_of("trump_length honours", "net_score made"),
        lines,
        later(
            "The makers gain most with {top} ({top_value} a deal), and least with {bottom} ({bottom_value})."
        ),
    ).chart(
        "score-by-trump-holding",
        "trump",
        later("What does each trump holding earn?"),
        later("The makers' score less the defenders', over the hands that were played."),
    ),
    Breakdown(
        tally_of("side_aces honours", "made net_score"),
        lines,
        _MADE,
    ).chart(
        "outcome-by-side-aces",
        "trump",
        later("How much do side aces help?"),
        later("Follow one line: the top trumps stay the same, and only the aces outside trump change."),
    ),
    Breakdown(
        tally_of("lead leader", "made"),
        rows,
        later("Best for the makers: {top} ({top_value} made). Worst: {bottom} ({bottom_value})."),
    ).chart(
        "opening-leads",
        "trump",
        later("How does the contract fare after each opening lead?"),
        later("The lead also tells what the leader held, so it is not the cause alone."),
    ),
    Breakdown(
        tally_of("longest_defence", "made"),
        says=later(
            "With {top} in one defender's hand {top_value} of contracts are made, and with {bottom} only {bottom_value}."
        ),
    ).chart(
        "outcome-by-trump-split",
        "trump",
        later("How much does a bad trump split hurt?"),
        later("By the trumps of the defender who has most of them."),
    ),
    Breakdown(tally_of("trump_length longest_defence"), grid).chart(
        "trump-splits",
        "trump",
        later("How do the other trumps split?"),
        later("Each row is a number of trumps in the maker's hand, and adds up to 100%."),
        finding=_splits_finding,
    ),
    Breakdown(
        tally_of("partner_trumps", "made"),
        says=later(
            "With {top} in partner's hand {top_value} of contracts are made, and with {bottom} only {bottom_value}."
        ),
    ).chart(
        "outcome-by-partner-trumps",
        "trump",
        later("How much do partner's trumps help?"),
        later("The maker cannot see them when choosing, so this is the part that is luck."),
    ),
    Breakdown(
        tally_of("trump"),
        says=later(
            "The favourite is {top} ({top_value}), and the least chosen is {bottom} ({bottom_value})."
        ),
        reference=0.25,
    ).chart("trump-by-suit", "trump", later("Which suit becomes trump?"), _BY_SUIT),
    Breakdown(tally_of("trump", "made")).chart(
        "outcome-by-suit", "trump", later("Does the suit matter?"), _BY_SUIT
    ),
)
