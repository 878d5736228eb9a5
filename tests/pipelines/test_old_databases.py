"""A database of every released format opens whole."""

import json
import lzma
from collections import Counter

import pytest

from support.commands import trickbook
from support.importing import imported
from support.outside import ROOT
from support.runs import rows, run_of
from trickbook.dashboard.guide.spec import GUIDE
from trickbook.engine.simulation import play_matches
from trickbook.pipelines.club.score_pad import recent_pads
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.importing.uploads import original_file, remembered_mappings
from trickbook.pipelines.notebooks.notebook import NOTEBOOK
from trickbook.pipelines.store.documents import Documents
from trickbook.pipelines.store.schema import migrations

pytestmark = pytest.mark.database_files

FIXTURES = ROOT / "tests" / "fixtures"
FORMATS = [path.name.removesuffix(".duckdb.xz") for path in sorted(FIXTURES.glob("*.duckdb.xz"))]


def test_the_present_format_has_a_fixture():
    assert migrations()[-1].stem in FORMATS, "run tools/make_fixture.py"


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMATS)
def test_it_opens_whole(name, store):
    store.path.write_bytes(lzma.decompress((FIXTURES / f"{name}.duckdb.xz").read_bytes()))
    for view, expected in json.loads(lzma.decompress((FIXTURES / f"{name}.json.xz").read_bytes())).items():
        columns = ", ".join(f'"{column}"' for column in expected[0])
        found = Counter(json.dumps(row, default=str) for row in rows(store, f"SELECT {columns} FROM {view}"))
        assert found == Counter(json.dumps(list(row.values())) for row in expected), view

    [(sheet,)] = rows(store, "SELECT source_id FROM sources WHERE name = 'boom.csv'")
    assert original_file(store, sheet).startswith(b"Made-up boom") and remembered_mappings(store)
    assert [pad.totals for pad in recent_pads(store)] == [(9, 0)]
    assert find_rules(store, "our-club").options["target"] == 1500
    for kind in (GUIDE, NOTEBOOK):
        [key] = Documents(store, kind).titles()
        assert len(Documents(store, kind).load(key).items) >= 2

    # Its seeds still deal the same cards, and it can still be charted and added to.
    stored = rows(
        store, "SELECT hands_0, hands_1, hands_2, hands_3 FROM deal_rows WHERE source_id = 1 ORDER BY deal_id"
    )
    assert play_matches(run_of("leiden", seed=7), range(1, 3), 18)["hands"].tolist() == list(
        map(list, stored)
    )
    assert trickbook("stats", "contract-results", "--played-by", "basic,random", "--json").json
    assert trickbook("simulate", "--rules", "our-club", "--deals", 5).status == 0


@pytest.mark.slow
def test_a_club_keeps_its_standings_as_the_default_competition(store):
    """The release before competitions made this made-up club's database, and gave these standings."""
    store.path.write_bytes(lzma.decompress((FIXTURES / "club-0009" / "database.xz").read_bytes()))
    drive = "Naam;14-11-2025;20-12-2025\nAnna;3000;3100\nBram;6000;6100\n"
    assert imported(store, drive, "amsterdam", competition="Drive").imported == 4
    for arguments, expected in json.loads(
        (FIXTURES / "club-0009" / "standings.json").read_text("utf-8")
    ).items():
        assert trickbook("standings", "--json", *arguments.split()).json == expected, arguments
