"""The filter options, which `filtered` adds to a command."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial, wraps
from typing import Annotated, Any

from trickbook.cli.options import Pool, RulesName, Settings, option
from trickbook.engine.errors import UsageError
from trickbook.engine.games.registry import GAMES
from trickbook.engine.language import tr
from trickbook.pipelines.selection import Filters

_WHO = "people, made-up (the demo's people), the bots' name, or against-veteran."
_OPTIONS = {
    "game": Annotated[str | None, option("--game GAME", f"One of: {', '.join(GAMES)}.")],
    "rules": RulesName,
    "settings": Settings,
    "played_by": Annotated[str | None, option("--played-by WHO", _WHO)],
    "competition": Annotated[
        str | None, option("--competition NAME", "One competition. The one without a name is called default.")
    ],
    "source": Annotated[str | None, option("--source ID", "One import or simulation.")],
    "player": Annotated[str | None, option("--player NAME", "The deals of one player.")],
    "since": Annotated[str | None, option("--since DATE", "Played on or after this day, as 2026-05-31.")],
    "until": Annotated[str | None, option("--until DATE", "Played on or before this day.")],
}


def filtered(command: Callable[..., None], options: Mapping[str, object] = _OPTIONS) -> Callable[..., None]:
    """Replace a command's parameter `filters` by the options. It still has to call `filters.resolved`."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        chosen = {name: given.pop(name) for name in options}
        if settings := chosen.pop("settings"):
            if not chosen["rules"]:
                raise UsageError(tr("--set changes a preset, so name one with --rules."))
            chosen["rules"] = " ".join([chosen["rules"], *settings])
        command(filters=Filters.parse(chosen), **given)

    signature = inspect.signature(command)
    own = [parameter for name, parameter in signature.parameters.items() if name != "filters"]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in options.items()
    ]
    with_options.__dict__["__signature__"] = signature.replace(parameters=own + added)
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in own + added}
    return with_options


pooled = partial(filtered, options={"pool": Pool, **_OPTIONS})  # `filtered`, with --pool too
