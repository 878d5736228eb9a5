from pathlib import Path
from typing import Annotated

from trickbook.cli.options import AsJson, Database, app, argument, option
from trickbook.cli.output import print_result
from trickbook.engine.errors import UsageError
from trickbook.engine.language import tr
from trickbook.pipelines.store import backups
from trickbook.pipelines.store.database import Store


@app.command()
def backup(
    file: Annotated[Path | None, argument("FILE", "Default: a dated file beside the database.")] = None,
    out: Annotated[Path | None, option("--out FILE", "The same as FILE.")] = None,
    force: Annotated[bool, option("--force", "Overwrite the file if it exists.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Copy the database to a file, safely, even while it is in use."""
    if file and out:
        raise UsageError(tr("Give {first} or {second}, not both.", first="FILE", second="--out"))
    target = backups.backup(Store.at(db), file or out, overwrite=force)
    print_result(as_json, {"backup": target}, tr("Backed up to {path}.", path=target))


@app.command()
def restore(
    file: Annotated[Path, argument("FILE", "A backup.")], db: Database = None, as_json: AsJson = False
) -> None:
    """Replace the database by a backup. The one that it replaces is kept beside it."""
    kept = backups.restore(Store.at(db), file)
    said = (
        tr("Restored. The database that it replaced is now {path}.", path=kept) if kept else tr("Restored.")
    )
    print_result(as_json, {"restored": file, "previous": kept}, said)
