import io
import json
import zipfile
from datetime import date

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from support.commands import trickbook
from support.importing import asked, imported, upload
from support.outside import reference_file
from support.runs import rows
from trickbook.data import FOLDER
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.house_rules import save_house_rules
from trickbook.pipelines.importing import Options, Upload, import_file
from trickbook.pipelines.importing.fields import READERS
from trickbook.pipelines.importing.uploads import original_file
from trickbook.pipelines.readers.limits import LARGEST_FILE, MEGABYTE
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import list_sources, remove_source

SAMPLES = {
    game: [
        json.loads(line)
        for line in (FOLDER / "samples" / f"made-up-{game}.jsonl").read_text("utf-8").splitlines()
    ]
    for game in ("klaverjassen", "tarneeb")
}
DEAL = SAMPLES["klaverjassen"][0]
PLAYERS = ["Anna", "Bram", "Chloë", "Daan"]


def boom(*points):
    return "Wij;Roem;Zij;Roem\n" + "".join(f"{each};;;\n" for each in points)


def add(store, *points, **options):
    report = imported(store, boom(*points), options.pop("rules", "amsterdam"), **options)
    return report.imported, report.duplicates, [rejection.place.row for rejection in report.rejected]


def stored_points(store):
    return rows(
        store, "SELECT list(points_a ORDER BY deal_no) FROM deals GROUP BY match_id ORDER BY match_id"
    )


def without(deal, *fields):
    return {name: value for name, value in deal.items() if name not in fields}


def test_another_engines_deals_import_with_its_scores(store):
    report = import_file(store, reference_file("rotterdam-deals.jsonl"))
    assert (report.imported, report.rejected) == (1000, [])
    query = "SELECT count(*) FILTER (NOT made), sum(score_a), sum(score_b) FROM deals"
    assert rows(store, query) == [(500, 99_347, 101_363)]


def test_each_bad_line_gets_its_reason_and_the_good_ones_are_kept(store, tmp_path):
    free = next(
        deal
        for deal in SAMPLES["klaverjassen"]
        if imported(store, [deal | {"rules": "rotterdam"}], dry_run=True).error
    )
    first, *others = DEAL["hands"]
    lines = {
        json.dumps(free | {"rules": "rotterdam"}): "The deal is legal under `amsterdam`.",
        json.dumps(DEAL | {"hands": [others[0][:2] + first[2:], *others]}): "dealt twice",
        json.dumps(DEAL | {"score": [1, 2]}): "written as 1 / 2, but the rules give",
        json.dumps(DEAL | {"tricks": [9, 9]}): "tricks is written as",
        json.dumps(DEAL | {"roem": [900, 0]}): "claims 900 roem",
        json.dumps(DEAL | {"dealer": 4}): "dealer: “4” is not a whole number from 0 to 3",
        json.dumps(DEAL | {"rules": "haarlem"}): "no rules called “haarlem”",
        json.dumps(without(DEAL, "rules")): "--rules",
        json.dumps(DEAL)[:-9]: "not valid JSON",
        "[" * 40 + "]" * 40: "32 levels",
    }
    path = tmp_path / "log.jsonl"
    path.write_text("\n".join([json.dumps(DEAL), *lines]))
    assert trickbook("import", path, "--strict").status == 1 and not list_sources(store)
    outcome = trickbook("import", path, "--json")
    [report] = outcome.json["files"]
    assert (outcome.status, report["imported"]) == (3, 1)
    for row, (rejection, cause) in enumerate(zip(report["rejected"], lines.values(), strict=True), 2):
        assert rejection["row"] == row and cause in rejection["reason"]
    assert "log.jsonl, row 2: trick" in trickbook("import", path).err
    assert original_file(store, report["source_id"]) == path.read_bytes()


def test_exit_statuses(store, tmp_path):
    (empty := tmp_path / "empty.csv").touch()
    (good := tmp_path / "good.csv").write_text(boom(100))
    assert trickbook("import", empty)[::2] == (1, "empty.csv: The file is empty.\n")
    assert trickbook("import", tmp_path / "absent.csv").status == 1
    assert "--rules" in trickbook("import", good).err
    assert trickbook("import", good, "--rules", "haarlem").status == 2
    assert trickbook("import", good, "--rules", "utrecht", "--dry-run").status == 0
    assert not store.path.exists() or not list_sources(store)
    assert (
        trickbook(
            "import", good, empty, "--rules", "utrecht", "--players", "A,B,C,D", "--date", "6-3-2026"
        ).status
        == 3
    )
    assert rows(store, "SELECT team_a, played_on FROM matches") == [("A & C", date(2026, 3, 6))]


