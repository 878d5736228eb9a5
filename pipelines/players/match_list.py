"""Stored matches, a page at a time, and the score sheet of one."""

from datetime import date
from typing import NamedTuple

import pandas as pd

from trickbook.engine.errors import UsageError
from trickbook.engine.language import tr, whole_number
from trickbook.pipelines.players.sides import chosen_results
from trickbook.pipelines.selection import MADE_UP, PEOPLE, Filters
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.store.database import Connection, Store

PAGE = 20


class MatchSummary(NamedTuple):
    match_id: int
    source_id: int
    rules: str
    played_by: str  # as the filter has it
    seed: int | None
    name: str | None
    played_on: date | None
    team_a: str | None
    team_b: str | None
    deals: int
    score_a: int | None  # of a match without deals, only the winner may be known
    score_b: int | None
    winner: str | None  # "a", "b" or "draw", once it is finished
    competition: str | None


def count_matches(group: Group) -> int:
    rows, values = _match_rows(group)
    with group.store.read() as connection:
        return int(connection.execute(f"SELECT count(*) FROM ({rows})", values).fetchall()[0][0])


def list_matches(group: Group, page: int = 0, size: int = PAGE) -> list[MatchSummary]:
    """People's matches with the latest first, and then the simulated ones in order."""
    rows, values = _match_rows(group)
    people = ", ".join(
        str(share.cohort_id) for share in group.shares if share.played_by == PEOPLE or group.is_practice
    )
    latest = f"CASE WHEN cohort_id IN ({people}) THEN match_id END DESC NULLS LAST," if people else ""
    query = f"SELECT match_id FROM ({rows}) ORDER BY played_on DESC NULLS LAST, {latest} match_id LIMIT ? OFFSET ?"
    with group.store.read() as connection:
        ids = [match_id for (match_id,) in connection.execute(query, [*values, size, page * size]).fetchall()]
        return _matches(connection, ids)


def find_match(store: Store, match_id: str) -> MatchSummary:
    """By its id as a user or an address gives it."""
    with store.read() as connection:
        number = whole_number(match_id)
        for match in _matches(connection, [] if number is None else [number]):
            return match
    raise UsageError(tr("There is no match {id}. It may have been removed.", id=match_id[:40]))


def match_sheet(group: Group, match_id: str = "") -> Statistic:
    """The deals of one of a group's matches, with the running totals. Without an id, of the first in its list."""
    with group.store.read() as connection:
        for match in [find_match(group.store, match_id)] if match_id else list_matches(group, size=1):
            shares = tuple(
                share
                for share in group.shares
                if (share.rules.name, MADE_UP if share.made_up else share.played_by, share.seed)
                == (match.rules, match.played_by, match.seed)
            )
            if shares and match.deals:
                own = tuple(share for share in shares if share.source_id == match.source_id) or shares
                basis = Basis.of_group(Group(group.store, Filters(), (own[0].rules,), own))
                return Statistic(_sheet(connection, match), basis, match.deals)
    return Statistic(pd.DataFrame(), Basis.of_group(group), 0)


def _sheet(connection: Connection, match: MatchSummary) -> pd.DataFrame:
    query = f"""SELECT rules, match_id, ?::VARCHAR AS team_a, ?::VARCHAR AS team_b, ? AS finished,
            coalesce(deal_no, row_number() OVER so_far) AS deal_no, deal_id, detail, passed, uncertain, maker_team,
            [player_0, player_1, player_2, player_3][maker + 1] AS maker, trump, bid, made, pit, revoke_team, doubled,
            tricks_a, tricks_b, points_a, points_b, roem_a, roem_b, roem_total, score_a, score_b,
            (sum(coalesce(score_a, 0)) OVER so_far)::INTEGER AS total_a,
            (sum(coalesce(score_b, 0)) OVER so_far)::INTEGER AS total_b
        FROM deals WHERE match_id = {match.match_id:d}
        WINDOW so_far AS (ORDER BY deals.deal_no, deal_id) ORDER BY deals.deal_no, deal_id"""
    return connection.execute(query, [match.team_a, match.team_b, match.winner is not None]).df()


def _match_rows(group: Group) -> tuple[str, list[object]]:
    """A row for each match. A simulation has every first deal, which spares grouping millions of rows."""
    chosen, values = group.deal_condition()
    with group.store.read() as connection:
        runs = {source for (source,) in connection.execute("SELECT source_id FROM runs").fetchall()}
    sources = {share.source_id for share in group.shares}
    rows = f"FROM deal_rows WHERE {chosen} AND match_id IS NOT NULL"
    if sources <= runs:
        return f"SELECT match_id, cohort_id, NULL::DATE AS played_on {rows} AND deal_no = 1", values
    simulated = ", ".join(map(str, [0, *runs]))
    results, more = chosen_results(group) if group.results else ("false", [])
    return (
        f"""SELECT match_id, min(cohort_id) AS cohort_id, min(played_on) AS played_on
            {rows} AND (deal_no = 1 OR source_id NOT IN ({simulated})) GROUP BY match_id
            UNION ALL SELECT result_id, cohort_id, played_on FROM results_without_deals WHERE {results}""",
        values + more,
    )


def _matches(connection: Connection, ids: list[int]) -> list[MatchSummary]:
    if not ids:
        return []
    played_by = f"coalesce(bots, if(made_up, '{MADE_UP}', '{PEOPLE}'))"
    query = f"""SELECT {", ".join(MatchSummary._fields)} FROM (SELECT *, {played_by} AS played_by FROM matches)
        WHERE match_id BETWEEN {min(ids)} AND {max(ids)} AND match_id IN ({", ".join(map(str, ids))})"""
    matches = [MatchSummary(*row) for row in connection.execute(query).fetchall()]
    return sorted(matches, key=lambda match: ids.index(match.match_id))
