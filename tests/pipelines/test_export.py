import csv
import zipfile

import pytest

from support.commands import trickbook
from support.databases import sample
from support.importing import imported
from support.runs import rows
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run
from trickbook.pipelines import export
from trickbook.pipelines.allowance import Allowance, allowing
from trickbook.pipelines.export import FORMATS, export_deals
from trickbook.pipelines.importing import import_file
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store

pytestmark = pytest.mark.xdist_group("export")

NAMES = ["=1+1", "<r>x</r>", "'=O'Brien", "NA"]
SHEETS = {
    "amsterdam": "Wij;Roem;Zij;Roem\n100;20;62;\nN;;162;50\nP;120;0;\nV;;162;20\nTP;;162;\n162;;0;",
    "rotterdam": "Gaat;Wij;Zij\nwij;100;62\nwij;N;162\nzij;0;P",
    "utrecht": "Wij;Zij\n120;62\n0;282\n0;162",
    "tarneeb": "Us,Them\n7,-\n5,2\n-,-\n21,2",
    "tarneeb-standard": "Us,Them\n8,9\n17,0\n23,",
}
RUNS = [
    Run(Rules.of("tarneeb-strict"), Lineup.of("random"), 2**63 - 1),
    Run(Rules.of("leiden trump_source=drawn deals=4"), Lineup.of("basic,random"), 0),
]
EVERYTHING = """SELECT * EXCLUDE (deal_id, source_id, cohort_id, match_id, seating_id), count(match_id) OVER (PARTITION BY match_id)
                FROM deal_rows JOIN cohorts USING (cohort_id) LEFT JOIN seatings USING (seating_id) ORDER BY ALL"""


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    store = Store.at(tmp_path_factory.mktemp("export") / "full.duckdb")
    for rules, sheet in SHEETS.items():
        assert not imported(store, sheet, rules, players=NAMES if rules == "amsterdam" else ()).rejected
    deals = [deal | {"match": "@home", "score": None, "roem": [0, 0]} for deal in sample("klaverjassen")[:20]]
    deals += [deals[0] | {"match": None, "revoke": 2, "plays": deals[0]["plays"][:17]}]
    deals += [{"rules": "kruisjassen", "teams": ["-x-", "De Zwaan"], "points": [101, 45]}]
    assert not imported(store, deals).rejected
    for run in RUNS:
        simulate(store, run, 30)
    return store


@pytest.mark.slow
@pytest.mark.parametrize("ending", FORMATS)
def test_an_export_imports_to_the_same_deals(full, store, tmp_path, monkeypatch, ending):
    monkeypatch.setattr(export, "_DEALS_AT_A_TIME", 40)
    path = tmp_path / f"deals{ending}"
    written = export_deals(full, path).deals
    report = import_file(store, path)
    assert (report.imported, report.rejected) == (written, [])
    assert rows(store, EVERYTHING) == rows(full, EVERYTHING)


@pytest.mark.slow
def test_an_export_is_recognised_where_it_came_from(full, store, tmp_path):
    path = tmp_path / "deals.jsonl"
    written = export_deals(full, path).deals
    outcome = trickbook("import", path, "--db", full.path, "--dry-run", "--json")
    assert (outcome.status, outcome.json["files"][0]["duplicates"]) == (0, written)
    import_file(store, path)
    simulate(store, RUNS[1], 40)
    assert rows(store, "SELECT origin, count(*) FROM deals WHERE seed = 0 GROUP BY ALL") == [
        ("simulated", 40)
    ]


def test_names_do_not_become_formulas(full, tmp_path):
    export_deals(full, tmp_path / "deals.csv", Filters(player="NA"))
    row = next(csv.DictReader((tmp_path / "deals.csv").read_text("utf-8-sig").splitlines()))
    assert row["player_0"] == "'=1+1"
    export_deals(full, tmp_path / "deals.xlsx", Filters(source=1))
    cells = zipfile.ZipFile(tmp_path / "deals.xlsx").read("xl/worksheets/sheet1.xml")
    assert b">=1+1<" in cells and b"<f>" not in cells


@pytest.mark.parametrize(
    ("name", "filters", "status"),
    [
        ("deals.txt", [], 2),
        ("absent/deals.csv", [], 1),
        ("deals.csv", ["--source", "99"], 1),
        ("deals.csv", ["--player", "Nobody"], 1),
    ],
)
def test_a_failed_export_leaves_no_file(full, tmp_path, name, filters, status):
    assert trickbook("export", "--db", full.path, "--out", tmp_path / name, *filters).status == status
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("ending", FORMATS)
def test_a_download_can_be_stopped_by_the_queue(full, ending):
    def stop(may_pause):
        raise KeyboardInterrupt

    with allowing(Allowance(1, stop)), pytest.raises(KeyboardInterrupt):
        export.exported(full, Filters(), ending)
