"""Something to look at on the first start: a simulation of every preset, and made-up logs."""

from trickbook.data import FOLDER
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.rules import PRESETS, Rules
from trickbook.engine.simulation import Run
from trickbook.pipelines.importing import Options, import_file
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import list_sources, remove_source

# One seed for all presets, so that the variants are seen on the same cards.
DEMO_SEED, DEMO_DEALS = 1913, 20_000


def add_demo(store: Store, progress: Progress = silent, deals: int = DEMO_DEALS) -> None:
    samples = sorted((FOLDER / "samples").glob("*.jsonl"))
    steps = len(PRESETS) + len(samples)
    for done, preset in enumerate(PRESETS):
        progress(done, steps)
        simulate(store, Run(Rules.of(preset), Lineup.of("basic"), DEMO_SEED), deals, demo=True)
    for done, sample in enumerate(samples, len(PRESETS)):
        progress(done, steps)
        import_file(store, sample, Options(demo=True))
    with store.write() as connection:
        connection.execute("UPDATE state SET demo_offered = true")
    progress(steps, steps)


def remove_demo(store: Store) -> None:
    with store.write() as connection:
        for source in list_sources(store):
            if source.demo:
                remove_source(store, source.source_id)
        connection.execute("UPDATE state SET demo_offered = true")
