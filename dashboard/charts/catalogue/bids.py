"""Bid accuracy. In Klaverjassen the bid is "I play"."""

import re
from dataclasses import replace
from typing import Any

import pandas as pd

from trickbook.dashboard.charts.breakdowns import Breakdown, tally_of
from trickbook.dashboard.charts.chart import Answer, Chart
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.findings import (
    caution,
    each_of,
    extremes,
    first_to_last,
    share_of,
    share_text,
    so_many,
)
from trickbook.dashboard.charts.grids import grid
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Shape, columns, rows
from trickbook.engine.language import later, tr
from trickbook.pipelines.stats.breakdown import estimate
from trickbook.pipelines.stats.dimensions import DIMENSIONS, SHORTFALL
from trickbook.pipelines.stats.facts import has_calls
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.measures import EVERY_DEAL
from trickbook.pipelines.stats.tally import Tally
from trickbook.pipelines.wording import with_and

FAILS = later("Fails most often: {top} ({top_value}). Least often: {bottom} ({bottom_value}).")
FAIL_ALIKE = later("From {bottom_value} to {top_value} of contracts fail, but that gap could be chance.")
_SHARE = later("Share of contracts")


_RESULTS = Breakdown(tally_of("result"))
_EVERY_TRICK = ["pit", "kaboot", "every trick"]
_NO_TRICK = ["tegenpit", "no trick at all"]


def _results_figure(answer: Answer, look: Look) -> Figure:
    marks = _RESULTS.marks(answer)
    if answer.table["result"].isin(_EVERY_TRICK).any():
        names = {tr("made"): tr("made, short of every trick")}
        marks = marks.assign(label=marks["label"].cat.rename_categories(names))
    return columns(marks, _RESULTS.axes(answer), look)


def _results_finding(answer: Answer) -> str:
    table = answer.table
    deals = table["total"].sum()
    plain, every, none = (
        table["total"][table["result"].isin(names)].sum() for names in (["made"], _EVERY_TRICK, _NO_TRICK)
    )
    told = tr("The contract fails in {share}.", share=share_text(deals - plain - every, deals))
    if none >= 0.005 * deals:  # or the two bars would not seem to add up to that
        told += " " + tr("That includes {share} without a trick.", share=share_text(none, deals))
    if every:
        told += " " + tr("The makers take every trick in {share}.", share=share_text(every, deals))
    return told + caution(deals)


_TRICKS = Breakdown(tally_of("bid tricks"))


def _tricks_figure(answer: Answer, look: Look) -> Figure:
    marks, axes = _TRICKS.marks(answer), _TRICKS.axes(answer)
    marks = marks[marks["value"] >= 0.005]
    marks = marks.assign(label=marks["series"].cat.remove_unused_categories(), series=marks["label"])
    return grid(marks, axes._replace(labels=axes.series, series=axes.labels), look)


def _tricks_finding(answer: Answer) -> str:
    table, tricks = answer.table, answer.table["tricks"].astype(int)
    sums = pd.DataFrame({"count": 1, "total": tricks, "squares": tricks**2}).mul(table["total"], axis=0)
    sums = sums.groupby(table["bid"], observed=True).sum()
    means = estimate("mean", *(sums[name].to_numpy() for name in sums))
    marks = sums.assign(name=list(map(DIMENSIONS["bid"].phrase, sums.index)), **means)
    return each_of(marks, AxisScale(tr("Tricks taken, on average"), digits=1))


def _ahead_from(marks: pd.DataFrame, scale: AxisScale) -> str:
    """For each bid, the weakest hands from which on the makers' lead is clearly above zero."""
    found = []
    for bid, cells in marks[marks["count"] >= ENOUGH].groupby("bid", observed=True):
        ahead = cells[(cells["low"] > 0) & ~(cells["value"] <= 0)[::-1].cummax()[::-1]]
        if not ahead.empty:
            if least := re.match(r"\d+", ahead["strength"].iloc[0]):  # the lowest band begins with no number
                found.append(tr("from {points} points at a bid of {bid}", points=least[0], bid=bid))
            else:
                found.append(tr("with any hand at a bid of {bid}", bid=bid))
    if not found:
        return tr("With no bid and hand strength do the makers clearly come out ahead.")
    return tr("The makers clearly come out ahead {bids}.", bids=with_and(found))


_STRENGTH_AND_SEAT = Breakdown(tally_of("strength seat", "failed"), grid)


def _seats_finding(answer: Answer) -> str:
    row, hands = _STRENGTH_AND_SEAT.line(answer, "seat")
    if (row["count"] >= ENOUGH).sum() < 2:
        return _STRENGTH_AND_SEAT.so_far(answer)
    return tr(
        "Take {hands}. {finding} The calls before them differ too, so this is not the seat alone.",
        hands=hands,
        finding=extremes(row, _STRENGTH_AND_SEAT.scale(answer), FAILS),
    )


def _forced_finding(marks: pd.DataFrame, scale: AxisScale) -> str:
    if marks["forced"].tolist() == ["forced"]:
        return tr("Every one of these contracts was forced.")
    if len(marks) == 1:
        return tr("Not one of these contracts was forced.")
    says = later("Forced contracts fail in {last_value} of cases, and those taken freely in {first_value}.")
    return first_to_last(marks, scale, says, rare=0)


