"""Roem frequency, and taking every trick."""

from trickbook.dashboard.charts.breakdowns import Breakdown, tally_of
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.figures import Figure, Scale
from trickbook.dashboard.charts.findings import share_of, too_few
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import columns, dots, rows
from trickbook.engine.language import later, tr
from trickbook.pipelines.stats.intervals import ENOUGH, is_real, standard_error
from trickbook.pipelines.stats.measures import ROEM_IN_TRICK
from trickbook.pipelines.stats.roem import ROEM_BY_TYPE, roem_against_chance
from trickbook.pipelines.stats.tally import Tally

_FEWEST_SEEN = 10
_SHARE = later("Share of deals")
_BY_TRICK = Breakdown(
    Tally((), ROEM_IN_TRICK, own_contracts=False),
    says=later(
        "Roem falls most often in trick {top} ({top_value}), and least in trick {bottom} ({bottom_value})."
    ),
    unit=later("Tricks with roem"),
)
_CHANCE = Breakdown(ROEM_BY_TYPE, dots, unit=later("Times as often as chance"), reference=1)


def _by_trick_figure(answer: Answer, look: Look) -> Figure:
    return columns(_BY_TRICK.marks(answer), _BY_TRICK.axes(answer)._replace(labels=tr("Trick")), look)


def _chance_finding(answer: Answer) -> str:
    marks, scale = _CHANCE.marks(answer).to_dict("records"), _CHANCE.axes(answer).scale
    if marks[0]["count"] < ENOUGH:
        return too_few()
    # A kind that has hardly been seen has no interval to speak of.
    seen = [mark for mark in marks if mark["total"] >= _FEWEST_SEEN]
    real = [
        mark
        for mark in seen
        if is_real(mark["value"] - 1, standard_error(mark["low"], mark["high"]), len(marks))
    ]
    if not real:
        return tr("No kind of roem differs from chance by more than these deals could by luck.")
    top = max(real, key=lambda mark: max(mark["value"], 1 / mark["value"]))
    return tr(
        "Furthest from chance: {name}, at {times} times what random tricks would hold.",
        name=top["label"],
        times=scale.show(top["value"]),
    )


def _per_deal_finding(answer: Answer) -> str:
    template = later("{share} of deals have some roem (95% interval {low} to {high}).")
    return share_of(answer.table, answer.table["roem"] != "0", template)


def _both_rates(answer: Answer, template: str) -> str:
    if answer.table["deals"].min() < ENOUGH:
        return too_few()
    first, second = map(Scale("", percentage=True).show, answer.table["value"])
    return tr(template, first=first, second=second)


def _turned_finding(answer: Answer) -> str:
    return _both_rates(
        answer, later("Roem saves the makers in {first} of deals, and sends them nat in {second}.")
    )


def _pit_finding(answer: Answer) -> str:
    return _both_rates(
        answer, later("The makers take every trick in {first} of deals, and the defenders in {second}.")
    )


CHARTS = (
    Breakdown(
        ROEM_BY_TYPE,
        rows,
        later(
            "{top} is the commonest roem, at {top_value} in 100 deals. {bottom} is the rarest, at {bottom_value}."
        ),
        later("Times in 100 deals"),
    ).chart(
        "roem-by-type",
        "roem",
        later("How often does each kind of roem fall?"),
        later("As the cards show it, claimed or not. A run with the stuk in it counts under both."),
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
    ),
    Breakdown(
        tally_of("", "maker_roem defender_roem"),
        rows,
        later("{top}: {top_value} a deal. {bottom}: {bottom_value}."),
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
        unit=_SHARE,
    ).chart(
        "roem-turned-the-result",
        "roem",
        later("How often does roem turn the result?"),
        later("Deals that card points alone would have decided the other way."),
        finding=_turned_finding,
    ),
    Breakdown(
        tally_of("", "pit counter_pit"),
        rows,
        unit=_SHARE,
    ).chart(
        "pit-and-tegenpit",
        "roem",
        later("How often does one team take every trick?"),
        later("It takes all the tricks: all the points is not enough."),
        finding=_pit_finding,
    ),
    _CHANCE.chart(
        "roem-against-chance",
        "roem",
        later("Does play make more roem than chance would?"),
        later(
            "At the dotted line a kind falls as often as in four cards drawn at random, which is known exactly."
        ),
        query=lambda group, options: roem_against_chance(group),
        finding=_chance_finding,
    ),
)
