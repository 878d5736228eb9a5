"""Correcting or removing one result by hand. Each correction is a source, and is undone as any other."""

from typing import NamedTuple

from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.language import number, tr
from trickbook.pipelines.club.evening_figures import chosen_lines
from trickbook.pipelines.readers.result_sheets.sizes import EVENING, MATCH, ROUND, possible_totals
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.results import (
    ADJUSTMENT,
    CARRIED,
    Outcome,
    StoredResult,
    add_results,
    read_results,
)
from trickbook.pipelines.store.sources import add_source

_LARGEST_SEASON, _MOST_PITS = 10**7, 99


class Scores(NamedTuple):
    results: list[StoredResult]
    dealt: list[int]  # the matches that are stored deal by deal, whose totals follow from their deals


def scores_of(store: Store, club: Group, player: str, evening: str | None) -> Scores:
    """What one row of the standings has on one evening, or with None on those that have neither date nor name."""
    chosen, values = chosen_lines(club)
    query = f"""SELECT DISTINCT result_id FROM result_lines WHERE {chosen} AND evening IS NOT DISTINCT FROM ?
        AND ? IN (player, pair_name(player, partner))"""
    with store.read() as connection:
        ids = {key for (key,) in connection.execute(query, [*values, evening, player]).fetchall()}
        results = _read(connection, ids)
    return Scores(results, sorted(ids - {each.result_id for each in results}))


def possible_scores(result: StoredResult) -> range:
    record = result.record
    if record.detail in (CARRIED, ADJUSTMENT):
        return range(-_LARGEST_SEASON, _LARGEST_SEASON + 1)
    return possible_totals(record.cohort.rules, record.detail == MATCH)


def correct(store: Store, seen: StoredResult, outcome: Outcome | None, name: str) -> int:
    """Give a result another outcome, or remove it with None. Returns the correction's source, which is called `name`.

    Stored totals that include the result change with it, or they would bring the old figure back.
    """
    outcome = outcome and _checked(seen, outcome)
    with store.write() as connection:
        if _read(connection, {seen.result_id}) != [seen]:
            raise TrickbookError(
                tr("This score was changed elsewhere in the meantime. Check it, and try again.")
            )
        source_id, carried = add_source(connection, "correction", name), _carried(connection)
        totals, later = _totals_that_hold(connection, seen, outcome)
        _write(connection, source_id, [_changed(seen, outcome), *totals])
        if later and _carried(connection) != carried:
            _write(connection, source_id, later)
    return source_id


def _checked(seen: StoredResult, outcome: Outcome) -> Outcome:
    old = seen.record.outcome
    for before, score in ((old.score_a, outcome.score_a), (old.score_b, outcome.score_b)):
        if score is None and before is not None:
            raise UsageError(tr("Fill in the score, or remove the result."))
        if score is not None and score not in possible_scores(seen):
            raise UsageError(tr("{total} cannot be such a total.", total=number(score)))
    if not 0 <= (outcome.pits_a or 0) <= _MOST_PITS:
        raise UsageError(tr("{total} cannot be such a total.", total=number(outcome.pits_a or 0)))
    a, b = outcome.score_a, outcome.score_b
    if a is not None and b is not None:
        outcome = outcome._replace(winner="a" if a > b else "b" if b > a else "draw")
    if outcome == old:
        raise UsageError(tr("Nothing has changed yet."))
    return outcome


def _read(connection: Connection, ids: set[int]) -> list[StoredResult]:
    return read_results(connection, "result_id IN (SELECT unnest(?::BIGINT[]))", [sorted(ids)])


def _carried(connection: Connection) -> list[tuple[object, ...]]:
    return connection.execute("SELECT result_id, player, score FROM carried_lines ORDER BY ALL").fetchall()


def _changed(result: StoredResult, outcome: Outcome | None) -> StoredResult:
    return result._replace(
        record=result.record._replace(outcome=outcome or result.record.outcome), removed=not outcome
    )


def _write(connection: Connection, source_id: int, results: list[StoredResult]) -> None:
    add_results(connection, source_id, [each._replace(version=source_id) for each in results])


def _totals_that_hold(
    connection: Connection, seen: StoredResult, outcome: Outcome | None
) -> tuple[list[StoredResult], list[StoredResult]]:
    """As they must become: the same players' totals for its round and its evening, and those carried past it."""
    rows = connection.execute(
        f"""SELECT DISTINCT other.result_id, own.side FROM result_lines AS own JOIN result_lines AS other USING (pool, player)
            WHERE own.result_id = ? AND own.score IS NOT NULL AND CASE other.detail
                WHEN '{CARRIED}' THEN other.evening_key <> own.evening_key
                    AND coalesce(other.played_on > own.played_on, other.result_id > own.result_id)
                WHEN '{EVENING}' THEN other.evening_key = own.evening_key AND own.detail IN ('{MATCH}', '{ROUND}')
                WHEN '{ROUND}' THEN other.evening_key = own.evening_key AND own.detail = '{MATCH}'
                    AND coalesce(other.round = own.round, other.score = own.score)
            END""",
        [seen.result_id],
    ).fetchall()
    old, new = seen.record.outcome, outcome or Outcome()
    by_side = {"a": (new.score_a or 0) - (old.score_a or 0), "b": (new.score_b or 0) - (old.score_b or 0)}
    changes = {key: by_side[side] for key, side in rows if by_side[side]}
    totals: list[StoredResult] = []
    later: list[StoredResult] = []
    for each in _read(connection, set(changes)):
        score = (each.record.outcome.score_a or 0) + changes[each.result_id]
        is_gone = not outcome and (each.record.detail == ROUND or not score)
        changed = _changed(each, None if is_gone else each.record.outcome._replace(score_a=score))
        (later if each.record.detail == CARRIED else totals).append(changed)
    return totals, later
