"""The deals behind a chart, a page at a time."""

from datetime import date
from typing import NamedTuple

from trickbook.engine.language import later
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.conditions import read_conditions
from trickbook.pipelines.stats.facts import facts
from trickbook.pipelines.stats.groups import Group, find_groups
from trickbook.pipelines.stats.tally import OWN_CONTRACT, values_in
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.queries import column

PAGE_SIZE = 15


class Listing(NamedTuple):
    title: str
    rows: str
    order: str


LISTINGS = {
    "all": Listing(later("All"), "deal_rows WHERE", ""),
    "failed": Listing(later("Failed"), "deal_rows WHERE made = 0 AND", ""),
    "swings": Listing(
        later("Decided in the play"), "deal_rows JOIN review_rows USING (deal_id) WHERE", "abs(play) DESC,"
    ),
}


class ListedDeal(NamedTuple):
    deal_id: int
    played_on: date | None
    team_a: str | None
    team_b: str | None
    maker_team: str | None
    maker_name: str | None
    trump: str | None
    bid: int | None
    passed: bool
    made: bool | None
    score_a: int | None
    score_b: int | None
    detail: str
    makeable: bool | None


def list_deals(
    store: Store, filters: Filters, listing: str, page: int, only: str = ""
) -> tuple[list[ListedDeal], bool]:
    """A page, counted from 0, of the group that the filters pick; and whether another follows."""
    condition, values = filters.deal_condition()
    shown = LISTINGS[listing]
    with store.read() as connection:
        groups = find_groups(store, filters)
        if not groups:
            return [], False
        rows = facts(f"{shown.rows} {groups[0].in_cohorts} AND {condition}")
        narrowed, more = _meeting(groups[0], only)
        query = f"SELECT deal_id FROM {rows} AS facts WHERE {narrowed} ORDER BY {shown.order} deal_id LIMIT ? OFFSET ?"
        found = column(connection, query, *values, *more, PAGE_SIZE + 1, PAGE_SIZE * page)
        ids = found[:PAGE_SIZE]
        listed = connection.execute(
            f"""SELECT deal_id, played_on, coalesce(player_0 || ' & ' || player_2, team_a),
                    coalesce(player_1 || ' & ' || player_3, team_b), maker_team, [player_0, player_1, player_2, player_3][maker + 1],
                    trump, bid, passed, made, score_a, score_b, detail, makeable
                FROM deals LEFT JOIN review_rows USING (deal_id) LEFT JOIN (
                    SELECT deal_id, team_a, team_b FROM deal_rows JOIN seatings USING (seating_id)
                ) USING (deal_id) WHERE deal_id IN ({", ".join(map(str, ids)) or "NULL"})"""
        ).fetchall()
    deals = sorted((ListedDeal(*row) for row in listed), key=lambda deal: ids.index(deal.deal_id))
    return deals, len(found) > PAGE_SIZE


def _meeting(group: Group, only: str) -> tuple[str, list[object]]:
    """SQL on `facts` for the deals that Explore counts under these conditions, with its values."""
    parts, values = ["true"], list[object]()
    for each in read_conditions(only):
        passing = each.passing(values_in(group, each.dimension), group.game)
        parts.append(f"({each.dimension.sql_for(group.game)}) IN ({', '.join('?' * len(passing)) or 'NULL'})")
        values += passing
    if only and group.filters.player:
        parts.append(OWN_CONTRACT)
        values += [group.filters.player] * 2
    return " AND ".join(parts), values
