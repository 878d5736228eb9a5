"""Every chart of the demo at every size and in every language, measured for clipped, overlapping or tiny text.

python tests/benchmarks/pictures.py [CHART...]
"""

import sys
import tempfile
from itertools import product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.pictures import faults_in
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.catalogue import catalogue
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.export import as_svg
from trickbook.dashboard.charts.look import SIZES
from trickbook.dashboard.charts.picture import Finish, picture
from trickbook.engine.language import speaking
from trickbook.pipelines.languages import LANGUAGES, language
from trickbook.pipelines.review.job import review
from trickbook.pipelines.selection import PEOPLE, Filters
from trickbook.pipelines.simulation.demo import add_demo
from trickbook.pipelines.store.database import Store

# People's charts have the bots beside them, and so are the most crowded.
GROUPS = (Filters("klaverjassen", played_by=PEOPLE), Filters("tarneeb", played_by=PEOPLE), Filters())


def with_data(store, name):
    found = [answer(store, Request(name, filters)) for filters in GROUPS]
    return list({each.footer: each for each in found if not each.table.empty}.values())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        store, pictures, faulty = Store.at(f"{folder}/demo.duckdb"), 0, 0
        add_demo(store)
        review(store, Filters(played_by=PEOPLE), None)
        for name in sys.argv[1:] or catalogue():
            if not (answers := with_data(store, name)):
                print(f"{name}: no data")
            for found, size, code in product(answers, SIZES, LANGUAGES):
                with speaking(language(code)):
                    faults = faults_in(as_svg(picture(found, Finish(size))))
                pictures, faulty = pictures + 1, faulty + bool(faults)
                if faults:
                    print(name, found.game, size, code, f"{len(faults)}:", faults[:2], flush=True)
    print(f"{faulty} of {pictures} pictures have a fault")
