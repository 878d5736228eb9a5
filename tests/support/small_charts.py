"""Fewer deals for the charts that a page plays unasked, where a test does not look at their figures.

As a program, this is the `trickbook` command with those sizes. Its first argument is the folder for played results.
"""

import sys
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest import mock

_SIZES = {
    "play-or-pass": {"deals": "2000"},
    "which-suit": {"situations": "200"},
    "opening-lead": {"situations": "200"},
}


@contextmanager
def small_charts():
    from trickbook.dashboard.charts.catalogue import catalogue
    from trickbook.pipelines.experiments.claims import CLAIMS

    claims = {name: replace(claim, situations=200) for name, claim in CLAIMS.items() if claim.is_current}
    with ExitStack() as stack:
        stack.enter_context(mock.patch.dict(CLAIMS, claims))
        for name, size in _SIZES.items():
            stack.enter_context(mock.patch.dict(catalogue()[name].options, size))
        yield


def small_presets():
    """The Variants page chooses this chart's size by itself."""
    from trickbook.dashboard.charts.catalogue import catalogue

    chart = catalogue()["variant-presets"]
    small = replace(chart, query=lambda group, options: chart.query(group, {**options, "deals": "500"}))
    return mock.patch.dict(catalogue(), {chart.name: small})


def small_demo():
    from trickbook.pipelines.simulation import demo

    return mock.patch.object(demo, "play_demo", partial(demo.play_demo, deals=2000))


def _but_for_precomputing(start):
    return lambda key, *work: None if key[0] == "precompute" else start(key, *work)


def _run(results):
    from trickbook.cli import main
    from trickbook.dashboard.runtime import background, interpreter

    tune, patches = interpreter.tune_for_pages, ExitStack()

    # The server calls this once it has loaded the charts, so it starts in the same order as for a user.
    def shrink_and_tune():
        from support.reviews import rough_calls

        patches.enter_context(small_charts())
        patches.enter_context(small_presets())
        patches.enter_context(mock.patch("trickbook.pipelines.recipes.results_folder", lambda: results))
        patches.enter_context(small_demo())
        patches.enter_context(rough_calls())
        if "--db" in sys.argv:  # only the test of the first start goes on to open every page
            patches.enter_context(mock.patch.object(background, "start", _but_for_precomputing(background.start)))
        tune()

    with mock.patch.object(interpreter, "tune_for_pages", shrink_and_tune):
        main()


if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[1]))
    _run(Path(sys.argv.pop(1)))
