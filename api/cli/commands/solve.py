from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from trickbook.cli.options import AsJson, Database, RulesName, Settings, app, argument, option
from trickbook.cli.output import DONE_IN_PART, FAILED, print_json, progress_bar, tell
from trickbook.engine.errors import UnreadableError
from trickbook.engine.games.rules import check_options_exist, parse_settings
from trickbook.engine.language import tr
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.store.database import Store


@app.command()
def solve(
    file: Annotated[Path, argument("FILE", "JSON Lines, with `plays` cut short anywhere.")],
    verdict: Annotated[bool, option("--verdict", "Only whether the contract is made.")] = False,
    cards: Annotated[bool, option("--cards", "Also the value of each legal card.")] = False,
    rules: RulesName = None,
    settings: Settings = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Solve positions with open cards, and print a JSON line for each."""
    from trickbook.pipelines.readers.log import Upload
    from trickbook.pipelines.readers.reading import Options
    from trickbook.pipelines.review.positions import solve_lines, what_is_asked

    asked = what_is_asked(verdict=verdict, cards=cards)
    named = partial(find_rules, Store.at(db))
    options = Options(named(rules) if rules else None, parse_settings(settings or []))
    check_options_exist(options.settings)
    lines, total, errors = [], 0, 0
    with progress_bar(tr("Solving")) as progress:
        for line in solve_lines(Upload.at(file), options, named, asked, progress):
            total, errors = total + 1, errors + ("error" in line)
            if "error" in line:
                tell(str(line["error"]))
            if as_json:
                lines.append(line)
            else:
                print_json(line)
    if not total:
        raise UnreadableError(tr("{file} holds no positions. Write one on each line.", file=file.name))
    if as_json:
        print_json(lines)
    if errors:
        raise typer.Exit(FAILED if errors == total else DONE_IN_PART)