def test_what_a_line_may_say(store):
    with_roem = next(deal for deal in SAMPLES["klaverjassen"] if deal["roem"][0] and not deal["roem"][1])
    dutch = " ".join(
        {"J": "B", "Q": "V", "K": "H", "T": "10"}.get(rank, rank) + "krhs"["CDHS".index(suit)]
        for rank, suit in DEAL["plays"].split()
    )
    save_house_rules(store, "our-club", Rules.of("amsterdam revoke_bonus=100"))
    deals = [
        without(with_roem, "score") | {"roem": [0, 0]},
        without(DEAL, "hands") | {"plays": dutch},
        without(DEAL, "score", "roem") | {"rules": "our-club", "revoke": 1, "plays": DEAL["plays"][:5]},
        {"rules": "tarneeb", "dealer": 0, "passed": True},
        {"rules": "tarneeb", "maker": 1, "bid": 9, "tricks": [None, 7]},
        {"rules": "rotterdam", "maker": "a", "points": [100, 62]},
        {"rules": "rotterdam", "score": [0, 202]},
    ]
    assert imported(store, [without(deal, "match") for deal in deals]).rejected == []
    columns = "detail, maker_team, made, roem_total, missed_roem_a, score_a, score_b"
    stored = rows(store, f"SELECT {columns} FROM deals ORDER BY detail = 'cards' DESC, rules, deal_id")
    assert stored[0][3:5] == (0, with_roem["roem"][0]) and list(stored[1][5:]) == DEAL["score"]
    assert stored[2][5:] == (262, 0)
    assert stored[3:] == [
        ("result", "a", True, None, None, 100, 62),
        ("score", "a", False, 40, None, 0, 202),
        ("result", None, None, None, None, None, None),
        ("result", "b", False, None, None, 2, -2),
    ]


def test_rules_are_inferred_only_where_the_file_proves_them(store):
    assert [str(rules) for rules in imported(store, "Us,Them\n-10,5", dry_run=True).rules] == [
        "tarneeb-standard"
    ]
    assert [str(rules) for rules in imported(store, "Us,Them\n-2,2", dry_run=True).rules] == ["tarneeb"]
    assert "--rules" in str(imported(store, "Us,Them\n8,-").error)


@pytest.mark.slow
def test_a_sheet_that_grows_or_is_mended_adds_only_what_is_new(store):
    rules = "amsterdam deals=4"
    assert add(store, 100, "x", 100, rules=rules) == (2, 0, [3])
    assert add(store, 100, "x", 100, rules=rules) == (0, 2, [3])
    assert add(store, 100, 90, 100, 30, rules=rules) == (2, 2, [])
    assert rows(store, "SELECT deals, finished FROM matches") == [(4, True)]
    assert add(store, 100, 90, 55, 100, 30, rules=rules) == (0, 0, [4])
    assert add(store, 100, 90, 55, 100, 30, rules=rules, similar="replace") == (1, 4, [])
    assert stored_points(store) == [([100, 90, 55, 100, 30],)]
    first, second, *later = (source.source_id for source in list_sources(store))
    assert [remove_source(store, source) for source in (first, later[-1])] == [0, 1]
    assert sum(remove_source(store, source) for source in (*later[:-1], second)) == 4


def test_evenings_that_start_alike_or_are_too_short_to_tell_are_other_matches(store):
    assert add(store, 100, 90, 30, played_on=date(2026, 3, 6)) == (3, 0, [])
    assert add(store, 100, 90, 31, 41, 51) == (5, 0, [])
    report = imported(store, boom(100, 90, 30), "amsterdam", played_on=date(2026, 3, 13))
    assert report.imported == 3 and "much like a stored one" in report.notes[-1]


@pytest.mark.slow
def test_a_correction_is_never_counted_twice(store):
    add(store, 100, 90, 30, 40, 50)
    assert add(store, 100, 91, 30, 40, 50) == (0, 0, [3])
    assert add(store, 100, 91, 30, 40, 50, answers={"similar": "keep"}) == (0, 4, [3])
    assert add(store, 100, 91, 30, 40, 50, similar="replace") == (1, 4, [])
    assert stored_points(store) == [([100, 91, 30, 40, 50],)]
    assert add(store, 100, 30, 40, 50, similar="replace") == (0, 4, [])
    assert rows(store, "SELECT list(deal_no ORDER BY deal_no) FROM deals") == [([1, 2, 3, 4],)]
    assert add(store, 100, 30, 40, 51, similar="keep both") == (4, 0, [])


def everything(store):
    return rows(store, "FROM deals ORDER BY deal_id"), rows(store, "FROM matches"), list_sources(store)


