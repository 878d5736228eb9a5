"""Keeping score at the table. Each deal is stored at once, so a match can be taken up again anywhere."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any, Literal, NamedTuple

import pyarrow as pa

from trickbook.engine.core.deal import CARDS
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.errors import IllegalError, TrickbookError
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import tr
from trickbook.pipelines.batch import Batch, Cohort
from trickbook.pipelines.competitions import competition_named
from trickbook.pipelines.importing.deal_checks import check_entries
from trickbook.pipelines.importing.entries import Entry
from trickbook.pipelines.importing.labels import Labels, label_table, seating
from trickbook.pipelines.importing.writer import renumber
from trickbook.pipelines.readers.deal_scoring import Pair, by_team
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.deals import add_deals, read_deals, remove_deals
from trickbook.pipelines.store.matches import mark_endings
from trickbook.pipelines.store.moves import move
from trickbook.pipelines.store.replacements import forget_match
from trickbook.pipelines.store.schema import next_ids
from trickbook.pipelines.store.seatings import add_seatings
from trickbook.pipelines.store.sources import add_source, recount

Event = Literal["nat", "pit", "tegenpit", "makers revoke", "defenders revoke", "passed"]
MOST_ROEM = 1000  # for one team in one deal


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
    doubled: int | None = None


class PadDeal(NamedTuple):
    deal_id: int  # it outlasts corrections, while the number changes when an earlier deal is struck
    number: int
    jotting: Jotting
    score: Pair
    made: bool | None
    ends_match: bool
    has_cards: bool


class Pad(NamedTuple):
    source_id: int
    match_id: int
    rules: Rules
    labels: Labels
    deals: list[PadDeal]
    competition: str | None = None

    @property
    def name(self) -> str:
        return _name(self.rules, self.labels)

    @property
    def totals(self) -> Pair:
        return sum(deal.score[0] for deal in self.deals), sum(deal.score[1] for deal in self.deals)

    @property
    def is_finished(self) -> bool:
        return any(deal.ends_match for deal in self.deals)

    @property
    def next_number(self) -> int:
        return self.deals[-1].number + 1 if self.deals else 1

    @property
    def newest_id(self) -> int:
        return max((deal.deal_id for deal in self.deals), default=0)

    def deal(self, deal_id: int) -> PadDeal | None:
        return next((deal for deal in self.deals if deal.deal_id == deal_id), None)


def start_pad(
    store: Store,
    rules: Rules,
    players: Sequence[str | None],
    played_on: date | None,
    competition: str | None = None,
) -> int:
    """Begin a match, and return its source. `players` are by seat."""
    labels = Labels(None, played_on, *seating(tuple(players)))
    with store.write() as connection:
        source_id = add_source(connection, "score pad", _name(rules, labels))
        [match_id], competition = next_ids(connection, "match"), competition_named(store, competition)
        values = [source_id, match_id, rules.name, played_on, list(labels.players), competition]
        connection.execute("INSERT INTO score_pads VALUES (?, ?, ?, ?, ?, ?)", values)
    return source_id


def relabel_pad(store: Store, source_id: int, players: Sequence[str | None], played_on: date | None) -> None:
    """Change who played and when, also in the deals that are stored already."""
    labels = Labels(None, played_on, *seating(tuple(players)))
    with _editing(store, source_id) as (connection, pad):
        values = [played_on, list(labels.players), source_id]
        connection.execute("UPDATE score_pads SET played_on = ?, players = ? WHERE source_id = ?", values)
        connection.execute(
            "UPDATE source_rows SET name = ? WHERE source_id = ?", [_name(pad.rules, labels), source_id]
        )
        relabel_deals(connection, f"match_id = {pad.match_id:d}", labels)


def relabel_deals(connection: Connection, condition: str, labels: Labels) -> None:
    """Give the deals that meet an SQL condition these real players and this date."""
    connection.register("labels", label_table([labels]).append_column("made_up", pa.array([False])))
    owners = connection.execute(
        f"""UPDATE deal_rows SET (played_on, seating_id) = (new.played_on, new.seating_id)
            FROM (SELECT played_on, seating_id FROM {add_seatings(connection, "labels")}) new
            WHERE {condition} RETURNING source_id""",
    ).fetchall()
    connection.unregister("labels")
    remove_deals(connection, [])  # which also drops the old names
    recount(connection, sorted({owner for (owner,) in owners}))


def move_pad(store: Store, source_id: int, competition: str | None) -> None:
    with store.write() as connection:
        move(connection, [load_pad(store, source_id).match_id], competition_named(store, competition))


def swap_seats(store: Store, source_id: int) -> None:
    """Swap the seats of team b's players. Only possible while no deal of the match has cards."""
    with _editing(store, source_id) as (connection, pad):
        if any(deal.has_cards for deal in pad.deals):
            raise _changed_elsewhere()
        connection.execute(
            "UPDATE deal_rows SET maker = 4 - maker WHERE match_id = ? AND maker % 2 = 1", [pad.match_id]
        )
        relabel_pad(
            store, source_id, [pad.labels.players[seat] for seat in (0, 3, 2, 1)], pad.labels.played_on
        )


