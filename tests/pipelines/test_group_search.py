"""The search for groups, on made-up rows in which the truth is known."""

import numpy as np
import pytest

from trickbook.pipelines.experiments.group_search import GroupSample, confirmed, proposed_groups

ROWS = 1500


def made_up(random):
    """Six features of four values each, with a mask for each value. Two rows share a deal, and half of its luck."""
    features, deals = random.integers(4, size=(6, ROWS // 2)).repeat(2, axis=1), np.arange(ROWS) // 2
    masks = np.array([feature == value for feature in features for value in range(4)])
    return masks, 7 * (random.normal(size=(ROWS, 1)) + random.normal(size=(ROWS, 1))[deals]), deals


def found(seed, gains_of, parts=lambda masks: ()):
    """The conditions of each group that one set of rows proposes and another confirms."""
    random = np.random.default_rng(seed)
    (masks, noise, _), (fresh, fresh_noise, deals) = made_up(random), made_up(random)
    groups = proposed_groups(masks, gains_of(masks, noise), parts(masks))
    within = np.array([fresh[list(group.conditions)].all(axis=0) for group in groups])
    sample = GroupSample(within, gains_of(fresh, fresh_noise), deals)
    return [groups[place].conditions for place in confirmed(groups, sample)]


def test_a_planted_group_of_two_conditions_is_found_and_nothing_else():
    def gains(masks, noise):
        return noise - 4 + 14 * (masks[5] & masks[22])[:, None]

    assert [found(seed, gains) for seed in range(20)] == [[(5, 22)]] * 20


@pytest.mark.parametrize(
    "gains",
    [lambda masks, noise: noise, lambda masks, noise: np.where(noise < -1.7507 * 7 * 2**0.5, -24, 1)],
    ids=["even", "skewed"],
)
def test_where_every_choice_is_equally_good_a_group_is_seldom_reported(gains):
    """That is the hardest case. The skewed gains are small but for a large loss once in 25, as a higher bid's are."""
    assert sum(bool(found(seed, gains)) for seed in range(300)) <= 15


def test_the_groups_that_gain_most_come_first():
    def gains(masks, noise):
        return noise / 10 + (np.array([2, 8, -30, 4]) @ masks[:4])[:, None]

    assert found(0, gains) == [(1,), (3,), (0,)]


def test_a_group_stays_inside_its_part():
    def gains(masks, noise):
        return noise / 10 - 5 + 10 * masks[7][:, None]

    assert sorted(found(0, gains, lambda masks: list(masks[:4]))) == [(0, 7), (1, 7), (2, 7), (3, 7)]
