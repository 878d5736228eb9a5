from typing import Annotated

import typer

from trickbook.cli.options import AsJson, Database, app, argument
from trickbook.cli.output import print_result, print_rows, say
from trickbook.cli.stores import existing_store
from trickbook.engine.language import tr
from trickbook.pipelines.store.contents import contents_of
from trickbook.pipelines.store.sources import list_sources

sources = typer.Typer(rich_markup_mode=None)
app.add_typer(sources, name="sources")

_SHOWN = ["source_id", "kind", "name", "holds", "competition", "rules", "deals", "results", "status", "demo"]


@sources.callback(invoke_without_command=True)
def _list(context: typer.Context, db: Database = None, as_json: AsJson = False) -> None:
    """List imports and simulations, or undo one."""
    context.obj = db, as_json
    if context.invoked_subcommand:
        return
    store = existing_store(db)
    contents = contents_of(store)
    rows = []
    for source in list_sources(store):
        held = contents.get(source.source_id)
        title, names = (held.title, held.competitions) if held else ("", [])
        rows.append(source._asdict() | {"holds": title or None, "competition": "; ".join(names) or None})
    print_rows(rows, as_json, _SHOWN)
    if not (rows or as_json):
        say(tr("Nothing has been imported or simulated yet."))


@sources.command()
def remove(
    context: typer.Context,
    source_id: Annotated[int, argument("ID", min=0, max=2**31 - 1)],
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Undo an import or a simulation. Deals that another import also holds stay, and replaced ones come back."""
    from trickbook.operations import Operations

    outer_db, outer_json = context.obj
    undone = Operations(existing_store(db or outer_db)).undo(source_id)
    print_result(as_json or outer_json, {"source_id": source_id, **undone._asdict()}, str(undone))
