from pathlib import Path
from typing import Annotated, TypeAlias

from trickbook.cli.filters import pooled
from trickbook.cli.options import AsJson, ChartOptions, Database, Force, app, argument, option
from trickbook.cli.output import print_result, print_rows, tell
from trickbook.cli.stores import existing_store
from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.games.rules import parse_settings
from trickbook.engine.language import speaking, tr
from trickbook.pipelines.languages import language
from trickbook.pipelines.out_file import OutFile
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store

Lang: TypeAlias = Annotated[str, option("--lang en|nl|ar", "The readers' language.")]
StyleName: TypeAlias = Annotated[str, option("--style light|dark|print", "print is black and white.")]
Dpi: TypeAlias = Annotated[int, option("--dpi", "The resolution of a PNG.", min=48, max=300)]


@app.command()
@pooled
def chart(
    name: Annotated[str | None, argument("NAME", "A chart, from --list.")] = None,
    out: Annotated[Path | None, option("--out FILE", "A .png, .svg, .pdf, .html or .csv file.")] = None,
    listing: Annotated[bool, option("--list", "List the charts.")] = False,
    lang: Lang = "en",
    size: Annotated[str, option("--size column|page|a5|slide|social")] = "page",
    style: StyleName = "light",
    dpi: Dpi = 300,
    title: Annotated[str | None, option("--title", "In place of the chart's own.")] = None,
    caption: Annotated[str | None, option("--caption", "In place of its finding.")] = None,
    options: ChartOptions = None,
    force: Force = False,
    db: Database = None,
    as_json: AsJson = False,
    *,
    filters: Filters,
) -> None:
    """Save a chart as a picture, a web page or a table."""
    from trickbook.chart_operations import chart_list, one_answer, request_for
    from trickbook.dashboard.charts.catalogue import find_chart
    from trickbook.dashboard.charts.export import FORMATS, chart_file, format_of
    from trickbook.dashboard.charts.picture import Finish

    readers, finish = language(lang), Finish(size, style, title, caption)
    if listing:
        with speaking(readers):
            charts = chart_list(filters.resolved(Store.at(db)).game)
        if not as_json:
            charts = [each | {key: " ".join(each[key]) for key in ("games", "options")} for each in charts]
        print_rows(charts, as_json, ["name", "title", "method", "games", "options"])
        return
    if name is None or out is None:
        raise UsageError(tr("Give a chart's name and --out FILE, or --list."))
    needs_games = find_chart(name).scope != "rules"
    finish.check()
    kind, given = format_of(out.expanduser(), FORMATS), parse_settings(options or [])
    store = existing_store(db, needs_games=needs_games)
    file = OutFile(out, store, force=force)
    found = one_answer(store, request_for(store, name, filters, given))
    if found.table.empty:
        raise TrickbookError(f"{found.sentence}\n{found.footer}".strip())
    with speaking(readers):
        file.write(chart_file(found, kind, finish, dpi))
        told = {"file": str(out), "title": found.title, "finding": found.sentence, "footer": found.footer}
    if not as_json:
        tell(found.footer)
    print_result(as_json, told | {"method": found.method.value}, tr("Wrote {file}.", file=out))
