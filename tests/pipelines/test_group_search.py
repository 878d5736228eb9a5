"""The search for groups, on made-up rows in which the truth is known."""

import numpy as np
import pytest

from trickbook.pipelines.experiments.group_search import confirmed_groups

ROWS = 2000


def made_up(seed):
    """Ten features of four values each, with a mask for each value. Two rows share a deal, and half of its luck."""
    random = np.random.default_rng(seed)
    features, deals = random.integers(4, size=(10, ROWS // 2)).repeat(2, axis=1), np.arange(ROWS) // 2
    masks = np.array([feature == value for feature in features for value in range(4)])
    return masks, 7 * (random.normal(size=(ROWS, 2)) + random.normal(size=(ROWS, 2))[deals]), deals, random


def test_a_planted_group_of_two_conditions_is_found_and_nothing_else():
    found = []
    for seed in range(20):
        masks, noise, deals, _ = made_up(seed)
        gains = noise - 4
        gains[masks[5] & masks[22], 1] += 16
        found.append([(each.conditions, each.alternative) for each in confirmed_groups(masks, gains, deals)])
    assert found.count([((5, 22), 1)]) >= 16
    assert all(each in ([], [((5, 22), 1)]) for each in found)


@pytest.mark.parametrize("skewed", [False, True])
def test_where_every_choice_is_equally_good_a_group_is_seldom_reported(skewed):
    """That is the hardest case. The skewed gains are mostly small, with a rare large loss, as a higher bid's are."""
    reported = 0
    for seed in range(200):
        masks, gains, deals, random = made_up(seed)
        if skewed:
            gains = np.where(random.random((ROWS, 2)) < 0.04, -24, 1)
        reported += bool(confirmed_groups(masks, gains, deals))
    assert reported <= 10


def test_the_groups_that_gain_most_come_first_and_do_not_repeat_each_other():
    masks, noise, deals, _ = made_up(0)
    gains = noise / 10 - 30
    for mask, gain in zip(masks[:4], (2, 8, 4, 6), strict=True):
        gains[mask, 0] += 30 + gain
    nearly_the_same = masks[1] & ~(masks[4] & masks[8])
    found = confirmed_groups(np.vstack([masks, nearly_the_same]), gains, deals)
    assert [each.conditions for each in found] == [(1,), (3,), (2,)]


def test_a_group_stays_inside_its_part():
    masks, noise, deals, _ = made_up(0)
    masks = np.vstack([masks, ~masks[0]])
    found = confirmed_groups(masks, noise / 10 - 5 + 10 * masks[7][:, None], deals, [masks[0], ~masks[0]])
    assert [each.conditions for each in found] == [(7, 40), (0, 7)]
