"""The standings under a season's regulations, what is luck in them, and ratings from results."""

import io
from datetime import date, timedelta

import numpy as np
import pytest
from python_calamine import CalamineWorkbook

import trickbook as api
from support.club import AWKWARD
from support.commands import trickbook
from support.importing import imported
from support.outside import chromium
from support.pages import figures_of, opened, text_of
from trickbook.pipelines.club.chances import form_of, gaps, margins, winning_chances
from trickbook.pipelines.club.standings import Standings
from trickbook.pipelines.seasons import Season

SEASON = """Naam;3-10-2025;17-10-2025;31-10-2025
Anna;5000;4000;4500
Bram;4800;;5200
Cor;afw 4400;5300;3000
"""


def standings(*arguments):
    return {row.pop("player"): row for row in trickbook("standings", "--json", *arguments).json}


def season_sheet(totals, names=None):
    days = [str(date(2025, 1, 3) + timedelta(weeks=week)) for week in range(totals.shape[1])]
    names = names or [f"Player {row}" for row in range(len(totals))]
    lines = [[name, *map(str, row)] for name, row in zip(names, totals.astype(int), strict=True)]
    return "\n".join("\t".join(line) for line in [["Name", *days], *lines])


def test_totals_averages_movement_and_dropped_evenings(store):
    imported(store, SEASON, "amsterdam")
    unknown = {"won": None, "lost": None, "pits": None}
    assert standings("--best", 2) == {
        "Bram": {"rank": 1, "total": 10000, "evenings": 2, "average": 5000, "movement": 2, "dropped": ""} | unknown,
        "Cor": {"rank": 2, "total": 9700, "evenings": 2, "average": 4150, "movement": -1, "dropped": "2025-10-31"} | unknown,
        "Anna": {"rank": 3, "total": 9500, "evenings": 3, "average": 4500, "movement": -1, "dropped": "2025-10-17"} | unknown,
    }  # fmt: skip
    bram = standings("--absence", 4200)["Bram"]
    assert (bram["total"], bram["evenings"], bram["average"]) == (14_200, 2, 5000)
    assert api.open().standings(best=1, since="2025-10-17")["total"].tolist() == [5300, 5200, 4500]


def test_sitting_out_pairs_and_wins(store):
    text = "Date,Round,Team A,Team B,Us,Them\n2026-01-09,1,A & B,C & D,{}\n2026-01-09,2,B & A,E & F,{}\n"
    imported(store, text.format("1700,1400", "1000,2100"), "amsterdam")
    pairs = standings("--pairs", "--sitting-out", 1600)
    assert {name: row["total"] for name, row in pairs.items()} == {
        "E & F": 3700,
        "C & D": 3000,
        "A & B": 2700,
    }
    imported(store, text.format("31,30", "33,-20").replace("B & A", "C & A"), "tarneeb")
    ranks = {name: row["rank"] for name, row in standings("--game", "tarneeb").items()}
    assert ranks == {"A": 1, "B": 2, "C": 2, "D": 4, "E": 4, "F": 4}


def test_a_season_is_saved_under_a_name(store):
    imported(store, SEASON, "amsterdam")
    saved = standings("--save", "Autumn", "--best", 1, "--until", "2025-10-20")
    assert standings("--season", "Autumn") == saved and saved["Bram"]["total"] == 4800
    assert "other regulations" in trickbook("standings", "--save", "Autumn", "--best", 2).err
    assert standings("--season", "Autumn", "--save", "Autumn", "--best", 2)["Anna"]["total"] == 9000
    assert trickbook("standings", "--season", "Spring").status == 2


