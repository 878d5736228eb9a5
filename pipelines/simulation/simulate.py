"""Simulating deals into the store, in steps that survive an interruption."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.settings import BOTS_VERSION
from trickbook.engine.core.records import Array
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.engine.simulation import Run
from trickbook.pipelines.batch import Batch, Cohort, join_deals
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.simulation.jobs import check_size, play_deals
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.deals import add_deals, cohort_id
from trickbook.pipelines.store.documents import keep_playbooks
from trickbook.pipelines.store.sources import add_source, recount, remove_source

_DEALS_IN_A_STEP = 4 * 122_880  # whole row groups of DuckDB's
_SECONDS_IN_A_STEP = 10
_POSITIONS = "SELECT source_id, played, last_match, last_deal FROM runs"


@dataclass
class Simulation:
    """What a simulation did. The figures after `new_deals` are about the new deals alone."""

    rules: str
    bots: str
    seed: int
    source_id: int | None = None
    deals: int = 0
    new_deals: int = 0
    matches: int = 0
    contracts: int = 0
    made: int = 0
    pits: int = 0
    roem: int = 0
    score_a: int = 0
    score_b: int = 0

    def count(self, deals: Array) -> None:
        self.new_deals += len(deals)
        self.matches += int(np.sum(deals["deal_no"] == 1))
        self.contracts += int(np.sum(deals["passed"] == 0))
        self.made += int(np.sum(deals["made"] == 1))
        self.pits += int(np.sum(deals["pit"] == 1))
        self.roem += int(deals["roem_total"].clip(0).sum())
        self.score_a += int(deals["score"][:, 0].sum())
        self.score_b += int(deals["score"][:, 1].sum())


class RunPosition(NamedTuple):
    """How far a run has come."""

    source_id: int
    played: int
    match: int
    deal: int


def dry_run(run: Run, deals: int, workers: Workers = ALL_CORES, progress: Progress = silent) -> Simulation:
    check_size(deals)
    result = Simulation(run.rules.name, run.bots.name, run.seed, deals=deals)
    for played in play_deals(run, deals, workers):
        result.count(played)
        progress(result.new_deals, deals)
    return result


def simulate(
    store: Store, run: Run, deals: int, workers: Workers = ALL_CORES, progress: Progress = silent
) -> Simulation:
    """Bring the stored run with these rules, bots and seed up to `deals` deals."""
    check_size(deals)
    with store.write() as connection:
        place = _find_run(connection, run, deals, demo=False)
    result = Simulation(run.rules.name, run.bots.name, run.seed, place.source_id)
    while place.played < deals:
        for step in _steps(run, place, deals, workers, progress):
            with store.write() as connection:
                now = _place(connection, place.source_id)
                if now != place:
                    # The same command is running elsewhere, so carry on from where that one has come.
                    place = now
                    break
                place = _store_step(connection, place, run, step)
            result.count(step)
    result.deals = place.played
    return result


def keep(store: Store, run: Run, deals: Array, *, demo: bool = False) -> int:
    """Store the first deals of a run, which were played beforehand. Returns the source's id."""
    with store.write() as connection:
        place = _find_run(connection, run, len(deals), demo)
        # The demo must not add to a run of the user's, where its deals would outlive it.
        is_users = not store.rows("FROM source_rows WHERE source_id = ? AND demo", place.source_id)
        if place.played < len(deals) and not (demo and is_users):
            _store_step(connection, place, run, deals[place.played :])
    return place.source_id