@pytest.mark.slow
@pytest.mark.parametrize("order", [(4, 3, 2), (2, 4, 3), (3, 2, 4)])
def test_undoing_brings_back_what_was_replaced(store, order):
    add(store, 100, 90, 30, 40, 50, rules="amsterdam deals=5", players=PLAYERS)
    before = everything(store)
    add(store, 100, 91, 30, 40, 50, rules="amsterdam deals=5", similar="replace")
    add(store, 100, 91, 40, 50, rules="amsterdam deals=5", similar="replace")
    add(store, 100, 91, 40, 50, 60, rules="rotterdam", similar="replace")
    assert stored_points(store) == [([100, 91, 40, 50, 60],)]
    for source in order:
        remove_source(store, source)
    assert everything(store) == before


def test_a_correction_stays_while_a_later_import_holds_it(store):
    add(store, 100, 90, 30, 40)
    add(store, 100, 91, 30, 40, similar="replace")
    add(store, 100, 91, 30, 40, 50)
    assert remove_source(store, 2) == 0 and stored_points(store) == [([100, 91, 30, 40, 50],)]
    assert "Removed 2 deals. 1 deal that it had replaced is back." in trickbook("sources", "remove", 3).out
    assert stored_points(store) == [([100, 90, 30, 40],)]


def test_nothing_comes_back_of_an_import_that_was_undone(store):
    add(store, 100, 90, 30, 40)
    add(store, 100, 91, 30, 40, similar="replace")
    assert [remove_source(store, source) for source in (1, 2)] == [0, 4]
    assert rows(store, "FROM deals") == rows(store, "FROM replaced_rows") == []


@pytest.mark.slow
def test_a_replaced_loose_deal_comes_back(store):
    deal = without(SAMPLES["tarneeb"][0], "match", "deal")
    imported(store, [deal])
    before = everything(store)
    for gone in (["calls"], ["calls", "dealer"]):
        assert imported(store, [without(deal, *gone)], similar="replace").imported == 1
    for source in (3, 2):
        remove_source(store, source)
    assert everything(store) == before


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stored", "new", "outcome"),
    [
        ("8,-|16,-|24,-|32,-", "8,-|16,-|24,-|16,7|25,-|34,-", (6, 0, 0)),
        ("8,-|-,7|16,-|24,-|31,-", "8,-|-,7|-,16|16,-|24,-|-,25|-,34", (7, 0, 0)),
        ("8,-|17,-|24,-|32,-", "8,-|-,9|17,-|24,-|32,-", (0, 0, 1)),
    ],
)
def test_a_finished_match_never_grows_from_a_sheet_that_differs(store, stored, new, outcome):
    for sheet in (stored, new):
        report = imported(store, f"Us,Them|{sheet}".replace("|", "\n"), "tarneeb-standard")
    assert (report.imported, report.duplicates, len(report.rejected)) == outcome
    assert rows(store, "SELECT deals FROM matches ORDER BY match_id")[0] == (stored.count("|") + 1,)


def test_nothing_is_added_while_a_correction_is_undecided(store):
    add(store, *range(100, 108))
    grown = [*range(100, 107), 30, 31, 32]
    assert add(store, *grown, players=PLAYERS, similar="keep") == (0, 7, [9, 10, 11])
    assert rows(store, "SELECT count(*), count(seating_id) FROM deal_rows") == [(8, 0)]
    assert add(store, *grown, similar="replace") == (3, 7, [])
    add(store, 40, 41, 42)
    assert add(store, 40, 41, *range(50, 64)) == (16, 0, [])


def test_the_same_file_holds_the_same_matches_however_it_is_read(store):
    sheet = "Nr;Wij;Roem;Zij;Roem\n1;P;100;0;\n2;P;120;0;\n3;P;150;0;\n4;100;;;\n1;P;140;0;"
    imported(store, sheet, "amsterdam")
    assert len(imported(store, sheet, "amsterdam", pit_in_roem=False, dry_run=True).rejected) == 4
    assert imported(store, sheet, "amsterdam", pit_in_roem=False, similar="replace").imported == 4
    assert rows(store, "SELECT deals, score_a FROM matches ORDER BY match_id") == [(4, 1256), (1, 402)]


def test_stored_deals_can_get_players_and_other_rules(store):
    add(store, 100, 90)
    assert add(store, 100, 90, players=PLAYERS) == (0, 2, [])
    with store.write() as connection:
        connection.execute("INSERT INTO aliases VALUES ('Annie', 'Anna')")
    assert add(store, 100, 90, players=["chloe", "Bram", "Annie", "Daan"], rules="rotterdam") == (0, 2, [])
    assert rows(store, "SELECT rules, team_a, deals FROM matches") == [("amsterdam", "Anna & Chloë", 2)]
    assert add(store, 100, 90, rules="rotterdam", similar="replace") == (0, 2, [])
    assert rows(store, "SELECT rules, team_a, deals FROM matches") == [("rotterdam", "Anna & Chloë", 2)]


