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
from trickbook.pipelines.club.chances import form_of, gaps, winning_chances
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


def made_up(totals, **regulations):
    unknown = np.full(totals.shape, np.nan)
    figures = dict.fromkeys(("credit", "won", "lost", "pits", "rounds"), unknown)
    figures |= {"points": totals, "played": np.isfinite(totals)}
    players, evenings = (list(map(str, range(1, size + 1))) for size in totals.shape)
    return Standings(
        None, Season(**regulations), "player", players, evenings, figures, np.zeros(len(totals), bool)
    )


def test_equal_players_differ_beyond_luck_one_time_in_twenty():
    dice, beyond = np.random.default_rng(1), []
    for _ in range(150):
        table = made_up(dice.normal(4700, 500, (8, 5)).round())
        beyond += (gaps(table, form_of(table), 0)["beyond_luck"] != 0).tolist()
    assert 0.025 < np.mean(beyond) < 0.08


def test_the_chances_are_as_often_right_as_they_say(monkeypatch):
    monkeypatch.setattr("trickbook.pipelines.club.chances._SEASONS", 200)
    dice, said, came_true = np.random.default_rng(2), [], []
    for _ in range(300):
        totals = dice.normal(dice.normal(4700, 170, (10, 1)), 500, (10, 8))
        totals[dice.random(totals.shape) < 0.15] = np.nan
        so_far = made_up(totals[:, :5], best=6)
        chances = winning_chances(so_far, form_of(so_far), 3)
        assert chances.sum() == pytest.approx(1)
        said.append(chances.max())
        came_true.append(chances.argmax() == np.nanargmax(made_up(totals, best=6).after(8)))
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
