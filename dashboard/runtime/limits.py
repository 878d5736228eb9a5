"""How much a user of the dashboard may ask of the server."""

import sys
from dataclasses import dataclass

from trickbook.pipelines.notebooks import user_sql

_NO_LIMIT = sys.maxsize


@dataclass(frozen=True)
class Limits:
    """The defaults are the owner's."""

    public: bool = False  # the site's database is read-only, and each visitor has one of their own
    stored_deals: int = _NO_LIMIT
    upload_megabytes: int = 200
    megabytes_in_a_visit: int = _NO_LIMIT  # of all uploads together
    unpacked_megabytes: int = 1024
    files_at_once: int = _NO_LIMIT
    pasted_characters: int | None = None
    simulated_deals: int = 500_000  # a trial waits in memory, so longer runs are for the command line
    deals_in_a_chart: int = _NO_LIMIT  # of a guide, that may be played again
    charts_in_a_guide: int = _NO_LIMIT
    deals_in_a_guide: int = _NO_LIMIT  # the work of all its charts, counted as deals
    situations: int = 1_000_000  # of an experiment
    solved_situations: int = 10_000
    fitted_deals: int = 200_000  # on which a playbook is sought
    slow_bots: bool = True
    threads: int | None = None  # None for all cores
    reviewed_deals: int = _NO_LIMIT  # at one press
    running_jobs: int = 4  # in the queue of heavy work, over all of the user's tabs
    queued_jobs: int = 64  # with those that are running
    sql: user_sql.QueryLimits = user_sql.ON_A_PAGE


PUBLIC = Limits(
    public=True,
    stored_deals=200_000,
    upload_megabytes=20,
    megabytes_in_a_visit=100,
    unpacked_megabytes=100,
    files_at_once=10,
    pasted_characters=500_000,
    simulated_deals=20_000,
    deals_in_a_chart=200_000,
    charts_in_a_guide=60,
    deals_in_a_guide=1_000_000,
    situations=10_000,
    solved_situations=100,
    fitted_deals=50_000,
    slow_bots=False,
    threads=1,
    reviewed_deals=100,
    running_jobs=1,
    queued_jobs=6,
    sql=user_sql.FOR_VISITORS,
)
# Seconds away after which a visitor's data is deleted. It is long, since a phone sleeps between deals.
ABSENCE = 15 * 60
