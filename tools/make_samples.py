"""Writes the made-up sample logs in data/samples: bots of differing boldness, under invented names.

Run it as `python tools/make_samples.py`.
"""

import json
import random
import tempfile
from datetime import date, timedelta
from pathlib import Path

import pyarrow as pa

from trickbook.data import FOLDER
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.records import UNKNOWN
from trickbook.engine.rules import Rules
from trickbook.engine.simulation import Run, play_matches
from trickbook.pipelines.batch import Batch, Cohort
from trickbook.pipelines.export import export_deals
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.deals import add_deals
from trickbook.pipelines.store.sources import add_source

DEALS = 300
SEED = 2026
FIRST_EVENING = date(2026, 1, 9)
BOLDNESS = (-4, -2, -1, 0, 0, 1, 3, 5)
CLUBS = {
    "made-up-klaverjassen": ("amsterdam", ["Anna", "Bram", "Chloë", "Daan", "Eva", "Floor", "Gijs", "Hidde"]),
    "made-up-tarneeb": (
        "tarneeb-standard",
        ["Rami", "Lina", "Omar", "Huda", "Samir", "Dalia", "Karim", "Nour"],
    ),
}
# An import works these out from the cards.
DERIVED = ("detail", "maker_team", "forced", "tricks", "points", "roem_total", "made", "pit", "origin")


def matches(rules: Rules, names: list[str]) -> list[Batch]:
    """Each evening has two tables, with partners drawn anew."""
    dice, boldness = random.Random(SEED), dict(zip(names, BOLDNESS, strict=True))
    batches: list[Batch] = []
    while sum(len(batch.deals) for batch in batches) < DEALS:
        drawn = dice.sample(names, len(names))
        evening = FIRST_EVENING + timedelta(weeks=len(batches))
        for players in (drawn[:4], drawn[4:]):
            number = len(batches) + 1
            teams = (round(sum(boldness[name] for name in players[team::2]) / 2) for team in (0, 1))
            bots = Lineup.of(",".join(f"basic:boldness={each}" for each in teams))
            deals = play_matches(Run(rules, bots, SEED), range(number, number + 1), DEALS)
            deals["match_no"] = UNKNOWN
            labels = {"match_id": number, "match_name": f"Made-up match {number}", "played_on": evening}
            labels |= {f"player_{seat}": name for seat, name in enumerate(players)}
            batches.append(Batch(Cohort(rules), deals, pa.Table.from_pylist([labels] * len(deals))))
    return batches


def write_sample(name: str, rules: Rules, names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        store, whole = Store.at(Path(scratch, "samples.duckdb")), Path(scratch, "whole.jsonl")
        with store.write() as connection:
            source_id = add_source(connection, "import", name)
            for batch in matches(rules, names):
                add_deals(connection, source_id, batch)
        export_deals(store, whole)
        deals = [json.loads(line) for line in whole.read_text("utf-8").splitlines()]
    short = ({key: value for key, value in deal.items() if key not in DERIVED} for deal in deals)
    lines = (json.dumps(deal, ensure_ascii=False, separators=(",", ":")) + "\n" for deal in short)
    (FOLDER / "samples" / f"{name}.jsonl").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    for sample, (preset, members) in CLUBS.items():
        write_sample(sample, Rules.of(preset), members)
