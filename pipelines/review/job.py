"""Reviewing stored deals, in small steps that survive an interruption."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pyarrow as pa

from trickbook.engine.bots.settings import BOTS_VERSION
from trickbook.engine.core.deal import CARDS, Deal
from trickbook.engine.core.records import Array
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, tr
from trickbook.engine.solver import check_solvable
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.review.deal_review import review_deal, usual_result
from trickbook.pipelines.selection import PEOPLE, Filters
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.tally import REVOKED
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.deals import read_deals, stored_cohorts
from trickbook.pipelines.store.queries import column
from trickbook.pipelines.store.sources import check_source

# Calls are judged by the bots' play, so reviews from other bots are done again. Raise the first for a new method.
REVIEW_VERSION = 1000 * 3 + BOTS_VERSION

NO_CARDS = later("the log does not have every card")
NO_DUTY_TO_TRUMP = later("the solver cannot play Tarneeb with must_trump")
NO_NAT_BONUS = later("the solver cannot play an auction with nat_bonus")
DOUBLED = later("the deal was doubled")
NO_ENDPLAY = later("solving Tarneeb needs the package endplay")

_DEALS_IN_A_JOB, _DEALS_IN_A_READ, _SECONDS_IN_A_STEP = 2, 512, 3
_CURRENT = f"SELECT deal_id FROM review_rows WHERE version = {REVIEW_VERSION}"
_REVIEWED = f"deal_id IN ({_CURRENT})"
_WITH_COSTS = f"deal_id IN ({_CURRENT} AND card_costs NOT NULL)"
_WHOLE = f"detail = {CARDS} AND revoke_team IS NULL AND doubled IS NULL"


@dataclass
class ReviewProgress:
    """How far the review of some deals has come."""

    reviewed: int = 0
    waiting: int = 0
    without_costs: int = 0  # among the reviewed
    left_out: Counter[str] = field(default_factory=Counter)  # by reason

    def as_json(self, new: int) -> dict[str, Any]:
        left_out = [{"reason": tr(reason), "deals": count} for reason, count in self.left_out.items()]
        return {"new": new, "reviewed": self.reviewed, "waiting": self.waiting, "left_out": left_out}


def people_by_default(filters: Filters) -> Filters:
    """Bots have played too many deals to review them unasked."""
    named = {*filters.as_text(), *dict(filters.lists)}
    return filters if named & {"source", "played_by"} else replace(filters, played_by=PEOPLE)


def obstacle(rules: Rules) -> str | None:
    """Why no deal under these rules can be solved."""
    try:
        check_solvable(rules)
    except TrickbookError:
        if rules.options.get("nat_bonus"):
            return NO_NAT_BONUS
        return NO_DUTY_TO_TRUMP if rules.options["must_trump"] else NO_ENDPLAY
    return None


def standing(store: Store, filters: Filters) -> ReviewProgress:
    """For resolved filters."""
    condition, values = filters.condition()
    with store.read() as connection:
        if filters.source is not None:
            check_source(connection, filters.source)
        cohorts = stored_cohorts(connection)
        rows = connection.execute(
            f"""SELECT cohort_id, detail = {CARDS}, revoke_team IS NOT NULL, doubled IS NOT NULL, {_REVIEWED},
                    count(*), count(*) FILTER (NOT {_WITH_COSTS})
                FROM deal_rows WHERE {condition} GROUP BY ALL ORDER BY ALL""",
            values,
        ).fetchall()
    found = ReviewProgress()
    for cohort, has_cards, revoked, doubled, reviewed, count, without_costs in rows:
        mark = REVOKED if revoked else DOUBLED if doubled else None
        if reviewed:
            found.reviewed += count
            found.without_costs += without_costs
        elif reason := NO_CARDS if not has_cards else mark or obstacle(cohorts[cohort].rules):
            found.left_out[reason] += count
        else:
            found.waiting += count
    return found


def review(
    store: Store,
    filters: Filters,
    limit: int | None = None,
    workers: Workers = ALL_CORES,
    progress: Progress = silent,
) -> int:
    """Review the waiting deals under resolved filters, the oldest first. Returns how many.

    Without a limit, reviews that lack the cost of each card are done again too.
    """
    now = standing(store, filters)
    total = now.waiting + now.without_costs if limit is None else min(now.waiting, limit)
    finished = _WITH_COSTS if limit is None else _REVIEWED
    done, since = 0, time.monotonic()
    rows: list[dict[str, Any]] = []
    progress(done, total)
    try:
        for reviewed in workers.map(review_rows, _jobs(store, filters, finished, total)):
            rows += reviewed
            done += len(reviewed)
            if time.monotonic() - since > _SECONDS_IN_A_STEP:
                step, rows = rows, []
                _store(store, step)
                since = time.monotonic()
            progress(done, total)
    finally:
        _store(store, rows)
    return done


def review_rows(rules: Rules, deal_ids: Sequence[int], deals: Array) -> list[dict[str, Any]]:
    return [_row(rules, deal) | {"deal_id": deal_id} for deal_id, deal in zip(deal_ids, deals, strict=True)]


def _row(rules: Rules, deal: Deal) -> dict[str, Any]:
    found, seats = review_deal(rules, deal), range(4)
    calls = [[call for call in found.calls if call.seat == seat and call.choices > 1] for seat in seats]
    row = {name: getattr(found, name) for name in ("cards", "contract", "play", "makeable", "open_tricks")}
    return row | {
        "version": REVIEW_VERSION,
        "chance": found.chance,
        "usual": usual_result(rules, deal),
        "card_costs": [play.cost for play in found.plays],
        "lost_in_play": [sum(play.cost for play in found.plays if play.seat == seat) for seat in seats],
        "judged_calls": [len(own) for own in calls],
        "right_calls": [sum(not call.cost for call in own) for own in calls],
        "lost_in_calls": [sum((call.cost for call in own), 0.0) for own in calls],
    }


def _jobs(
    store: Store, filters: Filters, finished: str, left: int
) -> Iterator[tuple[Rules, list[int], Array]]:
    last = 0
    while left:
        with store.read() as connection:
            ids = _waiting(connection, filters, finished, last, min(left, _DEALS_IN_A_READ))
            if not ids:
                return
            batches = list(read_deals(connection, _among(ids)))
        last, left = ids[-1], left - len(ids)
        for batch in batches:
            for start in range(0, len(batch.deals), _DEALS_IN_A_JOB):
                part = slice(start, start + _DEALS_IN_A_JOB)
                yield batch.cohort.rules, batch.deal_ids[part], batch.deals[part]


def _waiting(connection: Connection, filters: Filters, finished: str, after: int, count: int) -> list[int]:
    condition, values = filters.condition()
    solvable = [key for key, cohort in stored_cohorts(connection).items() if not obstacle(cohort.rules)]
    query = f"""SELECT deal_id FROM deal_rows
        WHERE {condition} AND deal_id > ? AND list_contains(?, cohort_id) AND {_WHOLE} AND NOT {finished}
        ORDER BY deal_id LIMIT ?"""
    return column(connection, query, *values, after, solvable, count)


def _among(ids: Sequence[int]) -> str:
    """The range lets DuckDB skip whole blocks of other deals."""
    return f"deal_id BETWEEN {min(ids)} AND {max(ids)} AND deal_id IN ({', '.join(map(str, ids))})"


def _store(store: Store, rows: list[dict[str, Any]]) -> None:
    if not rows:
        return
    chosen = _among([row["deal_id"] for row in rows])
    with store.write() as connection:
        # Meanwhile another review may have done a deal, or an undo may have removed it.
        connection.register("reviewed", pa.Table.from_pylist(rows))
        connection.execute(f"DELETE FROM review_rows WHERE {chosen}")
        connection.execute(
            f"INSERT INTO review_rows BY NAME FROM reviewed WHERE deal_id IN (SELECT deal_id FROM deal_rows WHERE {chosen})"
        )
        connection.unregister("reviewed")
