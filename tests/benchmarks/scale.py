"""Simulating, storing and exporting at scale. Linux only; it needs about 3 GB of disk.

python tests/benchmarks/scale.py [DEALS]
"""

import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.timing import TRICKBOOK, cost_of


def measured(label, *arguments):
    print(f"{label}: {cost_of(*arguments)}", flush=True)


def storing(folder, deals):
    measured("warming up", "simulate", "--bots", "basic", "--rules", "rotterdam", "--deals", 100, "--dry-run")
    measured(
        "compare, 100,000 deals",
        "compare",
        "rotterdam",
        "amsterdam",
        "--bots",
        "basic",
        "--deals",
        100_000,
        "--seed",
        1,
    )
    for size in (deals // 100, deals // 10, deals):
        database = folder / f"{size}.duckdb"
        measured(
            f"simulate {size:,}",
            *("simulate", "--bots", "basic"),
            "--rules",
            "rotterdam",
            "--deals",
            size,
            "--seed",
            1,
            "--db",
            database,
        )
        print(f"  {database.stat().st_size / size:.0f} bytes a deal")
    for size in (deals // 100, deals // 10):
        measured(
            f"export {size:,} to Parquet",
            "export",
            "--out",
            folder / "deals.parquet",
            "--db",
            folder / f"{size}.duckdb",
        )
    command = [
        *TRICKBOOK,
        *("simulate", "--bots", "basic"),
        "--rules",
        "rotterdam",
        "--deals",
        "100000000",
        "--db",
        folder / "stopped.duckdb",
    ]
    waits = []
    for delay in (3, 4, 5, 6):
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            time.sleep(delay)
            process.send_signal(signal.SIGINT)
            start = time.perf_counter()
        waits.append(time.perf_counter() - start)
    print(f"Ctrl-C stops a simulation in at most {max(waits):.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        storing(Path(scratch), int(sys.argv[1]) if len(sys.argv) > 1 else 10_000_000)