def recent_pads(store: Store, most: int = 8) -> list[Pad]:
    with store.read():
        found = store.rows("SELECT source_id FROM score_pads ORDER BY 1 DESC LIMIT ?", most)
        return [load_pad(store, source_id) for (source_id,) in found]


def load_pad(store: Store, source_id: int) -> Pad:
    query = "SELECT match_id, rules, played_on, players, competition FROM score_pads WHERE source_id = ?"
    with store.read() as connection:
        for match_id, name, played_on, players, competition in store.rows(query, source_id):
            rules = Rules.of(name)
            deals = [
                _as_pad_deal(rules, deal_id, deal)
                for batch in read_deals(connection, "match_id = ?", [match_id])
                for deal_id, deal in zip(batch.deal_ids, batch.deals, strict=True)
            ]
            return Pad(source_id, match_id, rules, Labels(None, played_on, *players), deals, competition)
    raise TrickbookError(tr("This match is no longer on the score pad."))


def possible_events(rules: Rules) -> list[Event]:
    game = game_of(rules)
    possible: dict[Event, bool] = {
        "nat": game.has_card_points and game.has_calls,
        "pit": game.has_card_points,
        "tegenpit": game.has_card_points,
        "makers revoke": game.has_revokes,
        "defenders revoke": game.has_revokes,
        "passed": rules.options.get("all_pass") == "redeal",
    }
    return [event for event in possible if possible[event]]


def score_of(rules: Rules, jotting: Jotting) -> PadDeal:
    """The score of a jotted deal, without storing it."""
    return _as_pad_deal(rules, 0, _checked(rules, jotting, 1)[0])


def write_deal(store: Store, source_id: int, number: int, jotting: Jotting | Array) -> None:
    """Add the next deal, jotted or with its cards. If `number` is no longer next, someone else may have entered it."""
    with _editing(store, source_id) as (connection, pad):
        if number != pad.next_number:
            raise _changed_elsewhere()
        _store(connection, pad, _checked(pad.rules, jotting, number))


def correct_deal(store: Store, source_id: int, seen: PadDeal, jotting: Jotting | Array) -> None:
    with _editing(store, source_id) as (connection, pad):
        deals = _checked(pad.rules, jotting, _still_there(pad, seen).number)
        remove_deals(connection, [seen.deal_id])
        _store(connection, pad, deals)
        newest = "SELECT max(deal_id) FROM deal_rows WHERE match_id = ?"
        connection.execute(
            f"UPDATE deal_rows SET deal_id = ? WHERE deal_id = ({newest})", [seen.deal_id, pad.match_id]
        )


