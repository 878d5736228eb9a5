"""The stored results that a corrected sheet no longer has."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from trickbook.pipelines.importing.report import Rejection
from trickbook.pipelines.readers.cells import plain
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.results import StoredResult

_TOO_MANY_FOR_CHANCE = 3  # results that two sheets share


class CoveredEvening(NamedTuple):
    results: int  # in the file
    stored: list[StoredResult]


def find_lacking(
    connection: Connection,
    evenings: Sequence[CoveredEvening],
    paired: Mapping[int, bool],
    emptied: Sequence[StoredResult],
) -> tuple[list[StoredResult], list[StoredResult]]:
    """Those that only earlier versions of the sheet brought, and those that another sheet or a correction has too.

    `paired` has the id of each stored result that the file has too, and whether the figures are equal.
    `emptied` are the stored results of the evenings on which the file has only absences.
    """
    covered = chain(emptied, *(evening.stored for evening in evenings))
    lacking = {each.result_id: each for each in covered if each.result_id not in paired}
    if not lacking:
        return [], []
    query = "SELECT result_id, list(source_id) FROM result_rows GROUP BY result_id"
    holders = dict(connection.execute(query).fetchall())
    versions = _earlier_versions(evenings, paired, holders)
    own = {key: each for key, each in lacking.items() if versions.issuperset(holders[key])}
    others = (each for key, each in lacking.items() if key not in own and versions.intersection(holders[key]))
    return list(own.values()), [each for each in others if not each.removed]


def _earlier_versions(
    evenings: Sequence[CoveredEvening], paired: Mapping[int, bool], holders: Mapping[int, Collection[int]]
) -> set[int]:
    """The imports that are mostly the same as the file, on the evenings that both cover."""
    tallies: dict[int, list[bool | None]] = defaultdict(list)
    in_file: Counter[int] = Counter()
    for results, stored in evenings:
        held = [
            (source, each.result_id)
            for each in stored
            if not each.removed
            for source in holders[each.result_id]
        ]
        for source, result_id in held:
            tallies[source].append(paired.get(result_id))
        in_file.update({source: results for source, _ in held})
    return {source for source, tally in tallies.items() if _is_version(tally, in_file[source])}


def _is_version(tally: list[bool | None], in_file: int) -> bool:
    shared = len(tally) - tally.count(None)
    is_most_of_it = 2 * shared + any(tally) > len(tally)
    return is_most_of_it and (2 * shared >= in_file or shared >= _TOO_MANY_FOR_CHANCE)


def may_be_unread(result: StoredResult, rejected: Sequence[Rejection]) -> bool:
    """A result is not gone from the sheet if it may stand in a bad row."""
    names = [plain(name) for name in result.record.seating if name]
    rows = (plain(" ".join(each.cells)) for each in rejected)
    return any(not (row and names) or any(name in row for name in names) for row in rows)
