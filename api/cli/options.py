"""The application, and the options that several commands share."""

from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import typer

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def option(usage: str, meaning: str | None = None, **more: Any) -> Any:
    """`usage` is the flag as the help shows it, such as "--seat SEAT"."""
    flag, _, value = usage.partition(" ")
    return typer.Option(flag, metavar=value or None, help=meaning, **more)


def argument(name: str, meaning: str | None = None, **more: Any) -> Any:
    return typer.Argument(metavar=name, help=meaning, **more)


Database: TypeAlias = Annotated[
    Path | None, option("--db", "The database. Default: TRICKBOOK_DB, else one in your data folder.")
]
Force: TypeAlias = Annotated[
    bool, option("--force", "Replace the file even if it is not as Trickbook wrote it.")
]
AsJson: TypeAlias = Annotated[bool, option("--json", "Print one JSON value and nothing else.")]
RulesName: TypeAlias = Annotated[str | None, option("--rules NAME", "A preset, or saved house rules.")]
Settings: TypeAlias = Annotated[
    list[str] | None, option("--set OPTION=VALUE", "Change a rule option. Repeatable.")
]
Deals: TypeAlias = Annotated[int, option("--deals", "How many deals to play.")]
Seed: TypeAlias = Annotated[int | None, option("--seed", "Decides the cards. Default: random.")]
FixedSeed: TypeAlias = Annotated[int, option("--seed", "Decides the cards.")]
Bots: TypeAlias = Annotated[str, option("--bots A[,B]", "The bot for everyone, or those of teams a and b.")]
WorkerCount: TypeAlias = Annotated[
    int | None, option("--workers", "Threads to use. Default: all cores.", min=1, max=1024)
]
Scheduler: TypeAlias = Annotated[str | None, option("--scheduler URL", "Run on this Dask cluster.")]
ChartOptions: TypeAlias = Annotated[
    list[str] | None, option("--option NAME=VALUE", "An option of the chart. Repeatable.")
]
Pool: TypeAlias = Annotated[
    bool, option("--pool", "Count a game's rule sets, and people and bots, together.")
]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"trickbook {version('trickbook')}")
        raise typer.Exit


@app.callback()
def _trickbook(
    _: Annotated[bool, option("--version", "Show the version.", callback=_show_version)] = False,
) -> None:
    """Statistics for Klaverjassen and Tarneeb. Without a command, it opens the dashboard."""
