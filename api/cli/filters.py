"""The filter options, which `filtered` adds to a command."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from trickbook.cli.options import RulesName, Settings
from trickbook.engine.errors import UsageError
from trickbook.engine.games.registry import GAMES
from trickbook.engine.language import tr
from trickbook.pipelines.selection import Filters


def _text(flag: str, metavar: str, meaning: str) -> object:
    return Annotated[str | None, typer.Option(flag, metavar=metavar, help=meaning)]


_OPTIONS = {
    "game": _text("--game", "GAME", f"One of: {', '.join(GAMES)}."),
    "rules": RulesName,
    "settings": Settings,
    "played_by": _text(
        "--played-by", "WHO", "people, made-up (the demo's people), the bots' name, or against-veteran."
    ),
    "competition": _text(
        "--competition", "NAME", "One competition. The one without a name is called default."
    ),
    "source": _text("--source", "ID", "One import or simulation."),
    "player": _text("--player", "NAME", "The deals of one player."),
    "since": _text("--since", "DATE", "Played on or after this day, as 2026-05-31."),
    "until": _text("--until", "DATE", "Played on or before this day."),
}


def filtered(command: Callable[..., None]) -> Callable[..., None]:
    """Replace a command's parameter `filters` by the options. It still has to call `filters.resolved`."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        chosen = {name: given.pop(name) for name in _OPTIONS}
        if settings := chosen.pop("settings"):
            if not chosen["rules"]:
                raise UsageError(tr("--set changes a preset, so name one with --rules."))
            chosen["rules"] = " ".join([chosen["rules"], *settings])
        command(filters=Filters.parse(chosen), **given)

    signature = inspect.signature(command)
    own = [parameter for name, parameter in signature.parameters.items() if name != "filters"]
    added = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in _OPTIONS.items()
    ]
    with_options.__dict__["__signature__"] = signature.replace(parameters=own + added)
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in own + added}
    return with_options
