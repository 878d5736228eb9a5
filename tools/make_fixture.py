"""Keep a small database of the present format, with a copy of its views, for every later version to open.

Run it once when a release changes the format, and never regenerate an old fixture:

python tools/make_fixture.py
"""

import json
import lzma
import sys
import tempfile
from datetime import date
from pathlib import Path

from trickbook.dashboard.guide.spec import GUIDE
from trickbook.data import FOLDER
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run
from trickbook.pipelines.club.corrections import correct
from trickbook.pipelines.club.score_pad import Jotting, start_pad, write_deal
from trickbook.pipelines.documents import Document
from trickbook.pipelines.house_rules import save_house_rules
from trickbook.pipelines.importing import Options, Upload, import_file
from trickbook.pipelines.notebooks.notebook import NOTEBOOK, Query
from trickbook.pipelines.play.debrief import debrief
from trickbook.pipelines.play.matches import load_match, start_match, store_deal
from trickbook.pipelines.play.open_deal import bots_move
from trickbook.pipelines.players.names import merge
from trickbook.pipelines.review.job import review
from trickbook.pipelines.seasons import AVERAGE, Season, save_season
from trickbook.pipelines.selection import MADE_UP, Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.documents import Documents
from trickbook.pipelines.store.results import Outcome, read_results
from trickbook.pipelines.store.schema import migrations
from trickbook.pipelines.store.short_matches import count_as_finished

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
VIEWS = (
    *("deals", "matches", "tricks", "hands", "calls", "results"),
    *("players", "sources", "reviews", "seat_reviews", "plays"),
)
SHEET = "Made-up boom\nNr;Thuis;Roem;Uit;Roem\n1;100;20;62;\n2;N;;162;40\n"
DRIVE = "Naam;9-1-2026;16-1-2026\nAnna;5123;4800\nBram;4377;4100\nCor;4700;4200\n"


def fill(store: Store) -> None:
    for rules in ("leiden counter_pit=true", "kruisjassen", "tarneeb-strict"):
        simulate(store, Run(Rules.of(rules), Lineup.of("basic,random"), 7), 18)
    for sample in sorted((FOLDER / "samples").glob("*.jsonl")):
        for lines in (2, 4):  # a log that has grown, so that two imports hold the same deals
            import_file(
                store, Upload(sample.name, b"".join(sample.read_bytes().splitlines(keepends=True)[:lines]))
            )
    names = ("Anna", "O'Brien", "=1+1", "هدى")
    mapping = {"Thuis": "points_a", "Uit": "points_b"}
    import_file(
        store, Upload("boom.csv", SHEET.encode()), Options("amsterdam", mapping=mapping, players=names)
    )
    import_file(store, Upload("evening.csv", (FOLDER / "blanks" / "by-table.csv").read_bytes()))
    drive = import_file(store, Upload("drive.csv", DRIVE.encode()), Options("rotterdam", competition="Drive"))
    with store.write() as connection:
        count_as_finished(
            connection, [key for (key,) in connection.execute("SELECT match_id FROM matches").fetchall()]
        )
        first, second, *_ = read_results(connection, "source_id = ?", [drive.source_id])
    correct(store, first, None, "Removed")
    correct(store, second, Outcome(4400), "Corrected")
    save_season(store, Season("Winter", best=2, competition="Drive", rank_by=AVERAGE, minimum=1))
    pad = start_pad(store, Rules.of("tarneeb"), ("anna.", *names[1:]), date(2026, 5, 2))
    write_deal(store, pad, 1, Jotting(maker_team=0, maker=0, bid=8, tricks=9))
    match = load_match(store, start_match(store, Rules.of("rotterdam"), "veteran", "Anna"))
    end = match.dealt(1)
    while not end.is_over:
        end = end.after(bots_move("basic", end))
    debrief(store, store_deal(store, match.source_id, 1, end, helped=False))
    merge(store, "anna.", "Anna")
    save_house_rules(store, "our-club", Rules.of("amsterdam target=1500"))
    review(store, Filters(played_by=MADE_UP))
    Documents(store, GUIDE).add(GUIDE.read((FOLDER / "guides" / "tarneeb.toml").read_bytes(), "tarneeb.toml"))
    Documents(store, NOTEBOOK).add(Document("Made-up notes", ("A note", Query("SELECT count(*) FROM deals"))))


def views_of(store: Store) -> dict[str, list[dict[str, object]]]:
    with store.read() as connection:
        return {view: connection.sql(f"FROM {view}").to_arrow_table().to_pylist() for view in VIEWS}


if __name__ == "__main__":
    name = migrations()[-1].stem
    if (FIXTURES / f"{name}.duckdb.xz").exists():
        sys.exit(f"The format {name} has its fixture already.")
    with tempfile.TemporaryDirectory() as folder:
        fixture = Store.at(Path(folder, "fixture.duckdb"))
        fill(fixture)
        (FIXTURES / f"{name}.json.xz").write_bytes(
            lzma.compress(json.dumps(views_of(fixture), default=str).encode())
        )
        (FIXTURES / f"{name}.duckdb.xz").write_bytes(lzma.compress(fixture.path.read_bytes()))
