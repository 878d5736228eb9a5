"""How large an experiment may be on a page."""

from collections.abc import Mapping

from trickbook.dashboard.runtime.limits import Limits
from trickbook.engine.errors import UsageError
from trickbook.engine.language import number, tr
from trickbook.pipelines.experiments.claims import CLAIMS, size_asked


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
