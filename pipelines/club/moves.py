"""Moving what a user has chosen to another competition."""

from dataclasses import replace
from typing import NamedTuple

from trickbook.engine.errors import UsageError
from trickbook.engine.language import tr, trn
from trickbook.pipelines.competitions import competition_named, competition_title, competitions
from trickbook.pipelines.selection import PEOPLE, Filters
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.moves import move
from trickbook.pipelines.store.queries import column


class Moved(NamedTuple):
    competition: str | None
    results: int  # and matches
    ids: list[int]  # of those, and of results that were removed
    loose_deals: list[int]

    def __str__(self) -> str:
        name = competition_title(self.competition)
        if not self.results:
            deals = len(self.loose_deals)
            return trn("Moved {count} deal to {name}.", "Moved {count} deals to {name}.", deals, name=name)
        return trn(
            "Moved {count} result to {name}.", "Moved {count} results to {name}.", self.results, name=name
        )


def move_to(store: Store, name: str | None, filters: Filters, evening: str = "") -> Moved:
    """The results and whole matches of people that pass the filters. `evening` is the date or the name of one."""
    if filters == Filters() and not evening:
        raise UsageError(tr("Say what is to move: a competition, a source or dates."))
    with store.write() as connection:
        target = competition_named(store, name)
        chosen = replace(filters, played_by=filters.played_by or PEOPLE).resolved(store)
        ids, loose = _chosen(connection, chosen, evening, target)
        if not (ids or loose):
            raise UsageError(
                tr("Nothing outside {name} passes these filters.", name=competition_title(target))
            )
        return _move(store, ids, loose, target)


def move_back(store: Store, moved: Moved, competition: str | None) -> Moved:
    return _move(store, moved.ids, moved.loose_deals, competition)


def _move(store: Store, ids: list[int], loose: list[int], target: str | None) -> Moved:
    """A competition that is left empty has in effect been renamed, so its seasons and answers go along."""
    with store.write() as connection:
        before = {each.name for each in competitions(store)}
        move(connection, ids, target, loose)
        _check_nothing_doubled(connection, ids)
        for emptied in before - {each.name for each in competitions(store)}:
            rename = "SET competition = ? WHERE competition IS NOT DISTINCT FROM ?"
            connection.execute(f"UPDATE seasons {rename} AND source_id IS NULL", [target, emptied])
            connection.execute(f"UPDATE answers {rename}", [target, emptied])
        removed = set(column(connection, "SELECT result_id FROM latest_versions WHERE removed"))
    return Moved(target, len(set(ids) - removed), ids, loose)


def _chosen(
    connection: Connection, filters: Filters, evening: str, target: str | None
) -> tuple[list[int], list[int]]:
    """The ids of the results and matches, and of the loose deals. A match that is told twice stays together."""
    cohorts, values = filters.cohort_condition()
    cohorts = f"cohort_id IN (SELECT cohort_id FROM cohorts WHERE {cohorts} AND bots IS NULL AND competition IS DISTINCT FROM ?)"
    (deals, of_deals), (results, of_results) = filters.deal_condition(), filters.result_condition()
    rows = connection.execute(
        f"""SELECT DISTINCT coalesce(match_id, -deal_id) FROM deal_rows
            WHERE {cohorts} AND {deals} AND ? IN ('', played_on::VARCHAR)
            UNION SELECT result_id FROM latest_versions
            WHERE {cohorts} AND {results} AND ? IN ('', coalesce(played_on::VARCHAR, evening))""",
        [*values, target, *of_deals, evening, *values, target, *of_results, evening],
    ).fetchall()
    ids = {slot for (slot,) in rows if slot > 0}
    for both in connection.execute("SELECT result_id, match_id FROM retold_matches").fetchall():
        if ids.intersection(both):
            ids.update(both)
    return sorted(ids), [-slot for (slot,) in rows if slot < 0]


def _check_nothing_doubled(connection: Connection, ids: list[int]) -> None:
    """Nobody has two totals for one evening or round, or the same match twice."""
    query = """SELECT player, evening FROM result_lines WHERE evening IS NOT NULL AND detail <> 'adjustment'
        GROUP BY pool, player, evening, detail, round,
            if(detail = 'match' AND round IS NULL, (partner, score, score_against, won), NULL)
        HAVING count(DISTINCT result_id IN (SELECT unnest(?::BIGINT[]))) > 1 ORDER BY evening, player LIMIT 1"""
    for player, evening in connection.execute(query, [ids]).fetchall():
        says = tr(
            "Nothing was moved: {player} has a result for {evening} in that competition already, and would count twice.",
            player=player,
            evening=evening,
        )
        raise UsageError(says)
