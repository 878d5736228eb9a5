"""Trump-choice outcomes."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from trickbook.dashboard.charts.breakdowns import Breakdown, named, phrase_of, tally_of
from trickbook.dashboard.charts.chart import Answer, Chart
from trickbook.dashboard.charts.figures import Figure
from trickbook.dashboard.charts.findings import common, extremes, first_to_last, share_of
from trickbook.dashboard.charts.grids import grid
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Shape, lines, rows
from trickbook.engine.language import later, tr
from trickbook.pipelines.stats.facts import has_bids
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.measures import TRICKS_AFTER_A_BID
from trickbook.pipelines.stats.statistic import Statistic

_BY_SUIT = later(
    "Suits are equal, except in Leiden's auction, so for bots this checks the symmetry. For a person it shows a habit."
)
# By the measure.
_ALONG_A_LINE = {
    "made": later(
        "Holding {held}, the makers make {first_value} of their contracts with {first}, and {last_value} with {last}."
    ),
    "maker_tricks": later(
        "Holding {held}, the makers take {first_value} tricks with {first}, and {last_value} with {last}."
    ),
    "net_score": later(
        "Holding {held}, the makers end a deal {first_value} on average with {first}, and {last_value} with {last}."
    ),
}
_HOLDINGS_DRAWN = 4


def _along(shown: Breakdown, answer: Answer, *dimensions: str) -> str:
    """A sentence for each dimension, from marks that differ in that one alone."""
    says, found = _ALONG_A_LINE[shown.measure.key], [shown.line(answer, key) for key in dimensions]
    sentences = [
        first_to_last(line, shown.scale(answer), says, held=held)
        for line, held in found
        if len(common(line)) > 1
    ]
    return " ".join(sentences) or shown.so_far(answer)


def _outcome(
    name: str,
    section: str,
    title: str,
    reading: str,
    by: str,
    finding: Callable[[Breakdown, Answer], str],
    figure: Callable[[Breakdown, Answer, Look], Figure] = Breakdown.figure,
    shape: Shape = lines,
) -> Chart:
    """Better hands bid higher and so fail about as often. Where there are bids, the chart shows their tricks."""
    made = Breakdown(tally_of(by, "made net_score"), shape)
    tricks = replace(
        made, tally=replace(made.tally, measures=(*made.tally.measures, TRICKS_AFTER_A_BID)), digits=1, main=2
    )

    def query(group: Group, options: Mapping[str, str]) -> Statistic:
        return (tricks if all(map(has_bids, group.rules)) else made).query(group, options)

    def shown(answer: Answer) -> Breakdown:
        return tricks if (answer.table["measure"] == TRICKS_AFTER_A_BID.key).any() else made

    parts: dict[str, Any] = {
        "query": query,
        "figure": lambda answer, look: figure(shown(answer), answer, look),
        "finding": lambda answer: finding(shown(answer), answer),
    }
    return replace(made.chart(name, section, title, reading, **parts), tallies=(made.tally, tricks.tally))


def _commonest_holdings(shown: Breakdown, answer: Answer, look: Look) -> Figure:
    marks, keys = shown.marks(answer), ["trump_length", "honours"]
    sizes = marks.groupby(keys, observed=True)["count"].sum()
    # The line that the sentence is about is always among those drawn.
    told = tuple(shown.line(answer, "side_aces")[0][keys].iloc[0])
    drawn = {told, *sizes.drop(told).nlargest(_HOLDINGS_DRAWN - 1).index}
    marks = marks[[each in drawn for each in zip(*(marks[key] for key in keys), strict=True)]].sort_values(
        keys
    )
    holdings = marks[keys].apply(phrase_of, axis=1, keys=keys)
    marks = marks.assign(series=named(holdings, str))
    return lines(marks, shown.axes(answer)._replace(series=""), look)


def _mixed_aces_finding(shown: Breakdown, answer: Answer) -> str:
    mixed = tr("These hands also differ in their number of trumps, which can hide what the aces do.")
    return f"{_along(shown, answer, 'side_aces')} {mixed}"


FAVOURITE_SUIT = Breakdown(
    tally_of("trump"),
    says=later("The favourite is {top} ({top_value}), and the least chosen is {bottom} ({bottom_value})."),
    reference=0.25,
    if_chance=later(
        "No suit is a clear favourite: each is trump in {bottom_value} to {top_value} of the deals."
    ),
)
_SCORES = Breakdown(tally_of("trump_length honours", "net_score made"), lines)
_LEADS = Breakdown(tally_of("lead leader", "made"), rows)


def _leads_finding(answer: Answer) -> str:
    leads, leader = _LEADS.line(answer, "lead")
    if (leads["count"] >= ENOUGH).sum() < 2:
        return _LEADS.so_far(answer)
    says = later("Made most often after: {top} ({top_value}). Least often after: {bottom} ({bottom_value}).")
    return tr(
        "Take the deals {led}. {finding} A lead mostly shows what its player held, so this does not say what to lead.",
        led=leader,
        finding=extremes(leads, _LEADS.scale(answer), says),
    )


def _splits_finding(answer: Answer) -> str:
    table = answer.table
    maker, defender = (
        table[key].astype(str).str.strip("+").astype(int) for key in ("trump_length", "longest_defence")
    )
    return share_of(
        table, defender >= maker, later("A defender has at least as many trumps as the maker in {share}.")
    )


CHARTS = (
    _outcome(
        "outcome-by-trump-holding",
        "trump",
        later("How do the makers fare with each trump holding?"),
        later(
            "Only hands that somebody chose to play, or had to, are counted. Their other cards differ too."
        ),
        "trump_length honours",
        lambda shown, answer: _along(shown, answer, "honours", "trump_length"),
        shape=grid,
    ),
    _SCORES.chart(
        "score-by-trump-holding",
        "trump",
        later("What do the makers score with each trump holding?"),
        later("The makers' score less the defenders', over the hands that were played."),
        finding=lambda answer: _along(_SCORES, answer, "honours", "trump_length"),
    ),
    _outcome(
        "side-aces-by-holding",
        "trump",
        later("With the same trumps, how do more side aces fare?"),
        later(
            "Along a line, the number of trumps and the top trumps are the same. The download has the rarer holdings."
        ),
        "side_aces trump_length honours",
        lambda shown, answer: _along(shown, answer, "side_aces"),
        _commonest_holdings,
    ),
    # No page shows it, since the chart above answers the same question without mixing long and short trumps.
    _outcome(
        "outcome-by-side-aces",
        "",
        later("How do the makers fare with more side aces?"),
        later(
            "Along a line, the top trumps are the same, but hands with more aces are played with fewer trumps."
        ),
        "side_aces honours",
        _mixed_aces_finding,
    ),
    _LEADS.chart(
        "opening-leads",
        "trump",
        later("How does the contract fare after each opening lead?"),
        later("Each lead is made from other hands, and in an auction after other bids."),
        finding=_leads_finding,
    ),
    Breakdown(
        tally_of("longest_defence", "made"),
        says=later(
            "When the longer defender holds {first}, {first_value} of contracts are made. With {last}, {last_value} are."
        ),
    ).chart(
        "outcome-by-trump-split",
        "trump",
        later("How do the makers fare when trumps split badly?"),
        later(
            "By the defender who has most trumps. The more that defender has, the fewer the makers tend to have."
        ),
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
            "When partner holds {first}, {first_value} of contracts are made. With {last}, {last_value} are."
        ),
    ).chart(
        "outcome-by-partner-trumps",
        "trump",
        later("How do the makers fare when partner has more trumps?"),
        later(
            "The maker cannot see them when choosing. The more partner has, the fewer the maker tends to have."
        ),
    ),
    FAVOURITE_SUIT.chart("trump-by-suit", "trump", later("Which suit becomes trump?"), _BY_SUIT),
    Breakdown(
        tally_of("trump", "made"),
        says=later("Yes. In {top}, {top_value} of contracts are made, and in {bottom}, {bottom_value}."),
        if_chance=later(
            "Not clearly. From {bottom_value} to {top_value} are made, and that gap could be chance."
        ),
    ).chart("outcome-by-suit", "trump", later("Are contracts made more often in one suit?"), _BY_SUIT),
)
