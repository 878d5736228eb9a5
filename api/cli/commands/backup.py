from pathlib import Path
from typing import Annotated

import typer

from trickbook.cli.options import AsJson, Database, app
from trickbook.cli.output import print_json, say
from trickbook.engine.errors import UsageError
from trickbook.engine.language import tr
from trickbook.pipelines.store import backups
from trickbook.pipelines.store.database import Store


@app.command()
def backup(
    file: Annotated[Path | None, typer.Argument(help="Default: a dated file beside the database.")] = None,
    out: Annotated[Path | None, typer.Option("--out", metavar="FILE", help="The same as FILE.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Copy the database to a file, safely, even while it is in use."""
    if file and out:
        raise UsageError(tr("Give {first} or {second}, not both.", first="FILE", second="--out"))
    target = backups.backup(Store.at(db), file or out, overwrite=force)
    if as_json:
        print_json({"backup": target})
    else:
        say(tr("Backed up to {path}.", path=target))


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A backup.")], db: Database = None, as_json: AsJson = False
) -> None:
    """Replace the database by a backup. The one that it replaces is kept beside it."""
    kept = backups.restore(Store.at(db), file)
    if as_json:
        print_json({"restored": file, "previous": kept})
    else:
        say(
            tr("Restored. The database that it replaced is now {path}.", path=kept)
            if kept
            else tr("Restored.")
        )
