"""What a command costs, for the benchmarks. Linux only."""

import os
import subprocess
import sys
import time

TRICKBOOK = [sys.executable, "-m", "trickbook"]


def cost_of(*arguments):
    start = time.perf_counter()
    process = subprocess.Popen([*TRICKBOOK, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return f"{seconds:.1f} s, {cpu:.1f} CPU s, {usage.ru_maxrss / 1024:.0f} MB"
