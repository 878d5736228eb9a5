"""Experiments on a page: how large they may be, and their slow checks, which run while the visitor reads."""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from trickbook.dashboard.runtime import background, session
from trickbook.dashboard.runtime.cache import HEAVY_RESULTS
from trickbook.dashboard.runtime.heavy_work import remembered
from trickbook.dashboard.runtime.limits import Limits
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.runtime.work_queue import report
from trickbook.engine.errors import UsageError
from trickbook.engine.language import number, tr
from trickbook.pipelines.cache import CacheKey
from trickbook.pipelines.experiments.claims import CLAIMS, Claim, size_asked
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.verdict import Verdict, checked_verdict, plain_verdict
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.simulation.workers import Workers

_ABANDONED = 6  # seconds after which checks that no page asks for are dropped


class Asked(NamedTuple):
    experiment: Experiment
    claim: Claim | None


def most_situations(judge: str, limits: Limits) -> int:
    return limits.solved_situations if judge == "solver" else limits.situations


def check_size(options: Mapping[str, str], limits: Limits) -> None:
    """A ready experiment may always have its own size."""
    judge, situations = size_asked(options)
    is_ready = options.get("name") in CLAIMS and situations == size_asked({"name": options["name"]})[1]
    if not (is_ready and judge == "play") and situations > (most := most_situations(judge, limits)):
        raise UsageError(
            tr(
                "This page tries up to {count} situations. For more, run the command `trickbook experiment` on your own computer.",
                count=number(most),
            )
        )


def run(asked: Asked, shown: Progress = silent) -> Verdict:
    """Without its checks."""
    return plain_verdict.kept(*asked) or remembered(tr("Trying the choices"), _unchecked, asked, shown=shown)


def checked(asked: Asked) -> Verdict | None:
    """With its checks, if they are done."""
    kept = HEAVY_RESULTS.get(CacheKey(_checked, (asked,)))
    return kept.result if kept else checked_verdict.kept(*asked)


def start_checks(experiments: Sequence[Asked]) -> background.Task:
    """One by one, for as long as this tab stays at its address and calls `want_checks`."""
    tab, wanted = this_tab(), tuple(experiments)
    page, address = tab.page, dict(tab.address)

    def check() -> None:
        for asked in wanted:
            remembered(tr("Trying other tables and open cards"), _checked, asked)

    def is_wanted() -> bool:
        is_open: bool = time.monotonic() - tab.memory["checks-wanted"] < _ABANDONED
        return is_open and (tab.page, tab.address) == (page, address)

    want_checks()
    return background.start((id(tab), wanted), session.user(), check, is_wanted)


def want_checks() -> None:
    this_tab().memory["checks-wanted"] = time.monotonic()


def _unchecked(asked: Asked) -> Verdict:
    return plain_verdict(*asked, progress=report)


def _checked(asked: Asked) -> Verdict:
    return checked_verdict(*asked, workers=Workers(1), progress=report)
