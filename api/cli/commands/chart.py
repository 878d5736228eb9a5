from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypeAlias

import typer

from trickbook.cli.filters import filtered
from trickbook.cli.options import AsJson, ChartOptions, Database, Force, Pool, app
from trickbook.cli.output import print_json, print_rows, say, tell
from trickbook.cli.stores import existing_store
from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.games.rules import parse_settings
from trickbook.engine.language import speaking, tr
from trickbook.pipelines.languages import language
from trickbook.pipelines.out_file import OutFile
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store

Lang: TypeAlias = Annotated[str, typer.Option("--lang", metavar="en|nl|ar", help="The readers' language.")]
StyleName: TypeAlias = Annotated[
    str, typer.Option("--style", metavar="light|dark|print", help="print is black and white.")
]
Dpi: TypeAlias = Annotated[int, typer.Option("--dpi", min=48, max=300, help="The resolution of a PNG.")]


@app.command()
@filtered
def chart(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="A chart, from --list.")] = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="A .png, .svg, .pdf, .html or .csv file.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the charts.")] = False,
    lang: Lang = "en",
    size: Annotated[str, typer.Option("--size", metavar="column|page|a5|slide|social")] = "page",
    style: StyleName = "light",
    dpi: Dpi = 300,
    title: Annotated[str | None, typer.Option("--title", help="In place of the chart's own.")] = None,
    caption: Annotated[str | None, typer.Option("--caption", help="In place of its finding.")] = None,
    options: ChartOptions = None,
    pool: Pool = False,
    force: Force = False,
    db: Database = None,
    as_json: AsJson = False,
    *,
    filters: Filters,
) -> None:
    """Save a chart as a picture, a web page or a table."""
    from trickbook.dashboard.charts.answers import answer
    from trickbook.dashboard.charts.catalogue import find_chart
    from trickbook.dashboard.charts.chart import Request
    from trickbook.dashboard.charts.export import FORMATS, chart_file, format_of
    from trickbook.dashboard.charts.picture import Finish

    readers, finish = language(lang), Finish(size, style, title, caption)
    if listing:
        with speaking(readers):
            _list(filters.resolved(Store.at(db)).game, as_json)
        return
    if name is None or out is None:
        raise UsageError(tr("Give a chart's name and --out FILE, or --list."))
    from trickbook.operations import chart_options

    needs_games = find_chart(name).scope != "rules"
    finish.check()
    kind, given = format_of(out.expanduser(), FORMATS), parse_settings(options or [])
    store = existing_store(db, needs_games=needs_games)
    file = OutFile(out, store, force=force)
    found = answer(store, Request(name, replace(filters, pool=pool), chart_options(store, given)))
    if found.table.empty:
        raise TrickbookError(f"{found.sentence}\n{found.footer}".strip())
    with speaking(readers):
        file.write(chart_file(found, kind, finish, dpi))
        told = {"file": str(out), "title": found.title, "finding": found.sentence, "footer": found.footer}
        told["method"] = found.method.value
    if as_json:
        print_json(told)
    else:
        tell(found.footer)
        say(tr("Wrote {file}.", file=out))


def _list(game: str | None, as_json: bool) -> None:
    from trickbook.dashboard.charts.catalogue import catalogue

    charts = [each for each in catalogue().values() if game is None or game in each.games]
    print_rows(
        [
            {
                "name": each.name,
                "title": tr(each.title),
                "method": each.method.value,
                "games": each.games if as_json else " ".join(each.games),
                "options": dict(each.options) if as_json else " ".join(each.options),
            }
            for each in charts
        ],
        as_json,
    )
