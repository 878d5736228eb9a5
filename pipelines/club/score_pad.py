"""Keeping score at the table. Each deal is stored at once, so a match can be taken up again anywhere."""

from collections.abc import Sequence
from datetime import date
from typing import Any, Literal, NamedTuple

import pyarrow as pa

from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.errors import IllegalError, TrickbookError
from trickbook.engine.language import tr
from trickbook.engine.rules import Rules
from trickbook.pipelines.batch import Batch, Cohort
from trickbook.pipelines.importing.checking import check_entries
from trickbook.pipelines.importing.entries import Entry
from trickbook.pipelines.importing.labels import Labels, label_table, seating
from trickbook.pipelines.importing.storing import renumber
from trickbook.pipelines.readers.results import Pair, by_team
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.deals import add_deals, read_deals, remove_deals
from trickbook.pipelines.store.endings import mark_endings
from trickbook.pipelines.store.replacements import forget_match
from trickbook.pipelines.store.schema import next_ids
from trickbook.pipelines.store.sources import add_source, recount

Event = Literal["nat", "pit", "tegenpit", "makers revoke", "defenders revoke", "passed"]


class Jotting(NamedTuple):
    """What the scorer enters for a deal. An event takes the place of counted points."""

    maker_team: int | None = None
    maker: int | None = None
    trump: int | None = None
    bid: int | None = None
    tricks: int | None = None  # the makers'
    points: tuple[int | None, int | None] = (None, None)
    roem: Pair = (0, 0)
    event: Event | None = None


class PadDeal(NamedTuple):
    number: int
    jotting: Jotting
    score: Pair
    made: bool | None
    ends_match: bool


class Pad(NamedTuple):
    source_id: int
    match_id: int
    rules: Rules
    labels: Labels
    deals: list[PadDeal]

    @property
    def totals(self) -> Pair:
        return sum(deal.score[0] for deal in self.deals), sum(deal.score[1] for deal in self.deals)

    @property
    def is_finished(self) -> bool:
        return any(deal.ends_match for deal in self.deals)

    @property
    def next_number(self) -> int:
        return self.deals[-1].number + 1 if self.deals else 1


def start_pad(store: Store, rules: Rules, players: Sequence[str | None], played_on: date | None) -> int:
    """Begin a match, and return its source. `players` are by seat."""
    labels = Labels(None, played_on, *seating(tuple(players)))
    name = " – ".join(filter(None, labels.teams)) or rules.title
    with store.write() as connection:
        source_id, [match_id] = add_source(connection, "score pad", name), next_ids(connection, "match")
        values = [source_id, match_id, rules.name, played_on, list(labels.players)]
        connection.execute("INSERT INTO score_pads VALUES (?, ?, ?, ?, ?)", values)
    return source_id


def recent_pads(store: Store, most: int = 8) -> list[Pad]:
    with store.read() as connection:
        found = connection.execute(
            "SELECT source_id FROM score_pads ORDER BY 1 DESC LIMIT ?", [most]
        ).fetchall()
        return [_load(connection, source_id) for (source_id,) in found]


def load_pad(store: Store, source_id: int) -> Pad:
    with store.read() as connection:
        return _load(connection, source_id)


def score_of(rules: Rules, jotting: Jotting) -> PadDeal:
    """What a jotting would come to, without storing it."""
    return _as_pad_deal(rules, _checked(rules, jotting, 1)[0])


def write_deal(
    store: Store, source_id: int, number: int, jotting: Jotting, *, correcting: bool = False
) -> None:
    deals = _checked(load_pad(store, source_id).rules, jotting, number)
    with store.write() as connection:
        pad = _load(connection, source_id)
        if correcting:
            remove_deals(connection, [_deal_id(connection, pad, number)])
        elif number != pad.next_number:
            raise _changed_elsewhere()
        labels = label_table([pad.labels]).append_column("match_id", pa.array([pad.match_id]))
        add_deals(connection, source_id, Batch(Cohort(pad.rules), deals, labels))
        _after_change(connection, pad)


def strike_deal(store: Store, source_id: int, number: int) -> None:
    """Take a deal out, and move the later ones up."""
    with store.write() as connection:
        pad = _load(connection, source_id)
        remove_deals(connection, [_deal_id(connection, pad, number)])
        later = "SELECT deal_id, deal_no - 1 FROM deal_rows WHERE match_id = ? AND deal_no > ?"
        renumber(connection, dict(connection.execute(later, [pad.match_id, number]).fetchall()))
        _after_change(connection, pad)


