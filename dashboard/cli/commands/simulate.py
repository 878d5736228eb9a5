from dataclasses import asdict
from typing import Annotated

import typer

from trickbook.dashboard.cli.options import (
    AsJson,
    Bots,
    Database,
    Deals,
    Scheduler,
    Seed,
    Settings,
    WorkerCount,
    app,
    chosen_rules,
)
from trickbook.dashboard.cli.output import print_json, progress_bar, say, tell
from trickbook.engine.language import number, percent, tr
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.store.database import Store


@app.command()
def simulate(
    rules: Annotated[str, typer.Option("--rules", metavar="NAME", help="A preset, or saved house rules.")],
    deals: Deals,
    settings: Settings = None,
    seed: Seed = None,
    bots: Bots = "basic",
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Print the summary and store nothing.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play, and store their deals. The same seed extends or resumes a run."""
    from trickbook.engine.bots.settings import Lineup
    from trickbook.engine.simulation import Run
    from trickbook.pipelines.simulation import simulate as simulating
    from trickbook.pipelines.simulation.playing import choose_seed

    store, pool = Store.at(db), Workers(workers, scheduler)
    run = Run(chosen_rules(store, rules, settings), Lineup.of(bots), choose_seed(seed))
    if seed is None:
        tell(tr("Seed: {seed}", seed=run.seed))
    with progress_bar(tr("Simulating")) as progress:
        if dry_run:
            result = simulating.dry_run(run, deals, pool, progress)
        else:
            result = simulating.simulate(store, run, deals, pool, progress)
    if as_json:
        print_json(asdict(result))
        return
    say(
        tr(
            "Played {new} deals of {rules} with {bots} bots, seed {seed}.",
            new=number(result.new_deals),
            rules=result.rules,
            bots=result.bots,
            seed=result.seed,
        )
    )
    if result.contracts:
        say(
            tr(
                "Contracts made: {made}. Score per deal: {a} for team a, {b} for team b.",
                made=percent(result.made / result.contracts, 1),
                a=number(result.score_a / result.new_deals, 2),
                b=number(result.score_b / result.new_deals, 2),
            )
        )
    if result.source_id is None:
        say(tr("Nothing was stored."))
    else:
        say(tr("Source {id} now has {deals} deals.", id=result.source_id, deals=number(result.deals)))
