"""From the command to the first chart in a browser: with nothing compiled or stored, and then again.

As a user's would, the browser keeps its cache and the address stays the same.

python tests/benchmarks/start.py
"""

import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.browser import browsing, free_port, serving

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, browsing(f"{folder}/profile") as browser:
        port, places = free_port(), {"TRICKBOOK_DB": f"{folder}/new.duckdb", "TRICKBOOK_CACHE": folder}
        for label in ("first start", *["later start"] * 5):
            page = browser.new_page()
            page.wait_for_timeout(2000)  # a new tab is busy for a while
            start = time.perf_counter()
            with serving(None, env=places, port=port) as address:
                page.goto(address)
                page.wait_for_selector(".js-plotly-plot .main-svg")
                print(f"{label}: {time.perf_counter() - start:.1f} s")
            page.close()
