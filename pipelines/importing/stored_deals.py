"""The stored deals that a file's deals might repeat."""

import pandas as pd

from trickbook.pipelines.importing.candidates import DealSet
from trickbook.pipelines.importing.fingerprints import FINGERPRINTS
from trickbook.pipelines.importing.labels import Labels
from trickbook.pipelines.importing.match_groups import LOOSE
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.deals import stored_cohorts

_UNSEEDED = "cohort_id IN (SELECT cohort_id FROM cohorts WHERE seed IS NULL)"


def unseeded_deals(connection: Connection) -> DealSet:
    """In order of match and deal."""
    connection.execute(
        f"""CREATE OR REPLACE TEMP TABLE stored_labels AS
            SELECT *, row_number() OVER () - 1 AS labels
            FROM (SELECT DISTINCT match_name, played_on, seating_id FROM deal_rows WHERE {_UNSEEDED})"""
    )
    labels = connection.execute(
        f"""SELECT {", ".join(Labels._fields)} FROM stored_labels LEFT JOIN seatings USING (seating_id)
            ORDER BY labels"""
    ).fetchall()
    deals = connection.execute(
        f"""SELECT deal_id, source_id, cohort_id AS cohort, labels, coalesce(match_id, {LOOSE}) AS match,
                coalesce(deal_no, 0) AS deal_no, uncertain, coalesce(ends_match, false) AS ends_match,
                coalesce(score_a, 0) AS score_a, coalesce(score_b, 0) AS score_b, {FINGERPRINTS}
            FROM deal_rows JOIN stored_labels AS known
                ON (deal_rows.match_name, deal_rows.played_on, deal_rows.seating_id)
                IS NOT DISTINCT FROM (known.match_name, known.played_on, known.seating_id)
            WHERE {_UNSEEDED} ORDER BY match_id, CASE WHEN match_id IS NOT NULL THEN deal_no END, deal_id"""
    ).df()
    aliases = dict(connection.execute("SELECT spelling, name FROM aliases").fetchall())
    return DealSet(deals, [Labels(*row) for row in labels], stored_cohorts(connection), aliases)


def matches_of(connection: Connection, source_id: int | None) -> dict[int, bool]:
    """The matches that a source brought in or holds a deal of, oldest first. True marks one that people left unfinished."""
    query = """SELECT match_id, bool_and(bots IS NULL) AND max(ends_match) = 0 FROM deal_rows JOIN cohorts USING (cohort_id)
        WHERE match_id IN (
            SELECT match_id FROM deal_rows
            WHERE source_id = $1 OR deal_id IN (SELECT deal_id FROM holdings WHERE source_id = $1)
        ) GROUP BY match_id ORDER BY match_id"""
    return {} if source_id is None else dict(connection.execute(query, [source_id]).fetchall())


def seeded_twins(connection: Connection, cohort_id: int, deals: pd.DataFrame) -> pd.DataFrame:
    """The stored deals of a run that have these match and deal numbers, indexed as `deals` is."""
    connection.register("wanted", deals[["match_no", "deal_no"]].reset_index(names="position"))
    twins = connection.execute(
        f"SELECT position, deal_id, {FINGERPRINTS} FROM deal_rows JOIN wanted USING (match_no, deal_no) WHERE cohort_id = ?",
        [cohort_id],
    ).df()
    connection.unregister("wanted")
    return twins.set_index("position")
