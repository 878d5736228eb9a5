"""The application, and the options that several commands share."""

from importlib.metadata import version
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from trickbook.engine.games.rules import Rules, parse_settings
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.store.database import Store

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Database: TypeAlias = Annotated[
    Path | None,
    typer.Option("--db", help="The database. Default: TRICKBOOK_DB, else one in your data folder."),
]
Force: TypeAlias = Annotated[
    bool, typer.Option("--force", help="Replace the file even if it is not as Trickbook wrote it.")
]
AsJson: TypeAlias = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
RulesName: TypeAlias = Annotated[
    str | None, typer.Option("--rules", metavar="NAME", help="A preset, or saved house rules.")
]
Settings: TypeAlias = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Change a rule option. Repeatable.")
]
Deals: TypeAlias = Annotated[int, typer.Option("--deals", help="How many deals to play.")]
Seed: TypeAlias = Annotated[int | None, typer.Option("--seed", help="Decides the cards. Default: random.")]
Bots: TypeAlias = Annotated[
    str, typer.Option("--bots", metavar="A[,B]", help="The bot for everyone, or those of teams a and b.")
]
WorkerCount: TypeAlias = Annotated[
    int | None, typer.Option("--workers", min=1, max=1024, help="Threads to use. Default: all cores.")
]
Scheduler: TypeAlias = Annotated[
    str | None, typer.Option("--scheduler", metavar="URL", help="Run on this Dask cluster.")
]
ChartOptions: TypeAlias = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="An option of the chart. Repeatable."),
]
Pool: TypeAlias = Annotated[
    bool, typer.Option("--pool", help="Count a game's rule sets, and people and bots, together.")
]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"trickbook {version('trickbook')}")
        raise typer.Exit


@app.callback()
def _trickbook(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Statistics for Klaverjassen and Tarneeb. Without a command, it opens the dashboard."""


def chosen_rules(store: Store, name: str, settings: list[str] | None) -> Rules:
    return find_rules(store, name, parse_settings(settings or []))
