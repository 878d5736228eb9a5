import pytest

from trickbook.engine.language import whole_number


@pytest.mark.parametrize(("text", "number"), [("0", 0), ("041", 41), ("٤١", 41), (str(2**63 - 1), 2**63 - 1)])
def test_a_whole_number_is_read(text, number):
    assert whole_number(text) == number


@pytest.mark.parametrize("text", ["", " 1", "-1", "1.0", "1_0", "²", str(2**63), "9" * 5000])
def test_anything_else_is_no_whole_number(text):
    assert whole_number(text) is None


def test_a_number_out_of_range_is_refused():
    assert [whole_number(text, range(7, 14)) for text in ("6", "7", "13", "14")] == [None, 7, 13, None]
