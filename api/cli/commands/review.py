from typing import Annotated

import typer

from trickbook.cli.filters import filtered
from trickbook.cli.options import AsJson, Database, Scheduler, WorkerCount, app, option
from trickbook.cli.output import DONE_IN_PART, FAILED, print_json, progress_bar, say, tell
from trickbook.cli.stores import existing_store
from trickbook.engine.language import number, tr
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.workers import Workers


@app.command()
@filtered
def review(
    limit: Annotated[int | None, option("--limit", "Stop after this many deals.", min=1)] = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    db: Database = None,
    as_json: AsJson = False,
    *,
    filters: Filters,
) -> None:
    """Solve stored deals and keep the results: people's, unless --source or --played-by names others.

    It can be stopped at any time, and the same command carries on.
    """
    from trickbook.operations import Operations

    with progress_bar(tr("Reviewing")) as progress:
        work = Operations(existing_store(db), workers=Workers(workers, scheduler), progress=progress)
        new, now = work.review(filters, limit)
    if as_json:
        print_json(now.as_json(new))
    else:
        figures = {"new": number(new), "reviewed": number(now.reviewed), "waiting": number(now.waiting)}
        say(tr("Deals reviewed now: {new}. In all: {reviewed}. Still waiting: {waiting}.", **figures))
        for reason, count in now.left_out.items():
            say(tr("Cannot be reviewed: {count} ({reason}).", count=number(count), reason=tr(reason)))
    if now.left_out:
        raise typer.Exit(DONE_IN_PART if now.reviewed else FAILED)
    if not now.reviewed:
        tell(tr("There are no such deals. Import a log with every card, or name a simulation with --source."))
