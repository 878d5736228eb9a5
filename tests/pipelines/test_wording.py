"""Figures read as a person would say them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trickbook.engine.language import speaking
from trickbook.pipelines.languages import language
from trickbook.pipelines.wording import about, digits_apart, digits_for, points, rounded


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (172.4, "+172"),
        (-9.84, "−9.8"),
        (9.97, "+10"),
        (3.98, "+4"),
        (0.347, "+0.35"),
        (-0.004, "0"),
        (0, "0"),
    ],
)
def test_a_figure_keeps_two_digits_that_matter(value, said):
    assert rounded(value, signed=True) == said


def test_an_estimate_claims_no_more_than_two_digits():
    assert list(map(about, (6.2, 426, 1383))) == ["6", "430", "1,400"]


@given(st.floats(-500, 500), st.floats(0.002, 50))
def test_two_figures_that_differ_never_look_equal(value, gap):
    digits = digits_apart(value, value + gap, digits_for(max(abs(value), abs(value + gap))))
    low, high = (float(rounded(each, digits).replace("−", "-")) for each in (value, value + gap))
    assert low < high and abs(low - value) <= 0.5


def test_the_plural_follows_the_figure_as_it_is_rounded():
    assert [points(each) for each in (1, 1.02, 1.5, 12.4)] == [
        "1 point",
        "1 point",
        "1.5 points",
        "12 points",
    ]
    with speaking(language("nl")):
        assert [points(each) for each in (0.999, 2.5)] == ["1 punt", "2,5 punten"]
    with speaking(language("ar")):
        assert ["نقاط" in points(each) for each in (3, 3.5, 12)] == [True, False, False]