@pytest.mark.slow
def test_ranking_by_average_lists_those_with_few_evenings_last(store, tmp_path):
    imported(store, SEASON + "Dirk;;;6000\n", "amsterdam")
    by_average = ("--rank-by", "average", "--minimum", 2)
    table = standings(*by_average, "--save", "Winter", "--out", tmp_path / "table.html")
    assert [(name, row["rank"], row["average"]) for name, row in table.items()] == [
        ("Bram", 1, 5000), ("Anna", 2, 4500), ("Cor", 3, 4150), ("Dirk", None, 6000)
    ]  # fmt: skip
    assert standings("--season", "Winter") == table and table["Cor"]["total"] == 12_700
    assert "Ranked by average. A place needs" in (tmp_path / "table.html").read_text("utf-8")
    best = standings(*by_average, "--best", 2)["Anna"]
    assert (best["average"], best["dropped"]) == (4750, "2025-10-17")
    assert standings("--minimum", 3)["Bram"]["rank"] is None
    assert "Nobody has a place yet" in trickbook("standings", "--minimum", 9).err
    race = api.open().stats("standings-race", options={"season": "Winter"})
    assert race.drop_duplicates("after")["leader"].tolist() == ["Anna", "Cor", "Bram"]
    assert api.open().chart("standings", options={"season": "Winter"}).data


def made_up(totals, **regulations):
    unknown = np.full(totals.shape, np.nan)
    figures = dict.fromkeys(("credit", "won", "lost", "pits", "rounds"), unknown)
    figures |= {"points": totals, "played": np.isfinite(totals)}
    players, evenings = (list(map(str, range(1, size + 1))) for size in totals.shape)
    return Standings(
        players,
        evenings,
        figures,
        np.zeros(len(totals), bool),
        group=None,
        season=Season(**regulations),
        by="player",
    )


def tables_of_rivals(dice, evenings, tables=3, skill=0):
    """Pairs' totals. Row n always meets row n + `tables`, so what one gains the other loses."""
    lead = dice.normal(dice.normal(0, skill, (tables, 1)), 450, (tables, evenings))
    return (4700 + np.vstack([lead, -lead]) + dice.normal(0, 120, (2 * tables, evenings))).round()


def with_absences(dice, totals):
    totals[:, 1:][dice.random(totals[:, 1:].shape) < 0.15] = np.nan
    return totals


def partners_in_two_rounds_of_three(dice):
    rounds = dice.normal(1570, 280, (6, 7, 3))
    rounds[3, :, :2] = rounds[0, :, :2]
    return rounds.sum(axis=2).round()


@pytest.mark.parametrize(
    "season",
    [
        lambda dice: tables_of_rivals(dice, 7),
        lambda dice: with_absences(dice, tables_of_rivals(dice, 8)),
        partners_in_two_rounds_of_three,
        lambda dice: dice.normal(4700, 500, (6, 5)).round(),
        lambda dice: np.where(
            np.arange(6)[:, None] % 2 == np.arange(8) % 2, dice.normal(4700, 500, (6, 8)), np.nan
        ),
    ],
    ids=["always meet", "meet when both come", "mostly partners", "never meet", "never on one evening"],
)
def test_equals_differ_beyond_luck_one_season_in_twenty(season):
    dice = np.random.default_rng(1)
    forms = [form_of(made_up(season(dice))) for _ in range(1000)]
    beyond = [
        abs(form.averages[0] - form.averages[3]) > margins(form, 0, [3], by_wins=False)[0] for form in forms
    ]
    assert 0.03 < np.mean(beyond) < 0.07


def test_fixed_partners_never_differ_and_a_few_wins_seldom_do():
    dice = np.random.default_rng(1)
    table = made_up(tables_of_rivals(dice, 7).repeat(2, axis=0))
    assert gaps(table, form_of(table), 0).set_index("rival").loc["2", ["value", "beyond_luck"]].tolist() == [
        0,
        0,
    ]
    for evenings in (4, 6, 12):
        wins = dice.integers(0, 2, (400, 1, evenings))
        forms = [form_of(made_up(np.vstack([each, 1 - each]).astype(float))) for each in wins]
        beyond = [abs(np.diff(form.averages)[0]) > margins(form, 0, [1], by_wins=True)[0] for form in forms]
        assert np.mean(beyond) < 0.06 and (evenings == 4 or any(beyond))


def club_of_ten(dice):
    return with_absences(dice, dice.normal(dice.normal(4700, 170, (10, 1)), 500, (10, 8)))


