from typing import Annotated

from trickbook.cli.filters import pooled
from trickbook.cli.options import AsJson, ChartOptions, Database, app, argument
from trickbook.cli.output import print_rows, tell
from trickbook.cli.stores import existing_store
from trickbook.engine.games.rules import parse_settings
from trickbook.pipelines.selection import Filters


@app.command()
@pooled
def stats(
    name: Annotated[str, argument("NAME", "A chart, from `trickbook chart --list`.")],
    options: ChartOptions = None,
    db: Database = None,
    as_json: AsJson = False,
    *,
    filters: Filters,
) -> None:
    """Print the table behind a chart, for each rule set and kind of player apart."""
    from trickbook.chart_operations import every_answer, request_for
    from trickbook.dashboard.charts.answers import answer, labelled_table
    from trickbook.dashboard.charts.catalogue import find_chart

    store = existing_store(db, needs_games=find_chart(name).scope != "rules")
    request = request_for(store, name, filters, parse_settings(options or []))
    rows = []
    for found in every_answer(store, request):
        rows += labelled_table(found).to_dict("records")
        if not found.table.empty:
            tell(f"{found.footer}\n  {found.sentence}")
        elif found.statistic and found.statistic.left_out:
            tell(found.footer)
    if not rows:
        tell(answer(store, request).sentence)
    print_rows(rows, as_json)