def cut_to_wanted(store: Store, source_id: int) -> bool:
    """Leave of a demo run only the deals that the user asked for, as a run of their own. False if there are none."""
    with store.write() as connection:
        query = "SELECT cohort_id, wanted FROM runs WHERE source_id = ? AND wanted < played"
        if not (found := connection.execute(query, [source_id]).fetchall()):
            return False
        [(cohort, wanted)] = found
        in_order = f"FROM deal_rows WHERE cohort_id = {cohort:d} ORDER BY match_no, deal_no"
        [last] = store.rows(f"SELECT match_no, deal_no {in_order} LIMIT 1 OFFSET {wanted - 1:d}")
        # Move the other deals to a new source and undo that, so that those which an import holds too stay.
        rest = add_source(connection, "simulation", "", demo=True)
        for table in ("deal_rows", "holdings"):
            connection.execute(
                f"""UPDATE {table} SET source_id = ?
                    WHERE source_id = ? AND deal_id IN (SELECT deal_id {in_order} OFFSET {wanted:d})""",
                [rest, source_id],
            )
        remove_source(store, rest)
        _move_to(connection, RunPosition(source_id, wanted, *last))
        connection.execute("UPDATE source_rows SET demo = false WHERE source_id = ?", [source_id])
        recount(connection, [source_id])
    return True


def stored_run(store: Store, run: Run) -> RunPosition | None:
    """How far the database has this run, if it has it at all."""
    query = (
        f"{_POSITIONS} JOIN cohorts USING (cohort_id) WHERE (rules, bots, bots_version, seed) = (?, ?, ?, ?)"
    )
    found = store.rows(query, run.rules.name, run.bots.name, BOTS_VERSION, run.seed)
    return RunPosition(*found[0]) if found else None


def _steps(run: Run, place: RunPosition, deals: int, workers: Workers, progress: Progress) -> Iterator[Array]:
    done, waiting, since = place.played, [], time.monotonic()
    progress(done, deals)
    for played in play_deals(run, deals - done, workers, (place.match, place.deal)):
        waiting.append(played)
        done += len(played)
        progress(done, deals)
        full = sum(map(len, waiting)) >= _DEALS_IN_A_STEP
        if full or done == deals or time.monotonic() - since > _SECONDS_IN_A_STEP:
            yield join_deals(waiting)
            waiting, since = [], time.monotonic()


def _cohort(run: Run) -> Cohort:
    return Cohort(run.rules, run.bots.name, BOTS_VERSION, run.seed)


def _find_run(connection: Connection, run: Run, deals: int, demo: bool) -> RunPosition:
    """Add it if it is new. In a run of the demo, `wanted` is how many of its deals the user has also asked for."""
    keep_playbooks(connection, run.bots.a, run.bots.b)
    key = cohort_id(connection, _cohort(run))
    found = connection.execute(
        "SELECT source_id, demo, wanted, played FROM runs JOIN source_rows USING (source_id) WHERE cohort_id = ?",
        [key],
    ).fetchall()
    if not found:
        name = f"{run.rules.name}, {run.bots.name}, seed {run.seed}"
        source_id = add_source(connection, "simulation", name, demo=demo)
        connection.execute("INSERT INTO runs VALUES (?, ?, ?, 0, 1, 0)", [source_id, key, deals])
        return _place(connection, source_id)
    [(source_id, is_demo, wanted, played)] = found
    if not demo:
        stays_demo = is_demo and deals < played
        earlier = wanted if wanted < played else 0
        wanted = max(deals, earlier if stays_demo else played)
        connection.execute("UPDATE runs SET wanted = ? WHERE source_id = ?", [wanted, source_id])
        connection.execute("UPDATE source_rows SET demo = ? WHERE source_id = ?", [stays_demo, source_id])
    return _place(connection, source_id)


def _place(connection: Connection, source_id: int) -> RunPosition:
    for row in connection.execute(f"{_POSITIONS} WHERE source_id = ?", [source_id]).fetchall():
        return RunPosition(*row)
    raise TrickbookError(tr("The simulation was removed while it ran."))


def _store_step(connection: Connection, place: RunPosition, run: Run, deals: Array) -> RunPosition:
    add_deals(connection, place.source_id, Batch(_cohort(run), deals))
    last = deals[-1]
    place = RunPosition(place.source_id, place.played + len(deals), int(last.match_no), int(last.deal_no))
    _move_to(connection, place)
    return place


def _move_to(connection: Connection, place: RunPosition) -> None:
    connection.execute(
        "UPDATE runs SET played = $2, wanted = greatest(wanted, $2), last_match = $3, last_deal = $4 WHERE source_id = $1",
        list(place),
    )
