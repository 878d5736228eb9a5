"""Bid accuracy. In Klaverjassen the bid is "I play"."""

from collections.abc import Callable

from trickbook.dashboard.charts.breakdowns import Breakdown, tally_of
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.figures import Figure
from trickbook.dashboard.charts.findings import share_of
from trickbook.dashboard.charts.grids import grid
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import columns, rows
from trickbook.engine.language import later, tr
from trickbook.engine.rules import game_of
from trickbook.pipelines.stats.facts import has_calls

_FAILS = later("Fails most often: {top} ({top_value}). Least often: {bottom} ({bottom_value}).")
_SHARE = later("Share of contracts")


def _without_nat(title: str, other: str) -> Callable[[str], str]:
    """`other` is for the games whose players have no word for a failed contract."""
    return lambda game: tr(title if game_of(game).words.failed else other)


def _results_finding(answer: Answer) -> str:
    failed = answer.table["result"].isin(["tegenpit", "nat", "no trick at all", "failed"])
    template = later("The makers make {share} of their contracts (95% interval {low} to {high}).")
    return share_of(answer.table, ~failed, template)


_TRICKS = Breakdown(tally_of("bid tricks"))


def _tricks_figure(answer: Answer, look: Look) -> Figure:
    marks, axes = _TRICKS.marks(answer), _TRICKS.axes(answer)
    marks = marks[marks["value"] >= 0.005]
    marks = marks.assign(label=marks["series"].cat.remove_unused_categories(), series=marks["label"])
    return grid(marks, axes._replace(labels=axes.series, series=axes.labels), look)


def _tricks_finding(answer: Answer) -> str:
    exact = answer.table["bid"].astype(int) == answer.table["tricks"].astype(int)
    template = later(
        "In {share} of contracts the makers take exactly what they bid (95% interval {low} to {high})."
    )
    return share_of(answer.table, exact, template)


_MARGIN = Breakdown(tally_of("margin"))


def _margin_figure(answer: Answer, look: Look) -> Figure:
    nat = answer.table["margin"].astype(str).str.contains("−").sum()
    return columns(_MARGIN.marks(answer), _MARGIN.axes(answer)._replace(divide=nat - 0.5), look)


def _margin_finding(answer: Answer) -> str:
    close = answer.table["margin"].isin(["−29…0", "1–30"])
    template = later(
        "{share} of contracts end within 30 points of the nat line (95% interval {low} to {high})."
    )
    return share_of(answer.table, close, template)


CHARTS = (
    Breakdown(
        tally_of("bid", "made"),
        says=later("With {top}, {top_value} of contracts are made; with {bottom}, only {bottom_value}."),
    ).chart(
        "make-rate-by-bid",
        "bids",
        later("How often is each bid made?"),
        later("Players bid higher on better hands, so this is not what one hand would make at each bid."),
    ),
    Breakdown(
        tally_of("strength", "failed"),
        says=later("With {top}, {top_value} of contracts fail; with {bottom}, only {bottom_value}."),
    ).chart(
        "nat-rate-by-strength",
        "bids",
        later("How strong must a hand be to stay out of nat?"),
        later("Only hands that somebody chose to play, or had to, are counted."),
        heading=_without_nat(
            later("How strong must a hand be to stay out of nat?"),
            later("How strong must a hand be to make its contract?"),
        ),
    ),
    Breakdown(tally_of("result")).chart(
        "contract-results",
        "bids",
        later("How do contracts end?"),
        later("Even a sheet with two columns of numbers tells this."),
        finding=_results_finding,
    ),
    _TRICKS.chart(
        "tricks-against-bid",
        "bids",
        later("How many tricks does each bid take?"),
        later(
            "Each column is one bid and adds up to 100%; shares under half a percent are blank. Extra tricks are no error."
        ),
        figure=_tricks_figure,
        finding=_tricks_finding,
    ),
    Breakdown(
        tally_of("strength bid", "net_score"),
        grid,
        later(
            "The makers gain most with {top} ({top_value} a deal), and least with {bottom} ({bottom_value})."
        ),
    ).chart(
        "score-by-bid-and-strength",
        "bids",
        later("What does each bid earn, by hand strength?"),
        later(
            "The makers' score less the defenders'. A high bid often means that the others had good cards too."
        ),
    ),
    Breakdown(
        tally_of("seat", "failed"),
        says=later("Fails most often: {top} ({top_value}). Least often: {bottom} ({bottom_value})."),
    ).chart(
        "nat-rate-by-seat",
        "bids",
        later("Which seat goes nat most?"),
        later("Seats are in playing order. Forced contracts are included."),
        heading=_without_nat(later("Which seat goes nat most?"), later("Which seat fails most?")),
    ),
    Breakdown(tally_of("strength seat", "failed"), grid, _FAILS).chart(
        "nat-rate-by-strength-and-seat",
        "bids",
        later("Does the same hand do better in another seat?"),
        later("Read along a row: the hands are about as strong, and only the seat differs."),
    ),
    Breakdown(
        tally_of("forced", "failed"),
        says=later("Of contracts that were {top}, {top_value} fail; of those {bottom}, {bottom_value}."),
    ).chart(
        "forced-against-free",
        "bids",
        later("What does being forced to play cost?"),
        later("A contract is forced when its maker had no right to pass."),
        applies=lambda rules: has_calls(rules) and rules.options.get("all_pass") != "redeal",
    ),
    _MARGIN.chart(
        "margin-around-nat",
        "bids",
        later("How close to nat do the makers come?"),
        later("Left of the dotted line the makers are nat. A tie is nat too."),
        figure=_margin_figure,
        finding=_margin_finding,
    ),
    Breakdown(tally_of("bid")).chart(
        "winning-bids",
        "bids",
        later("Which bids win the auction?"),
        later("The final bid of every deal that was played."),
    ),
    Breakdown(
        tally_of("seat", "failed spare_tricks"),
        says=later("Fails most often: {top} ({top_value}). Least often: {bottom} ({bottom_value})."),
        unit=_SHARE,
    ).chart(
        "bidding-by-seat",
        "bids",
        later("Which seats overbid, and which underbid?"),
        later(
            "A failed contract was bid too high. Spare tricks cost nothing, but show room to outbid the others."
        ),
    ),
    Breakdown(
        tally_of("player", "failed spare_tricks"),
        rows,
        _FAILS,
        _SHARE,
    ).chart(
        "bidding-by-player",
        "bids",
        later("Who overbids, and who underbids?"),
        later(
            "A failed contract was bid too high. Spare tricks cost nothing, but show room to outbid the others."
        ),
        people_only=True,
    ),
    Breakdown(
        tally_of("player", "failed"),
        rows,
        _FAILS,
    ).chart(
        "nat-rate-by-player",
        "bids",
        later("Who goes nat most?"),
        later("Each player's own contracts. Never failing can also mean passing too often."),
        heading=_without_nat(later("Who goes nat most?"), later("Whose contracts fail most?")),
        people_only=True,
    ),
)
