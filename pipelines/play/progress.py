"""How a person does against the bots over many deals."""

from trickbook.engine.language import later
from trickbook.pipelines.play.debrief import COMPARABLE, PARTS
from trickbook.pipelines.stats.breakdown import with_intervals
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.store.queries import scalar

_HELPED, WAITING = later("with a hint or a take-back, or played again"), later("not compared yet")
_UNAIDED = "helped IS DISTINCT FROM 1"
_MOST_PLAYERS = 4


def against_the_bots(group: Group) -> Statistic:
    """A row for each name and each of `overall` and the PARTS. The name that has played most comes first."""
    chosen, values = group.deal_condition()
    rows = f"deal_rows JOIN debrief_rows gains USING (deal_id) LEFT JOIN seatings USING (seating_id) WHERE {chosen} AND {_UNAIDED}"
    sums = " UNION ALL ".join(
        f"""SELECT coalesce(team_a, '') AS player, {place} AS place, '{name}' AS measure, count(*) AS deals,
                sum(gains.{name})::DOUBLE AS total, sum(gains.{name} ** 2) AS squares FROM {rows} GROUP BY ALL"""
        for place, name in enumerate(("overall", *PARTS))
    )
    with group.store.read() as connection:
        table = connection.execute(
            f"""SELECT * EXCLUDE (place) FROM ({sums}) ORDER BY deals DESC, player, place
                LIMIT {_MOST_PLAYERS * (1 + len(PARTS))}""",
            values * (1 + len(PARTS)),
        ).df()
        helped = scalar(connection, f"SELECT count(*) FROM deal_rows WHERE {chosen} AND helped = 1", *values)
        left_out = {_HELPED: helped, WAITING: len(waiting_deals(group))}
    deals = int(table["deals"][table["measure"] == "overall"].sum())
    left_out = {reason: count for reason, count in left_out.items() if count}
    return Statistic(with_intervals(table), Basis.of_group(group), deals, left_out)


def waiting_deals(group: Group) -> list[int]:
    """Those that count but have had no debrief, such as imported ones."""
    chosen, values = group.deal_condition()
    query = f"""SELECT deal_id FROM deal_rows ANTI JOIN debrief_rows USING (deal_id)
                WHERE {chosen} AND {_UNAIDED} AND {COMPARABLE} ORDER BY deal_id"""
    return [deal_id for (deal_id,) in group.store.rows(query, *values)]
