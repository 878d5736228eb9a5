"""People's matches for tests: bots' deals under made-up names."""

from datetime import date, timedelta

import pyarrow as pa

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run, play_matches
from trickbook.pipelines.batch import Batch, Cohort, join_deals
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.groups import find_groups
from trickbook.pipelines.store.deals import add_deals
from trickbook.pipelines.store.schema import next_ids
from trickbook.pipelines.store.sources import add_source

FOUR = ("Anna", "Bram", "Cor", "Daan")
AWKWARD = ("=1+1", "<b>x</b>", "![x](y)", "O'Brien", "ليلى", "{seat} %s :smile:")


def add_matches(store, seatings, rules="rotterdam", bots="basic", seed=7, edit=None, made_up=False):
    """A match for each seating, a week apart. `edit` may change the deals. Returns them."""
    rules, parts, labels = Rules.of(rules), [], []
    with store.write() as connection:
        ids = next_ids(connection, "match", len(seatings))
        for number, (match_id, players) in enumerate(zip(ids, seatings, strict=True), 1):
            parts.append(play_matches(Run(rules, Lineup.of(bots), seed), range(number, number + 1), 1000))
            row = {"match_id": match_id, "played_on": date(2026, 1, 2) + timedelta(weeks=match_id)}
            labels += [row | {f"player_{seat}": name for seat, name in enumerate(players)}] * len(parts[-1])
        deals = join_deals(parts)
        deals["match_no"] = UNKNOWN
        if edit:
            edit(deals)
        source_id = add_source(connection, "import", "made-up")
        add_deals(
            connection, source_id, Batch(Cohort(rules, made_up=made_up), deals, pa.Table.from_pylist(labels))
        )
    return deals


def group_of(store, **filters):
    return find_groups(store, Filters(**filters).resolved(store))[0]
