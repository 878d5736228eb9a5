"""Making the demo at the first start, while the browser shows how far it is."""

from trickbook.dashboard.runtime import background, preload
from trickbook.dashboard.runtime.first_start import wait_for
from trickbook.dashboard.runtime.users import OWNER
from trickbook.pipelines.progress import part_of
from trickbook.pipelines.store.database import Store

demos: list[background.Task] = []  # the one that is being made, until a page has seen it end


def start_demo(store: Store) -> None:
    demos.append(background.start(("demo", store), OWNER, lambda: _make_demo(store)))


def _make_demo(store: Store) -> None:
    preload.wait()
    from trickbook.pipelines.simulation.demo import play_demo, store_demo

    def report(done: int, total: int) -> None:
        if task := background.current():
            task.done, task.total = done, total

    wait_for("simulate")
    played = play_demo(part_of(report, 0.4, 0.8))
    wait_for("import")
    store_demo(store, played, part_of(report, 0.8, 0.95))