def _too_high_and_low(name: str, by: str, shape: Shape, title: str, **more: Any) -> Chart:
    shown = Breakdown(tally_of(by, "failed spare_tricks"), shape, FAILS, _SHARE, if_chance=FAIL_ALIKE)
    spare = replace(
        shown,
        main=1,
        says=later(
            "Most often two tricks to spare: {top} ({top_value}). Least often: {bottom} ({bottom_value})."
        ),
        if_chance=later(
            "Two tricks are to spare in {bottom_value} to {top_value} of contracts, which could be chance."
        ),
    )

    def finding(answer: Answer) -> str:
        enough = (shown.main_marks(answer)["count"] >= ENOUGH).sum() > 1
        failing = shown.finding(answer)
        return f"{failing} {spare.finding(answer)}" if enough else failing

    reading = later(
        "Neither is an error by itself: a sound bid can fail, and spare tricks score all the same."
    )
    return shown.chart(name, "bids", title, reading, finding=finding, **more)


_MARGIN = Breakdown(tally_of("margin"))


def _margin_figure(answer: Answer, look: Look) -> Figure:
    nat = answer.table["margin"].astype(str).str.contains("−").sum()
    return columns(_MARGIN.marks(answer), _MARGIN.axes(answer)._replace(divide=nat - 0.5), look)


def _margin_finding(answer: Answer) -> str:
    close = answer.table["margin"].isin(["−29…0", "1–30"])
    template = later("It is close, with at most 30 points between the teams, in {share}.")
    return share_of(answer.table, close, template)


def _shortfall_finding(answer: Answer) -> str:
    says = later("Just one trick short: {contracts}.")
    return so_many(answer.table, answer.table["shortfall"] == "1", says, made=False)


CHARTS = (
    Breakdown(tally_of("bid", "made"), says=each_of).chart(
        "make-rate-by-bid",
        "bids",
        later("How often is each bid made?"),
        later("Players bid higher on better hands, so this is not what one hand would make at each bid."),
    ),
    Breakdown(
        tally_of("strength", "failed"),
        says=later("With {first}, {first_value} of contracts fail. With {last}, {last_value} do."),
    ).chart(
        "nat-rate-by-strength",
        "bids",
        later("How often do weak and strong hands go nat?"),
        later(
            "Only hands that somebody chose to play, or had to, are counted. In an auction, strong hands also bid higher."
        ),
        title_without_nat=later("How often do weak and strong hands fail?"),
    ),
    _RESULTS.chart(
        "contract-results",
        "bids",
        later("How do contracts end?"),
        later("Each deal counts in one bar only."),
        figure=_results_figure,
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
        Tally((SHORTFALL,), (EVERY_DEAL,), among="failed"), unit=later("Share of failed contracts")
    ).chart(
        "tricks-short",
        "bids",
        later("When a contract fails, by how many tricks?"),
        later("Only failed contracts are counted."),
        finding=_shortfall_finding,
    ),
    Breakdown(tally_of("strength bid", "net_score"), grid, _ahead_from).chart(
        "score-by-bid-and-strength",
        "bids",
        later("With which hands does each bid come out ahead?"),
        later(
            "The makers' score less the defenders'. A high bid often means that the others had good cards too."
        ),
    ),
    Breakdown(tally_of("seat", "failed"), says=FAILS, if_chance=FAIL_ALIKE).chart(
        "nat-rate-by-seat",
        "bids",
        later("Which seat goes nat most?"),
        later("Seats are in playing order. Forced contracts are included."),
        title_without_nat=later("Which seat fails most?"),
    ),
    _STRENGTH_AND_SEAT.chart(
        "nat-rate-by-strength-and-seat",
        "bids",
        later("Among hands of like strength, which seat fails most?"),
        later(
            "A row holds hands of about one strength. Their trumps, their bids and how many were forced still differ."
        ),
        finding=_seats_finding,
    ),
    Breakdown(tally_of("forced", "failed"), says=_forced_finding).chart(
        "forced-against-free",
        "bids",
        later("How often do forced contracts fail?"),
        later("A contract is forced when its maker had no right to pass. Such hands are mostly weaker too."),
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
    Breakdown(
        tally_of("bid"), says=later("The auction is most often won with {top}, in {top_value} of the deals.")
    ).chart(
        "winning-bids",
        "bids",
        later("Which bids win the auction?"),
        later("The final bid of every deal that was played."),
    ),
    _too_high_and_low(
        "bidding-by-seat", "seat", columns, later("Which seats fail, and which have tricks to spare?")
    ),
    _too_high_and_low(
        "bidding-by-player",
        "player",
        rows,
        later("Who fails, and who has tricks to spare?"),
        people_only=True,
    ),
    Breakdown(tally_of("player", "failed"), rows, FAILS, if_chance=FAIL_ALIKE).chart(
        "nat-rate-by-player",
        "bids",
        later("Who goes nat most?"),
        later("Each player's own contracts. Never failing can also mean passing too often."),
        title_without_nat=later("Whose contracts fail most?"),
        people_only=True,
    ),
)
