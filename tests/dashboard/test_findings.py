import pandas as pd

from trickbook.dashboard.charts.figures import AxisScale
from trickbook.dashboard.charts.findings import HIGHEST_AND_LOWEST, MOST_COMMON, extremes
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
        sentence(few=(29, 29), fewer=(0, 5)) == "29 of 29 (few), 0 of 5 (fewer). Too few deals to generalise."
    )
    assert sentence(free=(170, 1000), forced=(3, 5)).startswith(
        "17% (free), 3 of 5 (forced). Too few deals in some"
    )


def test_a_difference_among_many_needs_more_evidence():
    assert "Highest" in sentence(a=(530, 1000), b=(475, 1000))
    assert "could be chance" in sentence(a=(530, 1000), b=(475, 1000), **dict.fromkeys("cdefg", (500, 1000)))


def test_a_real_difference_is_told_even_if_the_extremes_are_unsure():
    assert "between b (60%) and c (50%)" in sentence(a=(19, 30), b=(6000, 10_000), c=(5000, 10_000))


def test_a_favourite_must_beat_the_second():
    assert "could be chance" in sentence(MOST_COMMON, a=(41, 100), b=(39, 100), c=(1, 100))
