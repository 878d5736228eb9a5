"""Fewer deals for what Trickbook plays unasked, where a test does not look at the figures.

As a program, this is the `trickbook` command with those sizes.
"""

import os
import sys
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest import mock

from trickbook.pipelines.cache import Cache

_OPTIONS = {
    "play-or-pass": {"deals": "1000"},
    **{name: {"situations": "200"} for name in ("which-suit", "opening-lead", "what-to-lead")},
    **{
        name: {"deals": "1000"} for name in ("variant-differences", "variant-changes", "chosen-against-drawn")
    },
}
_CONSTANTS = {
    "pipelines.strategy.race": {"_STAGES": (40, 100), "_ROUND": 250, "_FEWEST": 100, "_MOST_WORK": 100_000},
    "pipelines.strategy.advice": {"_DEALS_WITHOUT_A_CHOICE": 400, "_DEALS_AT_OTHER_TABLES": 100},
    "pipelines.play.debrief": {"_DEALS_FOR_A_CALL": 100},
    "pipelines.experiments.checks": {
        "_AT_A_TABLE": (100, 20),
        "_WITH_OPEN_CARDS": {"points": (10, 200), "tricks": (5, 200)},
        "_DUEL_DEALS": 300,
    },
}
_PAGE_CONSTANTS = {
    "dashboard.views.variants": {"_DEALS_BESIDE_PRESETS": 500, "_DEALS_IN_MATCHES": 2000},
    "dashboard.views.lab.front": {"_DEALS_FOR_A_PLAN": 1000},
}
_results = Cache(600)

# The first lines of a Python program that is to run with those sizes.
PREAMBLE = f"""import sys; sys.path.append({str(Path(__file__).parents[1])!r})
from support.small_charts import small_charts
(_small := small_charts()).__enter__()
"""


@contextmanager
def small_charts():
    from support.reviews import rough_calls
    from trickbook.dashboard.charts.catalogue import catalogue
    from trickbook.pipelines.experiments.claims import CLAIMS
    from trickbook.pipelines.experiments.design import USUAL_SITUATIONS

    claims = {name: replace(claim, situations=200) for name, claim in CLAIMS.items() if claim.is_current}
    # A result is cached without these sizes, so keep it away from the tests that do look at figures.
    folder = Path(os.environ["TEST_RESULTS"] + "-small")
    with _all_of(
        mock.patch.multiple(
            "trickbook.pipelines.recipes", results_folder=lambda: folder, _in_memory=_results
        ),
        mock.patch.dict(CLAIMS, claims),
        mock.patch.dict(USUAL_SITUATIONS, play=1000, solver=10),
        rough_calls(),
        *(mock.patch.dict(catalogue()[name].options, size) for name, size in _OPTIONS.items()),
        *_patches(_CONSTANTS),
    ):
        yield


def small_pages():
    """For what the pages size by themselves. It is apart from `small_charts` because it loads Streamlit."""
    return _all_of(*_patches(_PAGE_CONSTANTS))


def _patches(constants):
    return (mock.patch.multiple(f"trickbook.{module}", **values) for module, values in constants.items())


@contextmanager
def _all_of(*patches):
    with ExitStack() as stack:
        for patch in patches:
            stack.enter_context(patch)
        yield


def _run():
    from trickbook.cli import main
    from trickbook.dashboard.runtime import interpreter, preload

    tune, wait, patches = interpreter.tune_for_pages, preload.wait, ExitStack()

    # The server calls this once it has loaded the charts, so it starts in the same order as for a user.
    def shrink_and_tune():
        from trickbook.pipelines.simulation import demo

        patches.enter_context(small_charts())
        if "--db" in sys.argv:
            patches.enter_context(mock.patch.object(interpreter, "_free_memory"))
        demo.play_demo = partial(demo.play_demo, deals=1000)
        tune()

    # Pages register their components, so only a page's own run may import them.
    def wait_and_shrink():
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        wait()
        if get_script_run_ctx(suppress_warning=True):
            if "--db" in sys.argv:  # only the test of the first start goes on to open every page
                patches.enter_context(mock.patch("trickbook.dashboard.precompute._precompute"))
            patches.enter_context(small_pages())
            preload.wait = wait

    interpreter.tune_for_pages, preload.wait = shrink_and_tune, wait_and_shrink
    main()


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[1]))
    _run()
