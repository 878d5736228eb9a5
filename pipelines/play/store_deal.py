"""Storing a deal that was entered card by card. It is a deal among people, like any other in a log."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.engine.state import State
from trickbook.pipelines.club.score_pad import Pad, PadDeal, correct_deal, load_pad, relabel_deals, write_deal
from trickbook.pipelines.importing import Options, Upload, import_file
from trickbook.pipelines.importing.labels import Labels, seating
from trickbook.pipelines.play.deal_record import recorded
from trickbook.pipelines.review.positions import NamedDeal
from trickbook.pipelines.review.scenes import log_line
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.queries import column, scalar

_SAME_HANDS = "[hands_0, hands_1, hands_2, hands_3] = ?"


class Earlier(NamedTuple):
    players: tuple[str | None, ...] = (None,) * 4
    played_on: date | None = None
    competition: str | None = None


def stored_alone(store: Store, hands: tuple[int, ...]) -> Earlier | None:
    """The real people's deal with these hands that is in no match, if there is one."""
    query = f"""SELECT (player_0, player_1, player_2, player_3), played_on, competition
        FROM deal_rows JOIN cohorts USING (cohort_id) LEFT JOIN seatings USING (seating_id)
        WHERE match_id IS NULL AND bots IS NULL AND NOT cohorts.made_up AND {_SAME_HANDS} ORDER BY deal_id DESC"""
    return next((Earlier(*row) for row in store.rows(query, list(hands))), None)


def keep_alone(store: Store, end: State, players: Sequence[str], played_on: date | None) -> int:
    """As an import of one line, so that it is recognised a second time and can be undone. Returns the deal's id.

    The second time, it corrects the stored deal, with its names and its date.
    """
    deal = recorded(end)[0]
    upload = Upload(f"{tr('Entered deal')}.jsonl", log_line(NamedDeal(end.rules, deal)).encode())
    competition = (stored_alone(store, tuple(deal.hands.tolist())) or Earlier()).competition
    options = Options(players=players, played_on=played_on, similar="replace", competition=competition)
    report = import_file(store, upload, options)
    if not report.stored_any:
        raise report.error or TrickbookError(
            " ".join([*(each.reason for each in report.rejected), *report.notes])
        )
    chosen, values = Filters(source=report.source_id).deal_condition()
    with store.write() as connection:
        deal_id = scalar(connection, f"SELECT max(deal_id) FROM deal_rows WHERE {chosen}", *values)
        # An import ignores changes of capitals or accents, and a removed name, so set the names here.
        relabel_deals(connection, f"deal_id = {deal_id:d}", Labels(None, played_on, *seating(tuple(players))))
    return int(deal_id)


def keep_on_pad(store: Store, pad: Pad, jotted: PadDeal | None, end: State) -> int:
    """In the place of a deal that was jotted down, or else as the next. Returns the deal's id."""
    deals = recorded(end)
    with store.write() as connection:
        twin = f"SELECT deal_id FROM deal_rows WHERE match_id = ? AND {_SAME_HANDS}"
        for deal_id in column(connection, twin, pad.match_id, deals["hands"][0].tolist()):
            if not jotted or deal_id != jotted.deal_id:
                raise TrickbookError(tr("This match has a deal with these very hands already."))
        if jotted:
            correct_deal(store, pad.source_id, jotted, deals)
            return jotted.deal_id
        write_deal(store, pad.source_id, pad.next_number, deals)
        return load_pad(store, pad.source_id).newest_id
