from typing import Annotated

from trickbook.cli.filters import filtered
from trickbook.cli.options import AsJson, Database, app, option
from trickbook.cli.output import print_result
from trickbook.cli.stores import existing_store
from trickbook.pipelines.selection import Filters


@app.command()
@filtered
def move(
    to: Annotated[str, option("--to NAME", "A stored competition, or a new one.")],
    db: Database = None,
    as_json: AsJson = False,
    *,
    filters: Filters,
) -> None:
    """Move the results and matches that pass the filters to another competition."""
    from trickbook.pipelines.club.moves import move_to

    moved = move_to(existing_store(db), to, filters)
    told = {"competition": moved.competition, "results": moved.results, "loose_deals": len(moved.loose_deals)}
    print_result(as_json, told, str(moved))
