from dataclasses import replace
from typing import Annotated

import typer

from trickbook.cli.filters import pooled
from trickbook.cli.options import AsJson, Database, app, argument
from trickbook.cli.output import print_result, print_rows, tell
from trickbook.cli.stores import existing_store
from trickbook.engine.language import tr
from trickbook.pipelines.selection import MADE_UP, PEOPLE, Filters

players = typer.Typer(rich_markup_mode=None)
app.add_typer(players, name="players")

_SHOWN = [
    "rules",
    "rank",
    "player",
    "value",
    "low",
    "high",
    "deals",
    "won",
    "drawn",
    "lost",
    "unfinished",
    "only_with",
]


@players.callback(invoke_without_command=True)
@pooled
def _table(context: typer.Context, db: Database = None, as_json: AsJson = False, *, filters: Filters) -> None:
    """Print the club table, or merge the spellings of a name."""
    context.obj = db, as_json
    if context.invoked_subcommand:
        return
    from trickbook.dashboard.charts.answers import answers, labelled_table
    from trickbook.dashboard.charts.chart import Request
    from trickbook.dashboard.charts.empty import NO_PEOPLE
    from trickbook.pipelines.players import names

    store, rows, why_empty = existing_store(db), [], tr(NO_PEOPLE)
    filters = replace(filters, played_by=filters.played_by or PEOPLE)
    for found in answers(store, Request("club-ratings", filters)):
        table = labelled_table(found).drop(columns="method", errors="ignore")
        if filters.player and not table.empty:
            made_up = found.request.filters.played_by == MADE_UP
            table = table[table["player"] == names.merged_name(store, filters.player, made_up)]
        rows += table.to_dict("records")
        if found.table.empty:
            why_empty = found.sentence
        else:
            tell(found.footer)
    if not rows:
        tell(why_empty)
    print_rows(rows, as_json, _SHOWN)
    for player in names.doubtful_merges(store):
        tell(names.merge_warning(player))
    for pair in names.likely_spellings(store):
        tell(names.same_player(pair))


@players.command()
def merge(
    context: typer.Context,
    spelling: Annotated[str, argument("SPELLING")],
    name: Annotated[str, argument("NAME")],
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Count SPELLING as the player NAME, also in later imports."""
    from trickbook.pipelines.players import names

    outer_db, outer_json = context.obj
    pair = names.merge(existing_store(db or outer_db), spelling, name)
    print_result(as_json or outer_json, pair._asdict(), names.counts_as(pair))


@players.command()
def unmerge(
    context: typer.Context,
    spelling: Annotated[str, argument("SPELLING")],
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Make a merged spelling a player of its own again."""
    from trickbook.pipelines.players import names

    outer_db, outer_json = context.obj
    pair = names.unmerge(existing_store(db or outer_db), spelling)._asdict()
    print_result(as_json or outer_json, pair, tr("{spelling} no longer counts as {name}.", **pair))
