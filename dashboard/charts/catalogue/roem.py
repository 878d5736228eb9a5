"""Roem frequency, and taking every trick."""

from collections.abc import Callable

import pandas as pd

from trickbook.dashboard.charts.breakdowns import Breakdown, tally_of
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.findings import caution, extremes, share_text, so_far
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import columns, dots, rows
from trickbook.engine.language import later, left_to_right, tr, trn
from trickbook.pipelines.stats.intervals import ENOUGH, is_real, standard_error
from trickbook.pipelines.stats.measures import ROEM_IN_TRICK
from trickbook.pipelines.stats.roem import roem_against_chance
from trickbook.pipelines.stats.summaries import ROEM_BY_TYPE
from trickbook.pipelines.stats.tally import Tally
from trickbook.pipelines.wording import about

_FEWEST_SEEN = 10
_SHARE = later("Share of deals")
_BY_TRICK = Breakdown(Tally((), ROEM_IN_TRICK, own_contracts=False), unit=later("Tricks with roem"))
_BY_TYPE = Breakdown(ROEM_BY_TYPE, rows, unit=later("Times in 100 deals"))
_CHANCE = Breakdown(ROEM_BY_TYPE, dots, unit=later("Times as often as chance"), reference=1)


def _by_trick_figure(answer: Answer, look: Look) -> Figure:
    return columns(_BY_TRICK.marks(answer), _BY_TRICK.axes(answer)._replace(labels=tr("Trick")), look)


def _by_trick_finding(answer: Answer) -> str:
    marks = _BY_TRICK.marks(answer)
    marks = marks.assign(name=[tr("trick {number}", number=each) for each in marks["measure"]])
    says = later(
        "Roem falls most often in {top} ({top_value} of the deals), and least in {bottom} ({bottom_value})."
    )
    return extremes(marks, _BY_TRICK.scale(answer), says, same_deals=True)


def _seen_so_far(marks: pd.DataFrame) -> str:
    times = trn("Times in {count} deal", "Times in {count} deals", int(marks["count"].iloc[0]))
    return so_far(marks.assign(value=marks["total"]), AxisScale(times, digits=0))


def _by_type_finding(answer: Answer) -> str:
    marks = _BY_TYPE.marks(answer)
    if marks["count"].iloc[0] < ENOUGH:
        return _seen_so_far(marks)
    top, *others = marks.sort_values("value", ascending=False).to_dict("records")
    value = _BY_TYPE.scale(answer).say(top["value"])
    sentences = [tr("{name} falls {value} times in 100 deals.", name=top["label"], value=value)]
    for mark in others:
        if mark["total"] >= _FEWEST_SEEN and mark["value"] < 50:
            deals = about(100 / mark["value"])
            sentences.append(tr("{name} falls about once in {deals} deals.", name=mark["label"], deals=deals))
    return " ".join(sentences)


def _chance_finding(answer: Answer) -> str:
    marks, scale = _CHANCE.marks(answer).to_dict("records"), _CHANCE.axes(answer).scale
    if marks[0]["count"] < ENOUGH:
        return _seen_so_far(_CHANCE.marks(answer))
    # A kind that has hardly been seen has no interval to speak of.
    seen = [mark for mark in marks if mark["total"] >= _FEWEST_SEEN]
    real = [
        mark
        for mark in seen
        if is_real(mark["value"] - 1, standard_error(mark["low"], mark["high"]), len(marks))
    ]
    if not real:
        return tr("No kind of roem differs from chance by more than these deals could by luck.")
    top = max(real, key=lambda mark: mark["value"])
    return tr(
        "{verdict} {name} falls {times} times as often as in tricks of random cards.",
        verdict=tr("Yes.") if top["value"] > 1 else tr("No."),
        name=top["label"],
        times=scale.say(top["value"]),
    )


def _per_deal_finding(answer: Answer) -> str:
    table = answer.table
    deals, some = table["total"].sum(), table[table["roem"] != "0"]
    told = tr("There is roem in {share}.", share=share_text(some["total"].sum(), deals))
    if (some["total"] == some["total"].max()).sum() == 1:
        usual = some["roem"].iloc[int(some["total"].argmax())]
        told += " " + tr("Most often it comes to {points} points.", points=left_to_right(usual))
    return told + caution(deals)


def _both(template: str) -> Callable[[pd.DataFrame, AxisScale], str]:
    """For two measures of the same deals."""

    def says(marks: pd.DataFrame, scale: AxisScale) -> str:
        first, second = (
            share_text(mark["total"], mark["count"]) if scale.percentage else scale.say(mark["value"])
            for mark in marks.to_dict("records")
        )
        return tr(template, first=first, second=second) + caution(marks["count"].min())

    return says


CHARTS = (
    _BY_TYPE.chart(
        "roem-by-type",
        "roem",
        later("How often does each kind of roem fall?"),
        later("As the cards show it, claimed or not. A run with the stuk in it counts under both."),
        finding=_by_type_finding,
    ),
    Breakdown(tally_of("roem", own_contracts=False)).chart(
        "roem-per-deal",
        "roem",
        later("How much roem does a deal have?"),
        later("Both teams' roem together, without the bonus for a pit."),
        finding=_per_deal_finding,
    ),
    _BY_TRICK.chart(
        "roem-by-trick",
        "roem",
        later("In which trick does roem fall?"),
        later("Early tricks mostly follow suit, which is what a run needs."),
        figure=_by_trick_figure,
        finding=_by_trick_finding,
    ),
    Breakdown(
        tally_of("", "maker_roem defender_roem"),
        rows,
        _both(later("The makers win {first} points of roem a deal, and the defenders {second}.")),
        later("Roem per deal"),
    ).chart(
        "roem-makers-and-defenders",
        "roem",
        later("Who gets the roem?"),
        later("As won at the table, before a nat hands it to the defenders."),
    ),
    Breakdown(
        tally_of("", "saved_by_roem sunk_by_roem"),
        rows,
        _both(later("Roem saves the makers in {first}, and sends them nat in {second}.")),
        _SHARE,
    ).chart(
        "roem-turned-the-result",
        "roem",
        later("How often does roem turn the result?"),
        later("Deals that card points alone would have decided the other way."),
    ),
    Breakdown(
        tally_of("", "pit counter_pit"),
        rows,
        _both(later("The makers take every trick in {first}, and the defenders in {second}.")),
        _SHARE,
    ).chart(
        "pit-and-tegenpit",
        "roem",
        later("How often does one team take every trick?"),
        later("It takes all the tricks: all the points is not enough."),
    ),
    _CHANCE.chart(
        "roem-against-chance",
        "roem",
        later("Does roem fall more often than by chance?"),
        later(
            "At the dotted line a kind falls as often as in four cards drawn at random, which is known exactly."
        ),
        query=lambda group, options: roem_against_chance(group),
        finding=_chance_finding,
    ),
)
