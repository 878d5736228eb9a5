import subprocess
import sys

from trickbook.dashboard.runtime import chart_answers, first_start
from trickbook.dashboard.widgets import getting_ready
from trickbook.engine import warm_up
from trickbook.pipelines import precompile


def test_a_step_is_pending_until_it_is_done_or_the_process_has_failed(tmp_path, monkeypatch):
    monkeypatch.setattr(precompile, "cache_folder", lambda: tmp_path)
    waits = [sys.executable, "-c", "input()"]
    with subprocess.Popen(waits, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: process)
        compiler, seen = precompile.Precompiler(), []
        assert not compiler.is_pending("first")
        compiler.start()

        def look():
            seen.append([compiler.is_pending(step) for step in ("first", "second", "never")])

        monkeypatch.setattr(warm_up, "STEPS", {"first": look, "second": look})
        precompile._compile()
        precompile._compile()  # which finds nothing left to do
        look()
        assert seen == [[True, True, True], [False, True, True], [False, False, True]]
        later = precompile.Precompiler()
        later.start()
        assert not later.is_pending("never")
    assert not compiler.is_pending("never")


def test_pages_wait_for_steps_that_exist_and_can_say_so():
    needed = {*getting_ready._NEEDS.values(), *chart_answers._TRIED_WITH.values(), "simulate", "import"}
    assert needed == first_start._COMPILING.keys() <= warm_up.STEPS.keys()
