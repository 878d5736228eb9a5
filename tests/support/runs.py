"""Simulating and querying in few words."""

import shutil

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run


def run_of(rules, bots="basic", seed=1):
    return Run(Rules.of(rules), Lineup.of(bots), seed)


def copied_over(store, database):
    """Replace the store's file in one step, since the shared server may still be reading the last test's."""
    store.path.parent.mkdir(exist_ok=True)
    shutil.copyfile(database, store.path.with_suffix(".next")).replace(store.path)
    return store


def rows(store, query, *values):
    with store.read() as connection:
        return connection.execute(query, list(values)).fetchall()


def one(store, query, *values):
    [(value,)] = rows(store, query, *values)
    return value


def contents(store):
    """Every deal, without the ids that depend on the order of storing."""
    return rows(
        store,
        "SELECT * EXCLUDE (deal_id, source_id) FROM deal_rows ORDER BY cohort_id, match_no, deal_no, deal_id",
    )
