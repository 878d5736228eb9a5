from dataclasses import replace
from typing import Annotated

import typer

from trickbook.cli.filters import filtered
from trickbook.cli.options import AsJson, ChartOptions, Database, Pool, app
from trickbook.cli.output import print_rows, tell
from trickbook.cli.stores import existing_store
from trickbook.engine.games.rules import parse_settings
from trickbook.pipelines.selection import Filters


@app.command()
@filtered
def stats(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A chart, from `trickbook chart --list`.")],
    options: ChartOptions = None,
    pool: Pool = False,
    db: Database = None,
    as_json: AsJson = False,
    *,
    filters: Filters,
) -> None:
    """Print the table behind a chart, for each rule set and kind of player apart."""
    from trickbook.dashboard.charts.answers import answer, answers, labelled_table
    from trickbook.dashboard.charts.catalogue import find_chart
    from trickbook.dashboard.charts.chart import Request
    from trickbook.operations import chart_options

    store = existing_store(db, needs_games=find_chart(name).scope != "rules")
    request = Request(name, replace(filters, pool=pool), chart_options(store, parse_settings(options or [])))
    rows = []
    for found in answers(store, request):
        rows += [
            {str(key): value for key, value in row.items()}
            for row in labelled_table(found).to_dict("records")
        ]
        if not found.table.empty:
            tell(f"{found.footer}\n  {found.sentence}")
        elif found.statistic and found.statistic.left_out:
            tell(found.footer)
    if not rows:
        tell(answer(store, request).sentence)
    if rows or as_json:
        print_rows(rows, as_json)
