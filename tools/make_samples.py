"""Writes the made-up sample logs and example sheets in data/: bots of differing boldness, under invented names.

Run it as `python tools/make_samples.py`.
"""

import csv
import json
import random
import tempfile
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import pyarrow as pa

from trickbook.data import FOLDER
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.cards import SUIT_SYMBOLS, SUITS
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run, play_matches
from trickbook.pipelines.batch import Batch, Cohort
from trickbook.pipelines.export import export_deals
from trickbook.pipelines.simulation.demo import DEMO_SEASON, DEMO_SEASON_RULES
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.deals import add_deals
from trickbook.pipelines.store.sources import add_source

DEALS = 300
SEED = 2026
EVENINGS_PLAYED = 7  # of the season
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
DERIVED = ("detail", "maker_team", "forced", "tricks", "points", "roem_total", "made", "pit")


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
            batches.append(
                Batch(Cohort(rules, made_up=True), deals, pa.Table.from_pylist([labels] * len(deals)))
            )
    return batches


def write_example(game: str, deals: list[dict[str, Any]]) -> None:
    """One match as a player would write it down, for the filled sheet that the Import page offers."""
    rows = []
    for deal in deals:
        players = deal["players"]
        row = {"date": deal["date"], "match": "Made-up example", "deal": deal["deal"]}
        row |= {"team_a": " & ".join(players[::2]), "team_b": " & ".join(players[1::2])}
        row |= {"maker": players[deal["maker"]], "trump": SUIT_SYMBOLS[SUITS.index(deal["trump"])]}
        if game == "tarneeb":
            row |= {"bid": deal["bid"], "tricks": deal["tricks"][deal["maker"] % 2]}
        else:
            for team, letter in enumerate("ab"):
                row |= {f"points_{letter}": deal["points"][team], f"roem_{letter}": deal["roem"][team] or ""}
            row["remarks"] = "nat" if not deal["made"] else "pit" if deal["pit"] else ""
        rows.append(row)
    write_rows(FOLDER / "blanks" / f"{game}.csv", rows)


def write_sample(name: str, rules: Rules, names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        store, whole = Store.at(Path(scratch, "samples.duckdb")), Path(scratch, "whole.jsonl")
        with store.write() as connection:
            source_id = add_source(connection, "import", name)
            for batch in matches(rules, names):
                add_deals(connection, source_id, batch)
        export_deals(store, whole)
        deals = [json.loads(line) for line in whole.read_text("utf-8").splitlines()]
    write_example(rules.game, [deal for deal in deals if deal["match"] == deals[0]["match"]])
    short = ({key: value for key, value in deal.items() if key not in DERIVED} for deal in deals)
    lines = (json.dumps(deal, ensure_ascii=False, separators=(",", ":")) + "\n" for deal in short)
    (FOLDER / "samples" / f"{name}.jsonl").write_text("".join(lines), "utf-8")


def write_season(names: list[str]) -> None:
    """The autumn's results by table, and its first evening as the examples of both sheets of results."""
    dice, rules, tables, players = random.Random(SEED), Rules.of(DEMO_SEASON_RULES), [], []
    boldness = dict(zip(names, BOLDNESS * 2, strict=False))
    for evening in range(EVENINGS_PLAYED):
        day = (DEMO_SEASON.since or FIRST_EVENING) + timedelta(weeks=2 * evening)
        present = dice.sample(names, 12)
        rows: dict[str, dict[str, Any]] = {name: {"date": day, "player": name} for name in sorted(present)}
        pits = dict.fromkeys(present, 0)
        for round_ in (1, 2, 3):
            dice.shuffle(present)
            for table in (1, 2, 3):
                seats, number = present[4 * table - 4 : 4 * table], len(tables) + 1
                teams = (round(sum(boldness[name] for name in seats[team::2]) / 2) for team in (0, 1))
                bots = Lineup.of(",".join(f"basic:boldness={each}" for each in teams))
                deals = play_matches(Run(rules, bots, SEED + 1), range(number, number + 1), DEALS)
                scores = deals["score"].sum(axis=0).tolist()
                tables.append({"date": day, "round": round_, "table": table})
                tables[-1] |= {"pair_a": " & ".join(seats[::2]), "pair_b": " & ".join(seats[1::2])}
                tables[-1] |= {"points_a": scores[0], "points_b": scores[1]}
                for seat, name in enumerate(seats):
                    rows[name][f"round_{round_}"] = scores[seat % 2]
                    pits[name] += int((deals["tricks"][:, seat % 2] == rules.tricks).sum())
        players += [row | {"pits": pits[name]} for name, row in rows.items()]
    write_rows(FOLDER / "samples" / "made-up-season.csv", tables)
    write_rows(FOLDER / "blanks" / "by-table.csv", tables[:9])
    write_rows(FOLDER / "blanks" / "by-player.csv", players[:12])


def write_rows(path: Path, rows: list[dict[str, Any]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    write_season([*CLUBS["made-up-klaverjassen"][1], "Ilse", "Joost", "Kees", "Lies", "Mees", "Nora"])
    for sample, (preset, members) in CLUBS.items():
        write_sample(sample, Rules.of(preset), members)
