"""Playbooks on a page: the user's own as bots, and how large a test may be."""

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.limits import Limits
from trickbook.engine.errors import UsageError
from trickbook.engine.language import number, tr
from trickbook.pipelines.playbooks import naming


def playbook_titles(game: str | None = None) -> dict[str, str]:
    """Of the user's saved playbooks, by the name that stands for each as a bot."""
    saved = naming.saved_playbooks(session.own_store())
    fitting = (each for each in saved if naming.can_name(each) and game in (None, each.game))
    return {each.name: tr("Playbook: {title}", title=each.title[:60]) for each in fitting}


def written_out(bots: str) -> str:
    """For a chart's option `bots`. Only the user's own playbooks are looked up, and never a file."""
    return naming.written_out(session.own_store(), bots)


def check_test(deals: int, limits: Limits) -> None:
    if deals > limits.simulated_deals:
        says = tr(
            "This page tests up to {count} deals. For more, run `trickbook playbook test` on your own computer.",
            count=number(limits.simulated_deals),
        )
        raise UsageError(says)
