"""The steps that a command and its method of `Database` share, where they take more than one call of the pipelines."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from trickbook.engine.bots.settings import DEFAULT_BOT, Lineup
from trickbook.engine.games.rules import Rules, game_of, parse_settings
from trickbook.engine.simulation import Run
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.out_file import OutFile
from trickbook.pipelines.playbooks import naming
from trickbook.pipelines.playbooks.plans import PLANS
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.jobs import choose_seed
from trickbook.pipelines.simulation.simulate import Simulation, simulate
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.summaries import keep_summaries
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import Undone, undo_source
from trickbook.pipelines.words.playbook import Playbook

if TYPE_CHECKING:
    from trickbook.pipelines.playbooks.fitting import FittedPlaybook
    from trickbook.pipelines.playbooks.testing import PlaybookResult
    from trickbook.pipelines.review.job import ReviewProgress


def run_of(
    store: Store,
    rules: Rules | str,
    bots: str | tuple[str, str],
    seed: int | None,
    settings: Sequence[str] | None = None,
) -> Run:
    chosen = find_rules(store, rules, parse_settings(settings or []))
    if isinstance(bots, tuple):
        lineup = Lineup(*(naming.find_bot(store, each, files=True) for each in bots))
    else:
        lineup = naming.find_bots(store, str(bots), files=True)  # it may be a Path
    lineup.check_game(chosen)
    return Run(chosen, lineup, choose_seed(seed))


def written_out(store: Store, bots: str) -> str:
    """For the advisor or an experiment. Here a playbook may be named by its file too."""
    return naming.written_out(store, bots, files=True)


def chart_options(store: Store, options: Mapping[str, str]) -> dict[str, str]:
    """With the playbooks that they name written out."""
    written = dict(options)
    for key in options.keys() & ({"playbook", "against"} if "playbook" in options else {"bots"}):
        written[key] = written_out(store, options[key])
    return written


def try_named_playbook(
    store: Store,
    name: str,
    against: str,
    rules: Rules | str | None,
    settings: Sequence[str] | None,
    deals: int | None,
    matches: int | None,
    seed: int,
    workers: Workers = ALL_CORES,
    progress: Progress = silent,
) -> "PlaybookResult":
    """A preset's card and a ready plan have rules of their own, and a plan has its own rival."""
    from trickbook.pipelines.playbooks import testing

    playbook, plan = naming.find_playbook(store, name, files=True), PLANS.get(name)
    rival = (
        plan.rival.bot if plan and not against else naming.find_bot(store, against or DEFAULT_BOT, files=True)
    )
    usual = name if name in game_of(playbook.game).presets else game_of(playbook.game).default_preset
    chosen = find_rules(store, rules or (plan.rules if plan else usual), parse_settings(settings or []))
    deals = testing.USUAL_DEALS if deals is None else deals
    matches = testing.usual_matches(chosen, deals) if matches is None else matches
    return testing.try_playbook(
        playbook, chosen, rival, deals, matches, seed, workers=workers, progress=progress
    )


def fit_and_keep(
    store: Store,
    rules: Rules,
    card_rules: int,
    seed: int,
    deals: int | None,
    file: OutFile | None,
    title: str,
    workers: Workers = ALL_CORES,
    progress: Progress = silent,
) -> "FittedPlaybook":
    """With a `title` it is saved in the database too."""
    from trickbook.pipelines.playbooks import fitting

    if title:
        naming.check_title(Playbook(title, rules.game))
    deals = fitting.USUAL_FIT_DEALS if deals is None else deals
    found = fitting.titled(
        fitting.fit_playbook(rules, card_rules, seed, deals, workers=workers, progress=progress), title
    )
    if title:
        naming.save_playbook(store, found.playbook)
    if file:
        file.write(found.playbook.to_toml().encode())
    return found


def add_run(
    store: Store, run: Run, deals: int, workers: Workers = ALL_CORES, progress: Progress = silent
) -> Simulation:
    result = simulate(store, run, deals, workers, progress)
    keep_summaries(store)
    return result


def undo(store: Store, source_id: int) -> Undone:
    undone = undo_source(store, source_id)
    keep_summaries(store)  # its deals may have passed to another source
    return undone


def review(
    store: Store,
    filters: Filters,
    limit: int | None,
    workers: Workers = ALL_CORES,
    progress: Progress = silent,
) -> tuple[int, "ReviewProgress"]:
    """Returns how many deals were reviewed now, and how far the review of all the chosen deals is."""
    from trickbook.pipelines.review import job  # late, since it loads pandas

    chosen = job.people_by_default(filters).resolved(store)
    return job.review(store, chosen, limit, workers, progress), job.standing(store, chosen)
