"""Experiments on a page: how large they may be, and their slow checks, which run while the visitor reads."""

import logging
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from trickbook.dashboard.runtime.limits import limits
from trickbook.engine.errors import UsageError
from trickbook.engine.language import number, tr
from trickbook.pipelines.experiments.claims import Claim, size_asked
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.verdict import Verdict, reach_verdict
from trickbook.pipelines.progress import Progress
from trickbook.pipelines.simulation.workers import Workers

_ABANDONED = 6  # seconds after which checks that no page asks for are dropped
_running = threading.Semaphore(limits().queries_at_once)
_starting, _checking = threading.Lock(), threading.Lock()


def most_situations(judge: str) -> int:
    return limits().solved_situations if judge == "solver" else limits().situations


def check_size(options: Mapping[str, str]) -> None:
    judge, situations = size_asked(options)
    if situations > most_situations(judge):
        raise UsageError(
            tr(
                "This page tries up to {count} situations. For more, run the command `trickbook experiment` on your own computer.",
                count=number(most_situations(judge)),
            )
        )


def run(experiment: Experiment, claim: Claim | None, progress: Progress) -> Verdict:
    """Without its checks."""
    while not _running.acquire(timeout=0.5):
        progress(0, 1)  # lets a click end the wait
    try:
        return reach_verdict(
            experiment, claim, checked=False, workers=Workers(limits().threads), progress=progress
        )
    finally:
        _running.release()


@dataclass
class Checks:
    verdict: Verdict | None = None  # once they are done
    share_done: float = 0
    wanted_at: float = 0
    is_running: bool = False


class _AbandonedError(Exception):
    pass


@lru_cache(maxsize=32)
def checks_of(experiment: Experiment, claim: Claim | None) -> Checks:
    return Checks()


def keep_checking(experiment: Experiment, claim: Claim | None) -> Checks:
    """Checks take turns on one thread, and go on for as long as a page keeps asking for them."""
    with _starting:
        checks = checks_of(experiment, claim)
        checks.wanted_at = time.monotonic()
        if checks.verdict is None and not checks.is_running:
            checks.is_running = True
            threading.Thread(target=_check, args=(checks, experiment, claim), daemon=True).start()
    return checks


def _check(checks: Checks, experiment: Experiment, claim: Claim | None) -> None:
    def report(done: int, total: int) -> None:
        if time.monotonic() - checks.wanted_at > _ABANDONED:
            raise _AbandonedError
        checks.share_done = max(checks.share_done, done / total)

    try:
        with _checking:
            report(0, 1)
            checks.verdict = reach_verdict(experiment, claim, workers=Workers(1), progress=report)
    except _AbandonedError:
        pass
    except Exception:
        logging.getLogger(__name__).exception("The checks of an experiment failed")
        checks.verdict = reach_verdict(experiment, claim, checked=False)
    finally:
        checks.is_running = False
