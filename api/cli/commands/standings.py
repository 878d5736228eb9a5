from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from trickbook.cli.commands.chart import Lang
from trickbook.cli.filters import pooled
from trickbook.cli.options import AsJson, Database, Force, app, option
from trickbook.cli.output import print_rows, tell
from trickbook.cli.stores import existing_store
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import later, listed, speaking, tr
from trickbook.pipelines.competitions import DEFAULT, competitions
from trickbook.pipelines.languages import language
from trickbook.pipelines.out_file import OutFile
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store

_Number: TypeAlias = int | None


@app.command()
@pooled
def standings(
    best: Annotated[_Number, option("--best N", "Count each player's N highest evenings.", min=1)] = None,
    absence: Annotated[_Number, option("--absence TOTAL", "What a missed evening earns.")] = None,
    sitting_out: Annotated[_Number, option("--sitting-out TOTAL", "What sitting out a round earns.")] = None,
    evenings: Annotated[_Number, option("--evenings N", "How many evenings the season will have.")] = None,
    rank_by: Annotated[
        Literal["total", "average"] | None, option("--rank-by", "What decides the places.")
    ] = None,
    minimum: Annotated[_Number, option("--minimum N", "A player with fewer evenings has no rank.")] = None,
    pairs: Annotated[bool, option("--pairs", "Rank fixed pairs, and not players.")] = False,
    season: Annotated[str | None, option("--season NAME", "Use these saved regulations.")] = None,
    save: Annotated[str | None, option("--save NAME", "Save the regulations and dates under a name.")] = None,
    out: Annotated[
        Path | None, option("--out FILE", "Also write an .xlsx, or one A4 as .pdf or .html.")
    ] = None,
    force: Force = False,
    lang: Lang = "en",
    db: Database = None,
    as_json: AsJson = False,
    *,
    filters: Filters,
) -> None:
    """Print the standings of a season or an evening."""
    from trickbook.chart_operations import standings_request
    from trickbook.dashboard.charts.answers import answer
    from trickbook.dashboard.charts.standings_files import standings_file

    numbers = {"best": best, "absence": absence, "sitting_out": sitting_out, "evenings": evenings}
    given = {
        **numbers,
        "minimum": minimum,
        "rank_by": rank_by,
        "season": season,
        "by": "pair" if pairs else None,
    }
    store = existing_store(db)
    file = OutFile(out, store, force=force) if out else None
    request = standings_request(store, filters, given, save)
    found = answer(store, request)
    table = (
        found.table if as_json else found.table.replace("", None).dropna(axis="columns", how="all").round(1)
    )
    rows = table.astype(object).where(table.notna(), None).to_dict("records")
    if file:
        with speaking(language(lang)):
            if not rows:
                raise TrickbookError(found.sentence)
            file.write(standings_file(found, file.path.suffix.lower().removeprefix(".")))
    print_rows(rows, as_json)
    tell("\n".join(filter(None, (found.sentence, found.footer))))
    if rows:
        _tell_of_others(store, request.filters, is_named=bool(filters.competition or season))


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
