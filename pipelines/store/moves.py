"""Moving matches and results to another competition."""

from collections.abc import Iterable

from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.deals import cohort_id, stored_cohorts
from trickbook.pipelines.store.queries import column, register_ids
from trickbook.pipelines.store.sources import recount


def move(
    connection: Connection, ids: Iterable[int], competition: str | None, loose_deals: Iterable[int] = ()
) -> None:
    """`ids` are those of matches and of results, which never share one.

    Earlier versions move too, so that undoing an import brings nothing back in the old competition.
    """
    slots = [*ids, *(-deal_id for deal_id in loose_deals)]
    register_ids(connection, "moving", "slot", slots)
    chosen = {
        "result_rows": "result_id IN (FROM moving)",
        "deal_rows": "coalesce(match_id, -deal_id) IN (FROM moving)",
        "replaced_rows": "slot IN (FROM moving)",
    }
    cohorts, owners = stored_cohorts(connection), set[int]()
    for table, condition in chosen.items():
        for old in column(connection, f"SELECT DISTINCT cohort_id FROM {table} WHERE {condition}"):
            if cohorts[old].bots is None:
                new = cohort_id(connection, cohorts[old]._replace(competition=competition))
                cohorts[new] = cohorts[old]._replace(competition=competition)
                rows = f"cohort_id = {old:d} AND {condition}"
                if table != "replaced_rows":
                    owners.update(column(connection, f"SELECT DISTINCT source_id FROM {table} WHERE {rows}"))
                connection.execute(f"UPDATE {table} SET cohort_id = {new:d} WHERE {rows}")
    connection.execute("UPDATE score_pads SET competition = ? WHERE match_id IN (FROM moving)", [competition])
    recount(connection, sorted(owners))
