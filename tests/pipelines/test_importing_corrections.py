"""The same deals under a corrected name, date or seating."""

from datetime import date

import pytest

from support.commands import trickbook
from support.importing import asked, imported
from support.outside import reference_file
from support.runs import rows
from trickbook.data import FOLDER
from trickbook.pipelines.readers.log import Place
from trickbook.pipelines.store.sources import remove_source

POINTS = (100, 90, 30, 40, 50, 120, 131, 22)
BOOM = "Nr;Wij;Zij\n" + "".join(f"{number};{each};\n" for number, each in enumerate(POINTS, 1))
SAID = {"players": ["Anna", "Bram", "Chloë", "Daan"], "played_on": date(2026, 3, 6)}
MATCHES = "SELECT team_a, team_b, day(played_on), deals FROM matches ORDER BY match_id"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "corrected"),
    [
        ({"players": ["Hanna", "Bram", "Chloë", "Daan"]}, ("Chloë & Hanna", "Bram & Daan", 6, 8)),
        ({"players": ["Anna", "Chloë", "Bram", "Daan"]}, ("Anna & Bram", "Chloë & Daan", 6, 8)),
        ({"played_on": date(2026, 3, 13)}, ("Anna & Chloë", "Bram & Daan", 13, 8)),
    ],
)
def test_other_labels_are_offered_as_a_correction(store, change, corrected):
    imported(store, BOOM, "amsterdam", **SAID)
    before = rows(store, MATCHES)
    kept = imported(store, BOOM, "amsterdam", **SAID | change)
    assert (kept.imported, kept.duplicates, kept.answers) == (0, 8, {"similar": "keep"})
    assert "stored already as “2026-03-06, Anna & Chloë" in kept.notes[-1] and rows(store, MATCHES) == before

    replaced = imported(store, BOOM, "amsterdam", similar="replace", **SAID | change)
    [(team, *rest)] = rows(store, MATCHES)
    assert (" & ".join(sorted(team.split(" & "))), *rest) == corrected
    remove_source(store, replaced.source_id)
    assert rows(store, MATCHES) == before
    assert imported(store, BOOM, "amsterdam", similar="keep both", **SAID | change).imported == 8


def test_the_other_teams_sheet_is_the_same_match(store):
    imported(store, BOOM, "amsterdam", **SAID)
    theirs = imported(
        store, BOOM.replace("Wij;Zij", "Zij;Wij"), "amsterdam", players=["Bram", "Anna", "Daan", "Chloë"]
    )
    assert asked(theirs) == ["similar"] and rows(store, "SELECT count(*) FROM deals") == [(8,)]


def test_a_corrected_team_name(store):
    imported(
        store,
        BOOM.replace("Wij;Zij", "Leewen;Tijgers").replace(";\n", ";-\n").replace("22;-", "22;140"),
        "amsterdam",
    )
    imported(store, BOOM.replace("Wij;Zij", "Wij (Leeuwen);Zij (Tijgers)"), "amsterdam", similar="replace")
    assert rows(store, MATCHES) == [("Leeuwen", "Tijgers", None, 8)]


def test_a_season_that_grows_while_a_name_is_corrected(store):
    for name in ("winter-first.csv", "winter-grown.csv"):
        outcome = trickbook("import", reference_file(f"field/{name}"), "--rules", "amsterdam")
    assert "Marike" in outcome.err and "--replace" in outcome.err
    assert rows(store, "SELECT count(*), sum(deals) FROM matches") == [(3, 48)]
    trickbook("import", reference_file("field/winter-grown.csv"), "--rules", "amsterdam", "--replace")
    assert rows(
        store, "SELECT count(*), sum(deals), count(*) FILTER (team_a LIKE '%Marike%') FROM matches"
    ) == [(3, 48, 0)]


def test_names_also_reach_a_row_that_was_corrected_by_hand(store):
    sheet = BOOM.replace("3;30;", "3;3O;")
    imported(store, sheet, "amsterdam", corrections={Place(4): ["3", "30", ""]})
    before = rows(store, "FROM deals ORDER BY deal_id")
    named = imported(store, sheet, "amsterdam", **SAID)
    query = "SELECT list(points_a ORDER BY deal_no), count(seating_id), count(played_on) FROM deal_rows GROUP BY match_id"
    assert rows(store, query) == [(list(POINTS), 8, 8)]
    remove_source(store, named.source_id)
    assert rows(store, "FROM deals ORDER BY deal_id") == before


def test_a_match_that_stands_twice_in_one_file_is_named(store):
    report = imported(store, BOOM + BOOM, "amsterdam")
    assert report.imported == 16 and any("very same deals" in note for note in report.notes)


def test_loose_deals_under_other_names(store):
    deals = [
        {"rules": "amsterdam", "points": [each, None], "maker_team": "a", "players": list("ABCD")}
        for each in POINTS
    ]
    renamed = [deal | {"players": list("ABCE")} for deal in deals]
    imported(store, deals)
    assert imported(store, renamed[:1], dry_run=True).imported == 1  # one equal result is chance
    assert "similar" in imported(store, renamed).answers and rows(store, "SELECT count(*) FROM deals") == [
        (8,)
    ]


def test_cards_that_come_again_outside_their_match_are_named(store):
    line = (FOLDER / "samples" / "made-up-tarneeb.jsonl").read_text("utf-8").splitlines()[0]
    imported(store, line)
    assert any("card for card" in note for note in imported(store, line.replace('"match"', '"table"')).notes)


def test_names_and_a_date_that_are_not_needed_are_not_dropped_in_silence(store):
    report = imported(store, "Datum;Al & Bo;Cy & Di\n2026-01-09;100;62", "amsterdam", dry_run=True, **SAID)
    assert [note.endswith("not used.") for note in report.notes] == [True, True]
