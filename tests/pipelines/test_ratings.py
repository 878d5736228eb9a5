import numpy as np
import pytest

from support.club import FOUR, add_matches, group_of
from trickbook.pipelines.players.ratings import NOBODY, UNNAMED, club_table, fit_ratings
from trickbook.pipelines.stats.intervals import Z

LUCK = 130


def evenings(dice, skill, seats, deals=16):
    leads = (skill[seats] @ [1, -1, 1, -1])[:, None] + dice.normal(0, LUCK, (len(seats), deals))
    return np.column_stack([np.full(len(seats), deals), leads.sum(axis=1), (leads**2).sum(axis=1)])


def drawn(dice, players, tables):
    return np.array([dice.choice(players, 4, replace=False) for _ in range(tables)])


def test_planted_strengths_are_recovered_whoever_the_partners_are():
    dice, skill = np.random.default_rng(1), np.linspace(-30, 30, 10)
    seats = drawn(dice, 10, 3000)
    # The weakest mostly plays with the strongest, which flatters the one and wrongs the other.
    seats = seats[(seats != 0).all(axis=1) | (seats[:, 0] == 0) & (seats[:, 2] >= 8)]
    ratings = fit_ratings(seats, evenings(dice, skill, seats))
    assert (abs(ratings.values - skill) < 3 * ratings.errors).all() and ratings.errors.max() < 4


@pytest.mark.slow
@pytest.mark.parametrize("design", ["drawn", "fixed pairs", "strangers"])
@pytest.mark.parametrize("spread", [8, 25])
def test_intervals_cover_the_planted_strengths(design, spread):
    dice, covered = np.random.default_rng(spread), []
    for _ in range(40):
        skill, seats = dice.normal(0, spread, 12), drawn(dice, 12, 40)
        if design == "fixed pairs":
            seats = 2 * drawn(dice, 6, 40)[:, [0, 1, 0, 1]] + [0, 0, 1, 1]
        if design == "strangers":
            skill, seats[:, 1] = np.append(skill, dice.normal(0, spread, 40)), 12 + np.arange(40)
        ratings = fit_ratings(np.where(seats < 12, seats, NOBODY), evenings(dice, skill, seats))
        covered += list(abs(ratings.values - (skill[:12] - skill[:12].mean())) < Z * ratings.errors)
    assert 0.91 < np.mean(covered) < 0.99


def test_the_club_table_shares_out_a_fixed_pair_and_ranks_no_newcomer(store):
    deals = add_matches(store, [FOUR] * 12, bots="basic,random")
    add_matches(store, [("Eva", "Fien", None, "Gijs"), (None,) * 4], bots="basic,random")
    found = club_table(group_of(store, player="Anna"))
    table = found.table.set_index("player")
    assert table["rank"].tolist()[:4] == [1, 1, 3, 3] and table["rank"][4:].isna().all()
    assert table["only_with"][["Anna", "Bram"]].tolist() == ["Cor", "Daan"]
    leads = (deals["score"][:, 0] - deals["score"][:, 1]).reshape(12, 16)
    assert table["lead"]["Daan"] == pytest.approx(-leads.mean())
    assert table["won"]["Cor"] == table["lost"]["Bram"] == (leads.sum(axis=1) > 0).sum()
    # Either partner may be the strong one, so more deals would not close this interval.
    assert table["high"]["Anna"] - table["value"]["Anna"] > table["value"]["Anna"] > 0
    assert (found.deals, found.left_out) == (13 * 16, {UNNAMED: 16})
