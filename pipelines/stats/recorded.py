"""What a group of deals leaves unrecorded, which is what to write down next time."""

from trickbook.pipelines.stats.dimensions import DIMENSIONS
from trickbook.pipelines.stats.facts import facts
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.needs import Need

# Each is NULL in a deal that does not record it.
_RECORDS = {
    Need.CARDS: "trick_winners",
    Need.TEAM: "maker_team",
    Need.MAKER: "maker",
    Need.DEALER: "dealer",
    Need.NAMED_MAKER: DIMENSIONS["player"].sql,
    Need.CALLS: "forced",
    Need.SCORE: "score_a",
    Need.TRUMP: "trump",
    Need.BID: "seen_bid",
    Need.TRICKS: "tricks_a",
    Need.POINTS: "points_a",
    Need.ROEM: "roem_total",
    Need.ROEM_BY_TEAM: "roem_a",
    Need.MATCHES: "match_id",
    Need.DATES: "played_on",
}


def unrecorded(group: Group) -> frozenset[Need]:
    """What at least one of the deals that were played out does not tell."""
    chosen, values = group.deal_condition()
    rows = f"deal_rows WHERE passed = 0 AND revoke_team IS NULL AND {chosen}"
    gaps = ", ".join(f"bool_or(({sql}) IS NULL)" for sql in _RECORDS.values())
    [found] = group.store.rows(f"SELECT {gaps} FROM {facts(rows)} AS facts", *values)
    return frozenset(need for need, is_missing in zip(_RECORDS, found, strict=True) if is_missing)
