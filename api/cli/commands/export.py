from pathlib import Path
from typing import Annotated

from trickbook.cli.filters import filtered
from trickbook.cli.options import AsJson, Database, Force, app, option
from trickbook.cli.output import print_json, progress_bar, say
from trickbook.cli.stores import existing_store
from trickbook.engine.language import trn
from trickbook.pipelines.selection import Filters


@app.command()
@filtered
def export(
    out: Annotated[Path, option("--out FILE", "A .jsonl, .csv, .xlsx or .parquet file.")],
    force: Force = False,
    db: Database = None,
    as_json: AsJson = False,
    *,
    filters: Filters,
) -> None:
    """Write stored deals and results to a file that imports again to the same figures."""
    from trickbook.pipelines.export import export_deals

    with progress_bar(out.name) as progress:
        deals, results = export_deals(existing_store(db), out, filters, progress, force=force)
    if as_json:
        print_json({"file": str(out), "deals": deals} | ({"results": results} if results else {}))
        return
    if deals or not results:
        say(trn("Wrote {count} deal to {file}.", "Wrote {count} deals to {file}.", deals, file=out))
    if results:
        say(trn("Wrote {count} result to {file}.", "Wrote {count} results to {file}.", results, file=out))