def _after_change(connection: Connection, pad: Pad) -> None:
    forget_match(connection, pad.match_id)
    recount(connection, mark_endings(connection, [pad.match_id]))


def _load(connection: Connection, source_id: int) -> Pad:
    query = "SELECT match_id, rules, played_on, players FROM score_pads WHERE source_id = ?"
    for match_id, name, played_on, players in connection.execute(query, [source_id]).fetchall():
        rules, batches = Rules.of(name), read_deals(connection, "match_id = ?", [match_id])
        deals = [_as_pad_deal(rules, deal) for batch in batches for deal in batch.deals]
        return Pad(source_id, match_id, rules, Labels(None, played_on, *players), deals)
    raise TrickbookError(tr("This match is no longer on the score pad."))


def _deal_id(connection: Connection, pad: Pad, number: int) -> int:
    query = "SELECT deal_id FROM deal_rows WHERE match_id = ? AND deal_no = ?"
    for (deal_id,) in connection.execute(query, [pad.match_id, number]).fetchall():
        return int(deal_id)
    raise _changed_elsewhere()


def _changed_elsewhere() -> TrickbookError:
    return TrickbookError(
        tr("The match was changed elsewhere in the meantime. Check the sheet, and try again.")
    )


def _checked(rules: Rules, jotting: Jotting, number: int) -> Array:
    values = {name: value for name, value in _values(rules, jotting).items() if value is not None}
    entry = Entry(values | {"deal": number, "detail": "result"}, Cohort(rules), Labels())
    deals, reasons = check_entries(rules, [entry])
    if reasons:
        raise IllegalError(reasons[0][0].upper() + reasons[0][1:])
    return deals


def _values(rules: Rules, jotting: Jotting) -> dict[str, Any]:
    team, event = jotting.maker_team, jotting.event
    if event == "passed":
        return {"passed": True}
    if team is None:
        raise IllegalError(tr("Choose who took the contract."))
    values: dict[str, Any] = {
        "maker_team": team,
        "maker": jotting.maker,
        "trump": jotting.trump,
        "bid": jotting.bid,
    }
    if rules.game == "klaverjassen":
        values["roem"] = jotting.roem
    if event in ("makers revoke", "defenders revoke"):
        return values | {"revoke_team": team ^ (event == "defenders revoke")}
    tricks = {"pit": rules.tricks, "tegenpit": 0}.get(event or "", jotting.tricks)
    if tricks is not None:
        values["tricks"] = by_team(team, tricks, rules.tricks - tricks)
    if event == "nat":
        return values | {"made": False, "pit": None if tricks is not None else False}
    if event is None and rules.game != "tarneeb":
        values |= {"points": jotting.points, "pit": None if tricks is not None else False}
    return values


def _as_pad_deal(rules: Rules, deal: Any) -> PadDeal:
    team, maker, trump, bid, made = (
        None if deal[name] == UNKNOWN else int(deal[name])
        for name in ("maker_team", "maker", "trump", "bid", "made")
    )
    event, (roem_a, roem_b) = _event(rules, deal), deal["roem"].clip(0).tolist()
    tricks = None if team is None or deal["tricks"][0] == UNKNOWN or event else int(deal["tricks"][team])
    points = (
        (None, None)
        if event or deal["points"][0] == UNKNOWN
        else (int(deal["points"][0]), int(deal["points"][1]))
    )
    jotting = Jotting(team, maker, trump, bid, tricks, points, (roem_a, roem_b), event)
    score = int(deal["score"][0]), int(deal["score"][1])
    return PadDeal(
        int(deal["deal_no"]), jotting, score, None if made is None else bool(made), bool(deal["ends_match"])
    )


def _event(rules: Rules, deal: Any) -> Event | None:
    if deal["passed"]:
        return "passed"
    if deal["revoke_team"] != UNKNOWN:
        return "makers revoke" if deal["revoke_team"] == deal["maker_team"] else "defenders revoke"
    if rules.game == "tarneeb":
        return None
    if deal["pit"] == 1:
        return "pit" if deal["made"] == 1 else "tegenpit"
    return "nat" if deal["points"][0] == UNKNOWN else None
