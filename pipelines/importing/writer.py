"""Carrying out a plan, inside the caller's transaction."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from trickbook.engine.core.records import Array
from trickbook.pipelines.batch import Batch
from trickbook.pipelines.importing.labels import label_table
from trickbook.pipelines.importing.match_groups import LOOSE
from trickbook.pipelines.importing.plan import KNOWN, NEW, REWRITTEN, Plan
from trickbook.pipelines.importing.staging import Stage
from trickbook.pipelines.progress import Progress
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.deals import add_deals, hold_deals, read_deals, remove_deals
from trickbook.pipelines.store.matches import mark_endings
from trickbook.pipelines.store.replacements import follow_loose_deals, set_aside
from trickbook.pipelines.store.schema import next_ids
from trickbook.pipelines.store.short_matches import count_as_finished
from trickbook.pipelines.store.sources import recount


def carry_out(connection: Connection, source_id: int, stage: Stage, plan: Plan, progress: Progress) -> None:
    writing = np.isin(plan.fate, (NEW, REWRITTEN))
    chosen = stage.index[writing]
    holders = _holders(connection, np.append(plan.twin[writing], np.array(list(plan.relabelled), np.int64)))
    outgoing = plan.outgoing
    if outgoing or plan.renumbered:
        set_aside(connection, source_id, [*outgoing, *plan.renumbered])
    renumber(connection, plan.renumbered)
    relabelled = list(_relabelled(connection, plan))
    if outgoing:
        remove_deals(connection, outgoing)
    if (plan.fate == KNOWN).any():
        hold_deals(connection, source_id, plan.twin[plan.fate == KNOWN].tolist())

    match_ids, twins = _match_ids(connection, chosen, plan), []
    for cohort, deals, rows in stage.batches(chosen):
        add_deals(connection, source_id, Batch(cohort, deals, _labels(stage, plan, rows, match_ids)))
        twins.append(plan.twin[rows.index])
        progress(sum(map(len, twins)), len(chosen))
    for batch, old_ids in relabelled:
        add_deals(connection, source_id, batch)
        twins.append(old_ids)
    if len(holders):
        _pass_on(connection, source_id, holders, np.concatenate(twins))
    recount(connection, mark_endings(connection, match_ids.values()))
    if ended := [match_ids[match] for match in stage.ended & match_ids.keys()]:
        count_as_finished(connection, ended, source_id)


def _relabelled(connection: Connection, plan: Plan) -> Iterator[tuple[Batch, Array]]:
    """The stored deals that only get other labels, and the ids that they have now."""
    ids = list(plan.relabelled)
    for batch in read_deals(connection, "deal_id IN (SELECT unnest(?))", [ids]) if ids else ():
        old = batch.labels
        assert old is not None
        labels = label_table([plan.relabelled[deal_id] for deal_id in old["deal_id"].to_pylist()])
        yield (
            Batch(batch.cohort, batch.deals, labels.append_column("match_id", old["match_id"])),
            old["deal_id"].to_numpy(),
        )


def _match_ids(connection: Connection, chosen: pd.DataFrame, plan: Plan) -> dict[int, int]:
    fresh = [
        match
        for match in np.unique(chosen["match"]).tolist()
        if match != LOOSE and match not in plan.match_ids
    ]
    return plan.match_ids | dict(zip(fresh, next_ids(connection, "match", len(fresh)), strict=True))


def _labels(stage: Stage, plan: Plan, rows: pd.DataFrame, match_ids: dict[int, int]) -> pa.Table:
    kinds, labels = rows.groupby(["labels", "match"], sort=False), stage.labels
    keys = kinds.size().index.tolist()
    table = label_table(
        [labels[own].filled_from(plan.match_labels.get(match, labels[own])) for own, match in keys]
    )
    ids = pa.array([match_ids.get(match) for _, match in keys], pa.int64())
    return table.append_column("match_id", ids).take(kinds.ngroup().to_numpy())


def renumber(connection: Connection, numbers: dict[int, int]) -> None:
    if numbers:
        connection.register("moved", pa.table({"deal_id": list(numbers), "number": list(numbers.values())}))
        owners = connection.execute(
            "UPDATE deal_rows SET deal_no = number FROM moved WHERE moved.deal_id = deal_rows.deal_id RETURNING source_id"
        ).fetchall()
        connection.unregister("moved")
        recount(connection, sorted({owner for (owner,) in owners}))


def _holders(connection: Connection, deal_ids: Array) -> pd.DataFrame:
    connection.register("outgoing", pa.table({"deal_id": deal_ids[deal_ids > 0]}))
    found = connection.execute(
        """SELECT source_id, deal_id AS twin FROM deal_rows SEMI JOIN outgoing USING (deal_id)
           UNION SELECT source_id, deal_id FROM holdings SEMI JOIN outgoing USING (deal_id)"""
    ).df()
    connection.unregister("outgoing")
    return found


def _pass_on(connection: Connection, source_id: int, holders: pd.DataFrame, twins: Array) -> None:
    """Each source that held a replaced deal now holds its replacement, so that its match stays whole."""
    added = connection.execute(
        "SELECT deal_id FROM deal_rows WHERE source_id = ? ORDER BY deal_id", [source_id]
    ).df()
    follow_loose_deals(connection, twins.tolist(), added["deal_id"].tolist())
    successors = holders.merge(added.assign(twin=twins), on="twin")
    for holder in successors["source_id"].unique().tolist():
        hold_deals(connection, holder, successors["deal_id"][successors["source_id"] == holder].tolist())
