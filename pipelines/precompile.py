"""Compiling the engine into its cache in a process of its own. In a thread, the compiler would hold the GIL."""

import atexit
import subprocess
import sys
from pathlib import Path

import filelock

from trickbook.engine.core.compile_cache import cache_folder

_ALL = "all"


class Precompiler:
    """Its steps are those of `engine.warm_up`. Each leaves an empty file in the cache when it is done."""

    _process: "subprocess.Popen[bytes] | None" = None

    def start(self) -> None:
        if (marker := _marker(_ALL)) and not marker.exists():
            # If it fails, the server compiles what it needs by itself, and can report the cause.
            command, nowhere = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
            self._process = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
            atexit.register(self._process.kill)

    def is_pending(self, step: str) -> bool:
        """Whether the process has yet to finish this step, so that it pays to wait."""
        if self._process is None or self._process.poll() is not None:
            return False
        return not ((marker := _marker(step)) and marker.exists())


COMPILER = Precompiler()


def _marker(step: str) -> Path | None:
    return Path(folder, f"{step}.done") if (folder := cache_folder()) else None


def _compile() -> None:
    from trickbook.engine.warm_up import STEPS

    # A second server waits for the first, and then finds the work done.
    with filelock.FileLock(f"{_marker(_ALL)}.lock"):
        for name in (*STEPS, _ALL):
            if (marker := _marker(name)) and not marker.exists():
                if name in STEPS:
                    STEPS[name]()
                marker.touch()


if __name__ == "__main__":
    _compile()
