import sys
from typing import Annotated

import typer

from trickbook.dashboard.cli.options import AsJson, Database, app
from trickbook.dashboard.cli.output import DONE_IN_PART, print_rows, tell
from trickbook.engine.language import number, tr
from trickbook.pipelines.notebooks.user_sql import Limits, Rows, run_query
from trickbook.pipelines.store.database import Store

_ROWS_IN_A_TABLE, _ROWS_AS_JSON, _RESULT_MEGABYTES = 2000, 100_000_000, 100_000


@app.command()
def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="One SELECT, or - to read it from stdin.")],
    max_rows: Annotated[
        int | None,
        typer.Option("--max-rows", min=0, max=10**12, help="Default: 2,000, or 100 million with --json."),
    ] = None,
    timeout: Annotated[float, typer.Option("--timeout", min=0.1, help="In seconds.")] = 600,
    memory: Annotated[int, typer.Option("--memory", min=64, max=10**8, help="In megabytes.")] = 4096,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Run a read-only query on the views deals, matches, tricks, calls, players and sources."""
    if max_rows is None:
        max_rows = _ROWS_AS_JSON if as_json else _ROWS_IN_A_TABLE
    limits = Limits(timeout, memory, max_rows, _RESULT_MEGABYTES)
    with run_query(Store.at(db), sys.stdin.read() if query == "-" else query, limits) as rows:
        if as_json:
            _stream(rows)
        else:
            print_rows(rows.as_dicts(), False, rows.columns)
    if rows.cut:
        tell(
            tr("These are only the first {count} rows. Raise --max-rows for more.", count=number(rows.count))
        )
        raise typer.Exit(DONE_IN_PART)


def _stream(rows: Rows) -> None:
    out = sys.stdout.buffer
    out.write(b"[")
    out.writelines(b"," * bool(index) + row for index, row in enumerate(rows.as_json()))
    out.write(b"]\n")
    out.flush()
