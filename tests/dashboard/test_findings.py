import pandas as pd

from trickbook.dashboard.charts.figures import AxisScale
from trickbook.dashboard.charts.findings import HIGHEST_AND_LOWEST, MOST_COMMON, extremes, share_text
from trickbook.pipelines.stats.intervals import wilson


def sentence(template=HIGHEST_AND_LOWEST, **groups):
    hits, count = zip(*groups.values(), strict=True)
    value, low, high = wilson(hits, count)
    marks = pd.DataFrame(
        {
            "label": list(groups),
            "series": "",
            "count": count,
            "total": hits,
            "value": value,
            "low": low,
            "high": high,
        }
    )
    return extremes(marks, AxisScale("", percentage=True), template)


def test_a_small_group_is_never_ranked():
    assert (
        sentence(few=(29, 29), many=(700, 1000), most=(200, 1000))
        == "Highest: many (70%). Lowest: most (20%)."
    )


def test_small_groups_are_told_as_they_happened():
    assert (
        sentence(few=(29, 29), fewer=(0, 5)) == "few: 29 of 29. fewer: 0 of 5. Too few deals to generalise."
    )
    assert sentence(free=(170, 1000), forced=(3, 5)).startswith(
        "free: 17%. forced: 3 of 5. Too few deals in some"
    )


def test_a_difference_among_many_needs_more_evidence():
    assert "Highest" in sentence(a=(530, 1000), b=(475, 1000))
    assert "could be chance" in sentence(a=(530, 1000), b=(475, 1000), **dict.fromkeys("cdefg", (500, 1000)))


def test_a_real_difference_is_told_even_if_the_extremes_are_unsure():
    assert "between b (60%) and c (50%)" in sentence(a=(19, 30), b=(6000, 10_000), c=(5000, 10_000))


def test_a_favourite_must_beat_the_second():
    assert "could be chance" in sentence(MOST_COMMON, a=(41, 100), b=(39, 100), c=(1, 100))


def test_a_lead_is_ahead_or_behind_and_zero_has_no_sign():
    lead = AxisScale("", is_lead=True)
    said = ["9.8 points behind", "64 points ahead", "1 point ahead", "level"]
    assert [lead.say(each) for each in (-9.84, 64.04, 0.999, -0.001)] == said
    assert [lead.show(each, signed=True) for each in (-9.84, 64.04, 0.001)] == ["−9.8", "+64", "0.00"]
    assert lead.interval(63.8, 64.3) == "63.8 to 64.3"


def test_none_and_all_are_said_in_words():
    shares = [share_text(hits, deals) for hits, deals in ((0, 60_000), (0, 1), (1, 1), (16, 16), (1, 16))]
    assert shares == ["none of the 60,000 deals", "no deal", "the only deal", "all 16 deals", "1 of 16 deals"]
