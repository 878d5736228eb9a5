import sys
from itertools import chain
from typing import Annotated

import typer

from trickbook.cli.options import AsJson, Database, app, argument, option
from trickbook.cli.output import DONE_IN_PART, print_table, tell, write_json
from trickbook.cli.stores import existing_store
from trickbook.engine.errors import UsageError
from trickbook.engine.language import tr, trn
from trickbook.pipelines.notebooks.user_sql import QueryLimits, run_query

_ROWS_IN_A_TABLE, _ROWS_AS_JSON, _RESULT_MEGABYTES = 2000, 100_000_000, 100_000


@app.command()
def sql(
    query: Annotated[str, argument("QUERY", "One SELECT, or - to read it from stdin.")],
    max_rows: Annotated[
        int | None, option("--max-rows", "Default: 2,000, or 100 million with --json.", min=0, max=10**12)
    ] = None,
    timeout: Annotated[float, option("--timeout", "In seconds.", min=0.1)] = 600,
    memory: Annotated[int, option("--memory", "In megabytes.", min=64, max=10**8)] = 4096,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Run a read-only query on the views, such as deals, matches, results, tricks, calls and players."""
    if max_rows is None:
        max_rows = _ROWS_AS_JSON if as_json else _ROWS_IN_A_TABLE
    limits = QueryLimits(timeout, memory, max_rows, _RESULT_MEGABYTES)
    with run_query(existing_store(db), _piped_query() if query == "-" else query, limits) as rows:
        if as_json:
            objects = (b"," * bool(index) + row for index, row in enumerate(rows.as_json()))
            write_json(chain([b"["], objects, [b"]\n"]))
        else:
            print_table(rows.as_dicts(), rows.columns)
    if rows.cut:
        tell(
            trn(
                "Only {count} row is shown. Raise --max-rows for more.",
                "These are only the first {count} rows. Raise --max-rows for more.",
                rows.count,
            )
        )
        raise typer.Exit(DONE_IN_PART)


def _piped_query() -> str:
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(tr("The query on standard input is not UTF-8. Save it as UTF-8.")) from None
