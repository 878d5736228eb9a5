from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trickbook.cli.options import (
    AsJson,
    Database,
    FixedSeed,
    Force,
    RulesName,
    Scheduler,
    Settings,
    WorkerCount,
    app,
    argument,
    option,
)
from trickbook.cli.output import print_json, print_table, say, tell
from trickbook.cli.stores import working
from trickbook.engine.language import tr
from trickbook.pipelines.store.database import Store

if TYPE_CHECKING:
    from trickbook.pipelines.playbooks.testing import PlaybookResult

playbooks = typer.Typer(
    help="Test, find and keep playbooks: a count and ordered rules.", no_args_is_help=True
)
app.add_typer(playbooks, name="playbook")

Name = Annotated[
    str, argument("PLAYBOOK", "A saved playbook, a preset's card, a ready plan, or a .toml file.")
]


@playbooks.command()
def test(
    name: Name,
    against: Annotated[str, option("--against BOT", "A bot or a playbook. Default: veteran.")] = "",
    rules: RulesName = None,
    settings: Settings = None,
    deals: Annotated[int | None, option("--deals", "Each is played twice. Default: 20,000.")] = None,
    matches: Annotated[int | None, option("--matches", "Whole matches. Default: up to 1,000.")] = None,
    seed: FixedSeed = 1,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Play it against another bot on the same cards: the result, each rule's worth, and where it loses most."""
    from trickbook.pipelines.playbooks.report import result_report

    with working(tr("Testing the playbook"), db, settings, workers, scheduler) as work:
        result = work.test_playbook(name, against, rules, deals, matches, seed)
    if as_json:
        print_json(result_report(result))
    else:
        _print(result)


@playbooks.command()
def fit(
    rules: RulesName = "rotterdam",
    settings: Settings = None,
    card_rules: Annotated[int, option("--card-rules", "0 leaves the cards to veteran.")] = 12,
    out: Annotated[Path | None, option("--out FILE", "Write it to this .toml file.")] = None,
    save: Annotated[str, option("--save TITLE", "Save it in the database.")] = "",
    deals: Annotated[int | None, option("--deals", "To search on. Default: 200,000.")] = None,
    seed: FixedSeed = 1,
    force: Force = False,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Find the best count and the best few card rules, and measure them on other deals."""
    from trickbook.pipelines.out_file import OutFile
    from trickbook.pipelines.playbooks import wording
    from trickbook.pipelines.playbooks.report import fit_report

    with working(tr("Finding a playbook"), db, settings, workers, scheduler) as work:
        file = OutFile(out, work.store, force=force) if out else None
        found = work.fit_playbook(rules or "", card_rules, seed, deals, file, save)
    if as_json:
        print_json(fit_report(found))
        return
    _print(found.result)
    say(*wording.parts_alone(found))
    if found.steps:
        say("")
        print_table(wording.step_rows(found))
    if not (out or save):
        tell(tr("To keep it, run this again with --out FILE or --save TITLE. That takes no time."))


@playbooks.command()
def show(name: Name, db: Database = None) -> None:
    """Print a playbook as TOML."""
    from trickbook.pipelines.playbooks.naming import find_playbook

    say(find_playbook(Store.at(db), name, files=True).to_toml().rstrip())


@playbooks.command()
def save(name: Name, db: Database = None) -> None:
    """Keep a playbook in the database, in place of any with its title."""
    from trickbook.operations import Operations

    say(tr("Saved. As a bot it is called {name}.", name=Operations(Store.at(db)).save_playbook(name)))


def _print(result: "PlaybookResult") -> None:
    from trickbook.pipelines.playbooks import wording

    playbook = result.playbook
    say(*filter(None, (playbook.title, wording.count_text(playbook))), "", *wording.outcome(result), "")
    if playbook.rules:
        print_table(wording.rule_rows(result))
        say("")
    say(*wording.glossary(playbook), *wording.remarks(result), wording.method(result))