def test_a_ragged_sheet_that_grows(store):
    lines = reference_file("sheets/paper-ragged.csv").read_text().splitlines()
    rules = "tarneeb-standard target=61"
    assert not imported(store, "\n".join(lines[:5]), rules).rejected
    assert not imported(store, "\n".join(lines), rules, similar="replace").rejected
    assert rows(store, "SELECT deals, score_a, score_b, finished FROM matches") == [(16, 62, -19, True)]


@pytest.mark.parametrize("order", [1, -1])
def test_a_grown_ragged_sheet_whose_totals_pair_off_differently(store, order):
    for sheet in ("10,|19,", "10,-7|19,2|28,12|39,-4|49,|58,|66,")[::order]:
        assert not imported(
            store, f"Us,Them|{sheet}".replace("|", "\n"), "tarneeb-standard target=61"
        ).rejected
    assert rows(store, "SELECT deals, score_a, score_b FROM matches") == [(9, 66, -4)]


def test_loose_deals(store):
    loose = [without(deal, "match", "deal") for deal in SAMPLES["tarneeb"][:4]]
    assert imported(store, loose[:3]).imported == 3
    assert imported(store, loose[2:]).imported == 1
    assert asked(imported(store, [without(loose[0], "calls")])) == ["similar"]
    results = [
        {"rules": "tarneeb", "maker_team": "a", "bid": 7, "tricks": [tricks, None]}
        for tricks in (7, 8, 9, 10)
    ]
    assert imported(store, results[:3]).imported == 3
    assert imported(store, results[2:]).imported == 2  # one equal result is chance


def test_a_name_can_serve_for_several_matches(store):
    lines = [deal | {"match": "friday"} for deal in SAMPLES["klaverjassen"][:48]]
    assert [match.deals for match in imported(store, lines[:40]).matches] == [16, 16, 8]
    assert imported(store, lines[40:]).imported == 8
    assert rows(store, "SELECT deals, finished FROM matches") == [(16, True)] * 3


def _bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "")
        archive.getinfo("xl/sharedStrings.xml").file_size = 3 * 2**30
    return file.getvalue()


def _far_corner(row, column):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write(0, 0, "Wij")
        sheet.write(row, column, 1)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: bytes(LARGEST_FILE + 1), "200 MB"),
        (_bomb, "1 GB"),
        (lambda: _far_corner(2**20 - 1, 2**14 - 1), "200 columns"),
        (lambda: _far_corner(1, 200), "200 columns"),
        (lambda: ";".join(["Wij"] * 201), "200 columns"),
        (lambda: "Wij;Zij\n" + "1" * (MEGABYTE + 1), "1 MB"),
        (lambda: '{"match":"' + "x" * MEGABYTE + '"}', "1 MB"),
        (lambda: "[" * 100_000, "32 levels"),
    ],
)
def test_input_past_a_limit_is_refused_by_name(store, make, limit):
    assert limit in str(imported(store, make(), "amsterdam").error)


def test_an_upload_may_have_a_lower_limit_for_unpacking(store):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2 * MEGABYTE))
    assert "1 MB" in str(import_file(store, Upload("book.xlsx", file.getvalue(), MEGABYTE)).error)
    spread = Upload("book.xlsx", _far_corner(2**20 - 1, 2**14 - 1), MEGABYTE)
    assert "1 MB unpacked" in str(import_file(store, spread).error)


_VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 14)
    | st.integers(-(2**63), 2**63)
    | st.text(max_size=5)
    | st.sampled_from(["AS", "pass", "H", "a", "leiden", "tarneeb"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["target", "x"]), inner),
    max_leaves=4,
)
_SPOILT = st.builds(
    lambda deal, gone, changed: without(deal, *gone) | changed,
    st.sampled_from([DEAL, SAMPLES["tarneeb"][0]]),
    st.sets(st.sampled_from(list(DEAL))),
    st.dictionaries(st.sampled_from(list(READERS)), _VALUES, max_size=2),
)


@pytest.mark.slow
@settings(max_examples=25)
@given(st.lists(_SPOILT, min_size=1, max_size=12))
def test_every_line_is_imported_or_rejected(tmp_path_factory, deals):
    nowhere = Store.at(tmp_path_factory.getbasetemp() / "never-made.duckdb")
    report = import_file(nowhere, upload(deals), Options("amsterdam", dry_run=True))
    assert report.imported + report.duplicates + len(report.rejected) == len(deals)
