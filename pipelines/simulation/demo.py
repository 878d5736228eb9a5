"""Something to look at on the first start: a simulation of every preset, and made-up logs."""

from datetime import date

from trickbook.data import FOLDER
from trickbook.engine.bots.settings import DEFAULT_BOT, Lineup
from trickbook.engine.core.records import Array
from trickbook.engine.games.rules import PRESETS, Rules, game_of
from trickbook.engine.simulation import Run
from trickbook.pipelines.batch import join_deals
from trickbook.pipelines.importing import Options, import_file
from trickbook.pipelines.progress import Progress, part_of, silent
from trickbook.pipelines.seasons import Season, save_season, saved_seasons
from trickbook.pipelines.simulation.jobs import play_deals
from trickbook.pipelines.simulation.simulate import cut_to_wanted, keep
from trickbook.pipelines.simulation.workers import ALL_CORES
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import list_sources, remove_source

# One seed for all presets, so that the variants are seen on the same cards.
DEMO_SEED, DEMO_DEALS = 1913, 20_000
_FOR_A_DEFAULT = 3  # times as many deals for the preset on which a game's pages open
DEMO_SEASON_RULES = "amsterdam"
DEMO_SEASON = Season("Made-up season", date(2026, 9, 4), date(2027, 1, 31), evenings=10, best=7, absence=4000)


def add_demo(store: Store, progress: Progress = silent, deals: int = DEMO_DEALS) -> None:
    store_demo(store, play_demo(part_of(progress, 0, 0.8), deals), part_of(progress, 0.8, 1))


def play_demo(progress: Progress = silent, deals: int = DEMO_DEALS) -> dict[Run, Array]:
    played = {}
    for done, preset in enumerate(PRESETS):
        progress(done, len(PRESETS))
        run = Run(Rules.of(preset), Lineup.of(DEFAULT_BOT), DEMO_SEED)
        size = deals * (_FOR_A_DEFAULT if preset == game_of(run.rules).default_preset else 1)
        played[run] = join_deals(list(play_deals(run, size, ALL_CORES)))
    return played


def store_demo(store: Store, played: dict[Run, Array], progress: Progress = silent) -> None:
    """In one transaction, with the made-up logs. Whatever is there already is not added again."""
    samples = sorted((FOLDER / "samples").glob("*.jsonl"))
    for done, sample in enumerate(samples):
        progress(done, len(samples))
        # A dry run compiles the checks, which would otherwise keep the database locked for a long while.
        import_file(store, sample, Options(demo=True, dry_run=True))
    progress(len(samples), len(samples))
    with store.write() as connection:
        for run, deals in played.items():
            keep(store, run, deals, demo=True)
        for sample in samples:
            if error := import_file(store, sample, Options(demo=True)).error:
                raise error
        season = import_file(
            store, FOLDER / "samples" / "made-up-season.csv", Options(DEMO_SEASON_RULES, demo=True)
        )
        if DEMO_SEASON.name not in saved_seasons(store):
            save_season(store, DEMO_SEASON._replace(source_id=season.source_id))
        connection.execute("UPDATE state SET demo_offered = true")


def remove_demo(store: Store) -> None:
    with store.write() as connection:
        for source in list_sources(store):
            if source.demo and not cut_to_wanted(store, source.source_id):
                remove_source(store, source.source_id)
        connection.execute("UPDATE state SET demo_offered = true")
