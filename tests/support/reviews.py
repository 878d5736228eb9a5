"""Cheaper reviews for tests."""

from unittest import mock

from trickbook.pipelines.review import calls


def rough_calls():
    """A decorator or context manager, for a test that does not depend on how well the calls are judged.

    Judging them is nine tenths of a review.
    """
    return mock.patch.multiple(calls, _DEALS=40, _DEALS_WITH_BIDS=20)
