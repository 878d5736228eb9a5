from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trickbook.cli.options import (
    AsJson,
    Database,
    Force,
    RulesName,
    Scheduler,
    Settings,
    WorkerCount,
    app,
    chosen_rules,
)
from trickbook.cli.output import print_json, print_rows, progress_bar, say, tell
from trickbook.engine.language import tr
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.store.database import Store

if TYPE_CHECKING:
    from trickbook.pipelines.playbooks.testing import PlaybookResult

playbooks = typer.Typer(
    help="Test, find and keep playbooks: a count and ordered rules.", no_args_is_help=True
)
app.add_typer(playbooks, name="playbook")

Name = Annotated[
    str,
    typer.Argument(
        metavar="PLAYBOOK", help="A saved playbook, a preset's card, a ready plan, or a .toml file."
    ),
]
FixedSeed = Annotated[int, typer.Option("--seed", help="Decides the cards.")]


@playbooks.command()
def test(
    name: Name,
    against: Annotated[
        str, typer.Option("--against", metavar="BOT", help="A bot or a playbook. Default: veteran.")
    ] = "",
    rules: RulesName = None,
    settings: Settings = None,
    deals: Annotated[
        int | None, typer.Option("--deals", help="Each is played twice. Default: 20,000.")
    ] = None,
    matches: Annotated[
        int | None, typer.Option("--matches", help="Whole matches. Default: up to 1,000.")
    ] = None,
    seed: FixedSeed = 1,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Play it against another bot on the same cards: the result, each rule's worth, and where it loses most."""
    from trickbook import operations
    from trickbook.pipelines.playbooks.report import result_report

    with progress_bar(tr("Testing the playbook")) as progress:
        result = operations.try_named_playbook(
            Store.at(db),
            name,
            against,
            rules,
            settings,
            deals,
            matches,
            seed,
            Workers(workers, scheduler),
            progress,
        )
    if as_json:
        print_json(result_report(result))
    else:
        _print(result)


@playbooks.command()
def fit(
    rules: RulesName = "rotterdam",
    settings: Settings = None,
    card_rules: Annotated[int, typer.Option("--card-rules", help="0 leaves the cards to veteran.")] = 12,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="Write it to this .toml file.")
    ] = None,
    save: Annotated[str, typer.Option("--save", metavar="TITLE", help="Save it in the database.")] = "",
    deals: Annotated[int | None, typer.Option("--deals", help="To search on. Default: 200,000.")] = None,
    seed: FixedSeed = 1,
    force: Force = False,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Find the best count and the best few card rules, and measure them on other deals."""
    from trickbook import operations
    from trickbook.pipelines.out_file import OutFile
    from trickbook.pipelines.playbooks import wording
    from trickbook.pipelines.playbooks.report import fit_report

    store = Store.at(db)
    chosen, pool = chosen_rules(store, rules or "", settings), Workers(workers, scheduler)
    file = OutFile(out, store, force=force) if out else None
    with progress_bar(tr("Finding a playbook")) as progress:
        found = operations.fit_and_keep(store, chosen, card_rules, seed, deals, file, save, pool, progress)
    if as_json:
        print_json(fit_report(found))
        return
    _print(found.result)
    say("\n".join(wording.parts_alone(found)))
    if found.steps:
        say("")
        print_rows(wording.step_rows(found), as_json=False)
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
    from trickbook.pipelines.playbooks.naming import find_playbook, save_playbook

    store = Store.at(db)
    save_playbook(store, playbook := find_playbook(store, name, files=True))
    say(tr("Saved. As a bot it is called {name}.", name=playbook.name))


def _print(result: "PlaybookResult") -> None:
    from trickbook.pipelines.playbooks import wording

    playbook = result.playbook
    say(
        "\n".join(
            [*filter(None, (playbook.title, wording.count_text(playbook))), "", *wording.outcome(result), ""]
        )
    )
    if playbook.rules:
        print_rows(wording.rule_rows(result), as_json=False)
        say("")
    say("\n".join([*wording.glossary(playbook), *wording.remarks(result), wording.method(result)]))
