from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

import typer

from trickbook.cli.commands.chart import Lang
from trickbook.cli.filters import filtered
from trickbook.cli.options import AsJson, Database, Force, Pool, app
from trickbook.cli.output import print_rows, tell
from trickbook.cli.stores import existing_store
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import later, listed, speaking, tr
from trickbook.pipelines.competitions import DEFAULT, competitions
from trickbook.pipelines.languages import language
from trickbook.pipelines.out_file import OutFile
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store

if TYPE_CHECKING:
    from trickbook.dashboard.charts.chart import Answer

_Number: TypeAlias = int | None


@app.command()
@filtered
def standings(
    best: Annotated[
        _Number, typer.Option("--best", metavar="N", min=1, help="Count each player's N highest evenings.")
    ] = None,
    absence: Annotated[
        _Number, typer.Option("--absence", metavar="TOTAL", help="What a missed evening earns.")
    ] = None,
    sitting_out: Annotated[
        _Number, typer.Option("--sitting-out", metavar="TOTAL", help="What sitting out a round earns.")
    ] = None,
    evenings: Annotated[
        _Number, typer.Option("--evenings", metavar="N", help="How many evenings the season will have.")
    ] = None,
    rank_by: Annotated[
        Literal["total", "average"] | None, typer.Option("--rank-by", help="What decides the places.")
    ] = None,
    minimum: Annotated[
        _Number, typer.Option("--minimum", metavar="N", help="A player with fewer evenings has no rank.")
    ] = None,
    pairs: Annotated[bool, typer.Option("--pairs", help="Rank fixed pairs, and not players.")] = False,
    season: Annotated[
        str | None, typer.Option("--season", metavar="NAME", help="Use these saved regulations.")
    ] = None,
    save: Annotated[
        str | None,
        typer.Option("--save", metavar="NAME", help="Save the regulations and dates under a name."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="Also write an .xlsx, or one A4 as .pdf or .html."),
    ] = None,
    force: Force = False,
    lang: Lang = "en",
    pool: Pool = False,
    db: Database = None,
    as_json: AsJson = False,
    *,
    filters: Filters,
) -> None:
    """Print the standings of a season or an evening."""
    from trickbook.dashboard.charts.answers import answer
    from trickbook.dashboard.charts.chart import Request
    from trickbook.pipelines.club.standings import competition_to_show
    from trickbook.pipelines.seasons import find_season, save_season
    from trickbook.pipelines.selection import PEOPLE

    given = {
        "best": best,
        "absence": absence,
        "sitting_out": sitting_out,
        "evenings": evenings,
        "season": season,
        "rank_by": rank_by,
        "minimum": minimum,
    }
    options = {name: str(value) for name, value in given.items() if value is not None}
    store = existing_store(db)
    file = OutFile(out, store, force=force) if out else None
    filters = replace(filters, pool=pool, played_by=filters.played_by or PEOPLE).resolved(store)
    chosen = find_season(store, options)
    within = replace(filters, competition=competition_to_show(store, filters, chosen))
    if save is not None:
        chosen = chosen.within(within)._replace(name=save, source_id=None)
        options = {"season": save_season(store, chosen, replace=save == season).name}
    found = answer(store, Request("standings", within, options | ({"by": "pair"} if pairs else {})))
    table = (
        found.table if as_json else found.table.replace("", None).dropna(axis="columns", how="all").round(1)
    )
    rows = table.astype(object).where(table.notna(), None).to_dict("records")
    if file:
        with speaking(language(lang)):
            _write(found, file)
    if rows or as_json:
        print_rows([{str(key): value for key, value in row.items()} for row in rows], as_json)
    tell("\n".join(filter(None, (found.sentence, found.footer))))
    if rows:
        _tell_of_others(store, within, is_named=bool(filters.competition or season))


def _tell_of_others(store: Store, filters: Filters, *, is_named: bool) -> None:
    from trickbook.pipelines.stats.groups import find_groups

    stored = [each.name or DEFAULT for each in competitions(store)]
    if len(stored) > 1 and filters.competition and not is_named:
        says = later("This is the competition “{name}”. Choose with --competition: {choices}.")
        tell(tr(says, name=filters.competition, choices=listed(stored)))
    groups = find_groups(store, filters, with_results=True)
    if len(groups) > 1:
        names = listed(group.rules[0].name for group in groups)
        tell(
            tr(
                "People have played under several rules: {choices}. Choose with --rules, or add --pool.",
                choices=names,
            )
        )


def _write(found: "Answer", file: OutFile) -> None:
    from trickbook.dashboard.charts.standings_sheet import standings_file

    if found.table.empty:
        raise TrickbookError(found.sentence)
    file.write(standings_file(found, file.path.suffix.lower().removeprefix(".")))
