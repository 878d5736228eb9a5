"""Storing a deal that was entered card by card. It is a deal among people, like any other in a log."""

from collections.abc import Sequence
from datetime import date

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.engine.state import State
from trickbook.pipelines.club.score_pad import Pad, PadDeal, correct_deal, load_pad, write_deal
from trickbook.pipelines.importing import Options, Upload, import_file
from trickbook.pipelines.play.recording import recorded
from trickbook.pipelines.review.scenes import log_line
from trickbook.pipelines.review.solving import NamedDeal
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store


def keep_alone(store: Store, end: State, players: Sequence[str], played_on: date | None) -> int:
    """As an import of one line, so that it is recognised a second time and can be undone. Returns the deal's id.

    The second time, the names and the date correct the stored ones.
    """
    line = log_line(NamedDeal(end.rules, recorded(end)[0]))
    upload = Upload(f"{tr('Entered deal')}.jsonl", line.encode())
    report = import_file(store, upload, Options(players=players, played_on=played_on, similar="replace"))
    if not report.stored_any:
        raise report.error or TrickbookError(
            " ".join([*(each.reason for each in report.rejected), *report.notes])
        )
    chosen, values = Filters(source=report.source_id).deal_condition()
    with store.read() as connection:
        return int(
            connection.execute(f"SELECT max(deal_id) FROM deal_rows WHERE {chosen}", values).fetchall()[0][0]
        )


def keep_on_pad(store: Store, pad: Pad, jotted: PadDeal | None, end: State) -> int:
    """In the place of a deal that was jotted down, or else as the next. Returns the deal's id."""
    deals = recorded(end)
    with store.write() as connection:
        twin = "SELECT deal_id FROM deal_rows WHERE match_id = ? AND [hands_0, hands_1, hands_2, hands_3] = ?"
        for (deal_id,) in connection.execute(twin, [pad.match_id, deals["hands"][0].tolist()]).fetchall():
            if not jotted or deal_id != jotted.deal_id:
                raise TrickbookError(tr("This match has a deal with these very hands already."))
        if jotted:
            correct_deal(store, pad.source_id, jotted, deals)
            return jotted.deal_id
        write_deal(store, pad.source_id, pad.next_number, deals)
        return load_pad(store, pad.source_id).newest_id