@pytest.mark.parametrize(
    ("season", "regulations"),
    [
        (club_of_ten, {"best": 6}),
        (club_of_ten, {"rank_by": "average", "minimum": 7}),
        (lambda dice: tables_of_rivals(dice, 12, tables=1, skill=100), {}),
    ],
    ids=["best six", "by average", "two pairs who always meet"],
)
def test_the_chances_are_as_often_right_as_they_say(season, regulations, monkeypatch):
    monkeypatch.setattr("trickbook.pipelines.club.chances._SEASONS", 200)
    dice, said, came_true = np.random.default_rng(2), [], []
    for _ in range(300):
        totals = season(dice)
        so_far = made_up(totals[:, :5], **regulations)
        chances = winning_chances(so_far, form_of(so_far), totals.shape[1] - 5)
        assert chances.sum() == pytest.approx(1, abs=0.1 if "minimum" in regulations else 1e-9)
        said.append(chances.max())
        came_true.append(made_up(totals, **regulations).ranks(totals.shape[1])[chances.argmax()] == 1)
    assert np.mean(came_true) == pytest.approx(np.mean(said), abs=0.07) and np.mean(said) > 0.4


def matches(count, deals, skills, seed=3, points=True):
    dice, lines = np.random.default_rng(seed), []
    for _ in range(count):
        a, b, c, d = seats = dice.permutation(len(skills))[:4]
        lead = round(dice.normal(deals * (skills[seats] @ [1, 1, -1, -1]), 130 * deals**0.5) / 2)
        teams = [f"P{a} & P{b}", f"P{c} & P{d}"]
        lines.append(
            ",".join(
                [*teams, str(96 * deals + lead), str(96 * deals - lead)]
                if points
                else teams[:: 1 if lead > 0 else -1]
            )
        )
    return "\n".join(["Team A,Team B,Us,Them" if points else "Winners,Losers", *lines])


@pytest.mark.slow
@pytest.mark.parametrize(("deals", "points"), [(12, True), (16, False)])
def test_ratings_from_results_find_the_skill_per_deal(deals, points, store):
    skills = np.linspace(-12, 12, 8)
    imported(store, matches(1000, deals, skills, points=points), "amsterdam", similar="keep both")
    table = api.open().stats("club-ratings").sort_values("player")
    assert np.abs(table["value"] - skills).max() < 4
    assert ((table["low"] < skills) & (skills < table["high"])).sum() >= 7
    assert table["won"].sum() + table["drawn"].sum() / 2 == 2000
    partners = api.open().stats("player-partners", player="P7").set_index("partner")
    assert partners["value"]["P6"] > partners["value"]["P0"] and partners["won"].sum() == table["won"].iloc[7]


def test_the_spreadsheet_has_figures_as_numbers_and_names_as_text(store, tmp_path):
    imported(store, season_sheet(np.arange(4000, 4012).reshape(6, 2), AWKWARD), "amsterdam")
    assert trickbook("standings", "--out", tmp_path / "table.xlsx").status == 0
    book = CalamineWorkbook.from_filelike(io.BytesIO((tmp_path / "table.xlsx").read_bytes()))
    lines = book.get_sheet_by_index(0).to_python()[4:10]
    assert [line[1] for line in lines] == list(AWKWARD[::-1]) and lines[-1][-2:] == [4000, 4001]


@pytest.mark.slow
@pytest.mark.parametrize(("players", "evenings"), [(30, 12), (500, 3)])
def test_the_table_prints_on_one_a4(players, evenings, store, tmp_path):
    chromium()
    imported(
        store, season_sheet(np.random.default_rng(4).normal(4700, 400, (players, evenings))), "amsterdam"
    )
    assert trickbook("standings", "--best", 2, "--out", tmp_path / "table.pdf").status == 0
    content = (tmp_path / "table.pdf").read_bytes()
    assert b"/Count 1\n" in content.replace(b"\r", b"\n") and content.count(b"/Type /Page\n") == 1


def test_a_players_page_needs_only_totals(store):
    imported(store, SEASON, "amsterdam")
    page = opened("players", player="Anna")
    assert "13,500" in text_of(page) and "Anna averages 4,500 an evening" in figures_of(page)
    assert "standings" in text_of(opened("bids"))
