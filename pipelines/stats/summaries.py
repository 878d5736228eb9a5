"""Precomputing the charts' sums for sources too large to be read while a page waits.

Whoever adds or removes deals calls `keep_summaries` afterwards. A missing summary only makes a chart slower.
"""

import json
from contextlib import suppress
from dataclasses import replace
from itertools import product

from trickbook.engine.errors import TrickbookError
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats import tally as tallies
from trickbook.pipelines.stats.dimensions import SHORTFALL
from trickbook.pipelines.stats.groups import Share, find_shares
from trickbook.pipelines.stats.measures import (
    EVERY_DEAL,
    ROEM_IN_TRICK,
    ROEM_KINDS,
    TRICKS_AFTER_A_BID,
    VARIANT_MEASURES,
)
from trickbook.pipelines.stats.tally import Tally, query_rows, summary_key, tally_of
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.queries import column

ROEM_BY_TYPE = tally_of("", " ".join(ROEM_KINDS), own_contracts=False)
MATCH_LENGTH = tally_of("", "match_length", own_contracts=False)
SUMMARY_TALLIES = (*(Tally((), (each,), own_contracts=False) for each in VARIANT_MEASURES), MATCH_LENGTH)
_OUTCOMES = [
    tally_of(by, "made net_score")
    for by in ("trump_length honours", "side_aces trump_length honours", "side_aces honours")
]
# A test holds this list to the tallies of the catalogue's charts.
STORED_TALLIES = (
    *_OUTCOMES,
    *(replace(each, measures=(*each.measures, TRICKS_AFTER_A_BID)) for each in _OUTCOMES),
    *map(tally_of, ("result", "bid", "bid tricks", "margin", "trump", "trump_length longest_defence")),
    *(tally_of(by, "made") for by in ("bid", "trump", "trump_length", "partner_trumps", "longest_defence")),
    *(tally_of(by, "failed") for by in ("strength", "seat", "strength seat", "forced")),
    tally_of("lead leader", "made"),
    tally_of("trump_length honours", "net_score made"),
    tally_of("strength bid", "net_score"),
    tally_of("seat", "failed spare_tricks"),
    Tally((SHORTFALL,), (EVERY_DEAL,), among="failed"),
    *(
        tally_of("", both)
        for both in ("maker_roem defender_roem", "saved_by_roem sunk_by_roem", "pit counter_pit")
    ),
    tally_of("roem", own_contracts=False),
    Tally((), ROEM_IN_TRICK, own_contracts=False),
    ROEM_BY_TYPE,
    *SUMMARY_TALLIES,
)


def keep_summaries(store: Store) -> None:
    """Add the summaries that are missing: after new deals, an undo, an interruption or an upgrade."""
    with suppress(TrickbookError):  # such as a full disk; the deals themselves are stored by now
        for share, wanted in missing_summaries(store).items():
            _keep(store, share, wanted)


def missing_summaries(store: Store) -> dict[Share, list[Tally]]:
    """For each large share. A simulation that is under way gets none until it ends."""
    large = """SELECT DISTINCT source_id FROM shares
               WHERE deals >= ? AND source_id NOT IN (SELECT source_id FROM runs WHERE played < wanted)"""
    with store.read() as connection:
        kept = set(connection.execute("SELECT source_id, cohort_id, query FROM summaries").fetchall())
        sources = column(connection, large, tallies.LARGE_SHARE)
        shares = [share for source in sources for share in find_shares(store, Filters(source=source))]
    missing: dict[Share, list[Tally]] = {}
    for share, tally in product(shares, STORED_TALLIES):
        is_wanted = share.whole and share.deals >= tallies.LARGE_SHARE and tally.applies(share.rules)
        if is_wanted and (share.source_id, share.cohort_id, summary_key(share, tally)) not in kept:
            missing.setdefault(share, []).append(tally)
    return missing


def _keep(store: Store, share: Share, wanted: list[Tally]) -> None:
    with store.read() as connection:
        answers = {
            summary_key(share, tally): json.dumps(query_rows(connection, Filters(), [share], tally))
            for tally in wanted
        }
    with store.write() as connection:
        # Nothing is added if the share has changed meanwhile, or if another process was quicker.
        connection.execute(
            """INSERT INTO summaries FROM (
                   SELECT source_id, cohort_id, unnest($1) AS query, unnest($2) FROM shares
                   WHERE source_id = $3 AND cohort_id = $4 AND deals = $5
               ) ANTI JOIN summaries USING (source_id, cohort_id, query)""",
            [list(answers), list(answers.values()), share.source_id, share.cohort_id, share.deals],
        )
