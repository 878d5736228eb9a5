"""People's deals as a club's, and as one player's or pair's."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from trickbook.pipelines.cache import by_revision
from trickbook.pipelines.players.names import all_players, merged_name, no_such_player
from trickbook.pipelines.selection import MADE_UP, PEOPLE
from trickbook.pipelines.stats.groups import Group, find_shares
from trickbook.pipelines.stats.measures import Measure
from trickbook.pipelines.store.database import Store


class Seating(NamedTuple):
    """Four people in their seats, under their merged names."""

    seating_id: int
    players: tuple[str | None, ...]
    deals: int  # with each match without deals as one


def people_of(group: Group, player: str | None, **changes: Any) -> Group:
    """The people's deals among a group's, with another player in the filters or with none, and any other changes."""
    filters = replace(group.filters, player=player, **changes)
    if group.is_people and filters == group.filters:
        return group
    filters = replace(filters, played_by=MADE_UP if group.made_up else PEOPLE)
    found = find_shares(group.store, filters, with_results=True)
    shares = tuple(share for share in found if share.rules in group.rules and share.made_up == group.made_up)
    played = {share.rules for share in shares}
    rules = tuple(each for each in group.rules if each in played)
    return Group(group.store, filters, rules or group.rules, shares)


def chosen_results(group: Group) -> tuple[str, list[object]]:
    """A group's matches without deals, as SQL on result_rows."""
    condition, values = group.filters.result_condition()
    return f"detail = 'match' AND {group.in_cohorts} AND {condition}", values


def seatings_of(group: Group) -> list[Seating]:
    chosen, values = group.deal_condition()
    results, more = chosen_results(group)
    query = f"""SELECT seating_id, [player_0, player_1, player_2, player_3], count(*) FROM (
            SELECT seating_id FROM deal_rows WHERE {chosen}
            UNION ALL SELECT seating_id FROM latest_results WHERE {results}
        ) JOIN named_seatings USING (seating_id) GROUP BY ALL ORDER BY seating_id"""
    with group.store.read() as connection:
        rows = connection.execute(query, values + more).fetchall()
    return [Seating(seating, tuple(players), deals) for seating, players, deals in rows if any(players)]


@dataclass(frozen=True)
class Side:
    """A player or a pair. Bots, who sit at no named table, are followed in `bots_seat`."""

    group: Group
    player: str = ""
    partner: str = ""
    tables: tuple[Seating, ...] = ()
    bots_seat: int = 0

    @property
    def name(self) -> str:
        return f"{self.player} & {self.partner}" if self.partner else self.player

    @property
    def store(self) -> Store:
        return self.group.store

    def seat_at(self, table: Seating) -> int:
        return table.players.index(self.player)

    def sql(self, template: str) -> str:
        """Fill in the side's {seat} and {team}, and whether it is {present} and the contract is its {own}.

        Only seatings' numbers go into the SQL, and never a name.
        """
        seatings = defaultdict(list)
        for table in self.tables:
            seatings[self.seat_at(table)].append(str(table.seating_id))
        at = {seat: f"seating_id IN ({', '.join(ids)})" for seat, ids in seatings.items()}
        cases = " ".join(f"WHEN {there} THEN {seat}" for seat, there in at.items())
        seat = f"(CASE {cases} ELSE {self.bots_seat} END)" if at else str(self.bots_seat)
        ours = f"(maker_team = {seat} % 2)"
        return template.format(
            seat=seat,
            team=f"({seat} % 2)",
            present=f"({' OR '.join(['seating_id IS NULL', *at.values()])})",
            own=ours if self.partner else f"coalesce(maker = {seat}, {ours})",
        )

    def measure(self, template: Measure) -> Measure:
        # Where a log does not tell whether the measure is about a deal, that deal lacks it.
        known = f"CASE WHEN ({template.only}) IS NOT NULL THEN {template.sql} END"
        return replace(template, sql=self.sql(known), only=self.sql(f"{{present}} AND {template.only}"))


@by_revision(32)
def find_side(group: Group, partner: str = "") -> Side:
    """The player of the filters, or else the one with most deals. It has no tables if nobody fits."""
    store = group.store
    with store.read():
        partner, player = (
            merged_name(store, name, group.made_up) for name in (partner, group.filters.player or "")
        )
        player = player or _busiest(group, partner)
        mine = people_of(group, player or None)
        tables = tuple(
            table
            for table in seatings_of(mine)
            if player in table.players and partner in ("", table.players[table.players.index(player) ^ 2])
        )
        if partner and not tables and partner not in (known := set(all_players(store, group.made_up))):
            raise no_such_player(partner, known)
    return Side(mine, player, partner, tables)


def _busiest(group: Group, partner: str) -> str:
    deals: defaultdict[str, int] = defaultdict(int)
    for table in seatings_of(people_of(group, None)):
        for seat, player in enumerate(table.players):
            if player and partner in ("", table.players[seat ^ 2]):
                deals[player] += table.deals
    return max(sorted(deals), key=deals.__getitem__, default="")
