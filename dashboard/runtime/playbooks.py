"""Playbooks on a page: the user's own as bots, and tests and fits that wait in the queue and keep to the limits."""

from typing import NamedTuple

from trickbook.dashboard.runtime import background, session
from trickbook.dashboard.runtime.cache import HEAVY_RESULTS
from trickbook.dashboard.runtime.heavy_work import remembered
from trickbook.dashboard.runtime.limits import Limits
from trickbook.dashboard.runtime.work_queue import report
from trickbook.engine.bots.settings import DEFAULT_BOTS, Bot
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import number, tr
from trickbook.pipelines.cache import CacheKey
from trickbook.pipelines.playbooks import naming
from trickbook.pipelines.playbooks.fitting import FittedPlaybook, check_fit, fit_playbook, titled
from trickbook.pipelines.playbooks.testing import USUAL_DEALS, PlaybookResult, try_playbook, usual_matches
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.words.playbook import Playbook


class WantedFit(NamedTuple):
    rules: Rules
    card_rules: int
    seed: int = 1


def playbook_titles(game: str | None = None) -> dict[str, str]:
    """Of the user's saved playbooks, by the name that stands for each as a bot."""
    saved = naming.saved_playbooks(session.own_store())
    fitting = (each for each in saved if naming.can_name(each) and game in (None, each.game))
    return {each.name: tr("Playbook: {title}", title=each.title[:60]) for each in fitting}


def written_out(bots: str) -> str:
    """For a chart's option `bots`. Only the user's own playbooks are looked up, and never a file."""
    return naming.written_out(session.own_store(), bots)


def own_bot(name: str) -> Bot:
    return naming.find_bot(session.own_store(), name)


def check_test(deals: int, limits: Limits) -> None:
    if deals > limits.simulated_deals:
        says = tr(
            "This page tests up to {count} deals. For more, run `trickbook playbook test` on your own computer.",
            count=number(limits.simulated_deals),
        )
        raise UsageError(says)


def tested(
    playbook: Playbook,
    rules: Rules,
    against: Bot = DEFAULT_BOTS.a,
    deals: int = USUAL_DEALS,
    seed: int = 1,
    shown: Progress = silent,
) -> PlaybookResult:
    check_test(deals, session.limits())
    recipe = playbook, rules, against, deals, usual_matches(rules, deals), seed
    return try_playbook.kept(*recipe) or remembered(tr("Testing the playbook"), _test, *recipe, shown=shown)


def start_fit(wanted: WantedFit) -> background.Task:
    """It goes on until it is done, its `stop` is set, or its visitor leaves."""
    deals, title = session.limits().fitted_deals, tr("Finding a playbook")
    check_fit(wanted.card_rules, deals)
    return background.start(
        (session.user(), wanted), session.user(), lambda: remembered(title, _fit, wanted, deals)
    )


def running_fit(wanted: WantedFit) -> background.Task | None:
    return background.running((session.user(), wanted))


def fitted(wanted: WantedFit) -> FittedPlaybook | None:
    """If it is done."""
    kept = HEAVY_RESULTS.get(CacheKey(_fit, (wanted, session.limits().fitted_deals)))
    return titled(kept.result) if kept else None


def _test(
    playbook: Playbook, rules: Rules, against: Bot, deals: int, matches: int, seed: int
) -> PlaybookResult:
    return try_playbook(playbook, rules, against, deals, matches, seed, progress=report)


def _fit(wanted: WantedFit, deals: int) -> FittedPlaybook:
    return fit_playbook(*wanted, deals, progress=report)
