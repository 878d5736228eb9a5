from pathlib import Path
from typing import Annotated

import typer

from trickbook.cli.commands.chart import Dpi, Lang, StyleName
from trickbook.cli.options import AsJson, Database, Force, app, argument, option
from trickbook.cli.output import DONE_IN_PART, print_result, progress_bar, tell
from trickbook.cli.stores import existing_store
from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import listed, speaking, tr
from trickbook.pipelines.languages import language
from trickbook.pipelines.out_file import OutFile
from trickbook.pipelines.progress import part_of


@app.command()
def guide(
    spec: Annotated[
        Path, argument("SPEC", "A guide's .toml file, or an example: klaverjassen, kruisjassen, tarneeb.")
    ],
    out: Annotated[Path, option("--out FILE", "A .html, .pdf or .zip file.")],
    lang: Lang = "en",
    style: StyleName = "light",
    dpi: Dpi = 300,
    paper: Annotated[str, option("--paper SIZE", "The page size of a PDF: a4 or a5.")] = "a4",
    force: Force = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Build a guide from its saved list of charts and text."""
    from trickbook.dashboard.charts.export import format_of
    from trickbook.dashboard.charts.picture import Finish
    from trickbook.dashboard.guide.formats import FORMATS, PAPERS, Edition, answers_of
    from trickbook.dashboard.guide.queries import guide_chart
    from trickbook.dashboard.guide.spec import EXAMPLES, GUIDE, GuideChart
    from trickbook.pipelines.documents import MOST_BYTES, placed

    Finish(style=style).check()
    if (paper := paper.lower()) not in PAPERS:
        raise bad_choice("paper", paper, listed(PAPERS))
    kind = format_of(out := out.expanduser(), FORMATS)
    path = spec if spec.is_file() else EXAMPLES.get(str(spec), spec.expanduser())
    with speaking(language(lang)), path.open("rb") as file, progress_bar(out.name) as progress:
        written = GUIDE.read(file.read(MOST_BYTES + 1), str(spec))
        unpinned = (
            item.source for item in written.items if isinstance(item, GuideChart) and not item.source.runs
        )
        with placed(str(spec)):
            needs_games = any(guide_chart(source.chart).scope != "rules" for source in unpinned)
        store = existing_store(db, needs_games=needs_games)
        target = OutFile(out, store, force=force)
        with placed(str(spec)):
            answers = answers_of(store, written, part_of(progress, 0, 0.5))
            edition = Edition(written, answers, style, dpi, paper)
        target.write(edition.file(kind, part_of(progress, 0.5, 1)))
        warnings = edition.warnings()
    for warning in warnings:
        tell(warning)
    told = {"file": str(out), "charts": len(edition.answers), "warnings": warnings}
    print_result(as_json, told, tr("Wrote {file}.", file=out))
    if warnings:
        raise typer.Exit(DONE_IN_PART)
