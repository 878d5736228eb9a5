from contextlib import suppress
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

from trickbook.cli.options import (
    AsJson,
    Bots,
    Database,
    Deals,
    Scheduler,
    Seed,
    Settings,
    WorkerCount,
    app,
    option,
)
from trickbook.cli.output import print_json, say, tell
from trickbook.cli.stores import working
from trickbook.engine.bots.settings import DEFAULT_BOT
from trickbook.engine.errors import TrickbookError, UsageError
from trickbook.engine.language import number, percent, tr, trn
from trickbook.pipelines.store.database import Store

if TYPE_CHECKING:
    from trickbook.engine.simulation import Run
    from trickbook.pipelines.simulation.simulate import Simulation


@app.command()
def simulate(
    rules: Annotated[str, option("--rules NAME", "A preset, or saved house rules.")],
    deals: Deals,
    settings: Settings = None,
    seed: Seed = None,
    bots: Bots = DEFAULT_BOT,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    dry_run: Annotated[bool, option("--dry-run", "Print the summary and store nothing.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play, and store their deals. The same seed extends or resumes a run."""
    from trickbook.pipelines.simulation import simulate as simulating

    with working(tr("Simulating"), db, settings, workers, scheduler) as work:
        run = work.run(rules, bots, seed)
        if seed is None:
            tell(tr("Seed: {seed}", seed=run.seed))
        try:
            if dry_run:
                result = simulating.dry_run(run, deals, work.workers, work.progress)
            else:
                result = work.simulate(run, deals)
        except BaseException as error:
            if not dry_run and not isinstance(error, UsageError):
                _tell_what_is_kept(work.store, run)
            raise
    if as_json:
        print_json(asdict(result))
    else:
        _summarise(result)


def _tell_what_is_kept(store: Store, run: "Run") -> None:
    from trickbook.pipelines.simulation.simulate import stored_run

    # Asked of the database, since the last deals that were played may not have reached it.
    with suppress(TrickbookError):
        if place := stored_run(replace(store, patience=min(store.patience, 2)), run):
            tell(f"{tr('Stopped.')} {_now_has(place.source_id, place.played)}")
            tell(tr("The same command with --seed {seed} carries on from there.", seed=run.seed))


def _summarise(result: "Simulation") -> None:
    if result.source_id is not None and not result.new_deals:
        say(tr("Nothing was added, since source {id} has these deals already.", id=result.source_id))
        say(_now_has(result.source_id, result.deals))
        return
    say(
        trn(
            "Played {count} deal of {rules} with {bots} bots, seed {seed}.",
            "Played {count} deals of {rules} with {bots} bots, seed {seed}.",
            result.new_deals,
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
    say(tr("Nothing was stored.") if result.source_id is None else _now_has(result.source_id, result.deals))


def _now_has(source_id: int, deals: int) -> str:
    return trn("Source {id} now has {count} deal.", "Source {id} now has {count} deals.", deals, id=source_id)
