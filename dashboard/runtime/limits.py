"""How much a user of the dashboard may ask of the server."""

import sys
import threading
from dataclasses import dataclass

from trickbook.pipelines.notebooks import user_sql

_NO_LIMIT = sys.maxsize


@dataclass(frozen=True)
class Limits:
    """The defaults are the owner's."""

    public: bool = False  # the site's database is read-only, and each visitor has one of their own
    stored_deals: int = _NO_LIMIT
    upload_megabytes: int = 200
    unpacked_megabytes: int = 1024
    files_at_once: int = _NO_LIMIT
    pasted_characters: int | None = None
    simulated_deals: int = 500_000  # a trial waits in memory, so longer runs are for the command line
    deals_for_a_guide: int = _NO_LIMIT  # that one chart may have played again
    situations: int = 1_000_000  # of an experiment
    solved_situations: int = 10_000
    slow_bots: bool = True
    threads: int | None = None  # None for all cores
    reviewed_deals: int = _NO_LIMIT  # at one press
    reviews_at_once: int = _NO_LIMIT  # among all visitors
    queries_at_once: int = 64
    sql: user_sql.Limits = user_sql.ON_A_PAGE


PUBLIC = Limits(
    public=True,
    stored_deals=200_000,
    upload_megabytes=20,
    unpacked_megabytes=100,
    files_at_once=10,
    pasted_characters=500_000,
    simulated_deals=20_000,
    deals_for_a_guide=200_000,
    situations=10_000,
    solved_situations=100,
    slow_bots=False,
    threads=1,
    reviewed_deals=100,
    reviews_at_once=2,
    queries_at_once=2,
    sql=user_sql.FOR_VISITORS,
)
ABSENCE = (
    15 * 60
)  # seconds after which a visitor's data goes, since a phone that keeps score sleeps between deals


def limits() -> Limits:
    """`serve --public` passes its flag on to the script."""
    return PUBLIC if "--public" in sys.argv else Limits()


QUERY_TURNS = threading.Semaphore(limits().queries_at_once)  # for users' SQL
