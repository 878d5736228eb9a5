"""From the command to the first chart in a browser: with nothing compiled or stored, and then again.

python tests/benchmarks/start.py
"""

import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.browser import browsing, new_page, serving

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, browsing() as browser:
        for label in ("first start", "later start", "later start"):
            page, start = new_page(browser), time.perf_counter()
            with serving(
                None, env={"TRICKBOOK_DB": f"{folder}/new.duckdb", "TRICKBOOK_CACHE": folder}
            ) as address:
                page.goto(address)
                page.wait_for_selector(".js-plotly-plot .main-svg")
                print(f"{label}: {time.perf_counter() - start:.1f} s")
            page.close()