def strike_deal(store: Store, source_id: int, seen: PadDeal) -> None:
    """Take a deal out, and move the later ones up."""
    with _editing(store, source_id) as (connection, pad):
        number = _still_there(pad, seen).number
        remove_deals(connection, [seen.deal_id])
        renumber(connection, {deal.deal_id: deal.number - 1 for deal in pad.deals if deal.number > number})


def _name(rules: Rules, labels: Labels) -> str:
    return " – ".join(filter(None, labels.teams)) or rules.title


def _store(connection: Connection, pad: Pad, deals: Array) -> None:
    labels = label_table([pad.labels]).append_column("match_id", pa.array([pad.match_id]))
    add_deals(connection, pad.source_id, Batch(Cohort(pad.rules, competition=pad.competition), deals, labels))


@contextmanager
def _editing(store: Store, source_id: int) -> Iterator[tuple[Connection, Pad]]:
    """One transaction, after which the match's totals and its end are worked out again."""
    with store.write() as connection:
        pad = load_pad(store, source_id)
        yield connection, pad
        forget_match(connection, pad.match_id)
        recount(connection, mark_endings(connection, [pad.match_id]))


def _still_there(pad: Pad, seen: PadDeal) -> PadDeal:
    now = pad.deal(seen.deal_id)
    if now is None or now.jotting != seen.jotting:
        raise _changed_elsewhere()
    return now


def _changed_elsewhere() -> TrickbookError:
    return TrickbookError(
        tr("The match was changed elsewhere in the meantime. Check the sheet, and try again.")
    )


def _checked(rules: Rules, jotting: Jotting | Array, number: int) -> Array:
    if not isinstance(jotting, Jotting):
        jotting["deal_no"] = number
        return jotting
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
    values = {name: getattr(jotting, name) for name in ("maker_team", "maker", "trump", "bid", "doubled")}
    if game_of(rules).has_roem:
        values["roem"] = jotting.roem
    if event in ("makers revoke", "defenders revoke"):
        return values | {"revoke_team": team ^ (event == "defenders revoke")}
    tricks = {"pit": rules.tricks, "tegenpit": 0}.get(event or "", jotting.tricks)
    if tricks is not None:
        values["tricks"] = by_team(team, tricks, rules.tricks - tricks)
    if event == "nat":
        return values | {"made": False, "pit": None if tricks is not None else False}
    if event is None and game_of(rules).has_card_points:
        values |= {"points": jotting.points, "pit": None if tricks is not None else False}
    return values


def _as_pad_deal(rules: Rules, deal_id: int, deal: Any) -> PadDeal:
    def known(value: int) -> int | None:
        return None if value == UNKNOWN else int(value)

    event, team = _event(rules, deal), known(deal["maker_team"])
    (points_a, points_b), (roem_a, roem_b) = map(known, deal["points"]), deal["roem"].clip(0).tolist()
    jotting = Jotting(
        **{name: known(deal[name]) for name in ("maker_team", "maker", "trump", "bid", "doubled")},
        tricks=None if team is None or event else known(deal["tricks"][team]),
        points=(None, None) if event else (points_a, points_b),
        roem=(roem_a, roem_b),
        event=event,
    )
    score, made = tuple(deal["score"].tolist()), None if deal["made"] == UNKNOWN else bool(deal["made"])
    ends_match, has_cards = bool(deal["ends_match"]), bool(deal["detail"] == CARDS)
    return PadDeal(deal_id, int(deal["deal_no"]), jotting, score, made, ends_match, has_cards)


def _event(rules: Rules, deal: Any) -> Event | None:
    if deal["passed"]:
        return "passed"
    if deal["revoke_team"] != UNKNOWN:
        return "makers revoke" if deal["revoke_team"] == deal["maker_team"] else "defenders revoke"
    if not game_of(rules).has_card_points:
        return None
    if deal["pit"] == 1:
        return "pit" if deal["made"] == 1 else "tegenpit"
    return "nat" if deal["points"][0] == UNKNOWN else None
