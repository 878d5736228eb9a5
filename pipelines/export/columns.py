"""Stored deals and results as a table in the words of the log format."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from trickbook.engine.core.calls import CALLS
from trickbook.engine.core.cards import CARDS, SUITS, cards_in
from trickbook.engine.core.deal import DETAILS
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.games.rules import Rules, game_of
from trickbook.pipelines.batch import SEATING, Batch
from trickbook.pipelines.readers.log_table import COLUMNS
from trickbook.pipelines.readers.result_sheets.sizes import MATCH
from trickbook.pipelines.store.results import StoredResult

_PLAYERS = [column for column in SEATING if column.startswith("player")]
_CARD_ORDER = np.array(cards_in(-1))


def _spellings(codes: dict[str, int]) -> pa.Array:
    texts = {code: text for text, code in codes.items()}
    return pa.array([texts.get(code) for code in range(max(texts) + 1)])


_CARD_TEXTS, _CALL_TEXTS = _spellings(CARDS), _spellings(CALLS)


def log_columns(batch: Batch, match_numbers: Array, short_matches: Collection[int]) -> pa.Table:
    """`match_numbers` count the export's matches, and tell apart those that have no name."""
    assert batch.labels is not None
    deals, rules, labels = batch.deals, batch.cohort.rules, batch.labels
    played = deals["passed"] == 0
    same_for_all = {
        "rules": rules.preset,
        "options": _options(rules),
        "origin": batch.cohort.origin,
        "bots": batch.cohort.bots,
        "bots_version": batch.cohort.bots_version,
        "seed": batch.cohort.seed,
        "competition": batch.cohort.competition,
    }
    columns = {name: pa.repeat(value, len(deals)) for name, value in same_for_all.items()}
    columns |= {name: labels[name] for name in SEATING}
    columns |= {
        name: _known(deals[name]) for name in ("dealer", "maker", "bid", "revoke", "roem_total", "doubled")
    }
    columns |= {name: _known(deals[name]) for name in ("forced", "made", "pit")}
    columns |= {name: _only_if(deals[name] == 1, True) for name in ("passed", "uncertain", "helped")}
    columns |= {name: _spelled(deals[name], SUITS) for name in ("offered", "trump")}
    columns |= {name: _spelled(deals[name], "ab") for name in ("maker_team", "revoke_team")}
    columns |= {f"hand_{seat}": _hand(deals["hands"][:, seat]) for seat in range(4)}
    for team, letter in enumerate("ab"):
        columns |= {f"{name}_{letter}": _known(deals[name][:, team]) for name in ("tricks", "points", "roem")}
        columns[f"score_{letter}"] = pa.array(deals["score"][:, team], mask=~played)
    opens_out_of_turn = (deals["opener"] != UNKNOWN) & (deals["opener"] != (deals["dealer"] + 1) % 4)
    # An import works out where people's matches end, so mark only those that were counted as finished early.
    is_short = np.isin(labels["match_id"].fill_null(UNKNOWN).to_numpy(), list(short_matches))
    columns |= {
        "match": _match(batch, labels, match_numbers),
        "deal": _known(deals["deal_no"]),
        "date": labels["played_on"],
        "detail": _spelled(deals["detail"], DETAILS),
        "opener": pa.array(deals["opener"], mask=~opens_out_of_turn),
        "calls": _sequence(deals["calls"], deals["calls_made"], _CALL_TEXTS),
        "plays": _sequence(deals["plays"], deals["cards_played"], _CARD_TEXTS),
        "roem_kept": _only_if((deals["roem_total"] == UNKNOWN) & (game_of(rules).has_roem), False),
        "ends_match": _only_if(
            (deals["ends_match"] == 1) & (is_short | (batch.cohort.seed is not None)), True
        ),
    }
    nothing = pa.nulls(len(deals))
    return pa.table([columns.get(each.name, nothing).cast(each.type) for each in COLUMNS], schema=COLUMNS)


def result_columns(results: Sequence[StoredResult]) -> pa.Table:
    """Totals of no known evening are kept apart by their sheet's number, as matches without a name are."""
    rows = [
        {
            "rules": each.cohort.rules.preset,
            "options": _options(each.cohort.rules),
            "origin": each.cohort.origin,
            "match": each.match_name,
            "date": each.played_on,
            "detail": each.detail,
            "evening": each.evening or (None if each.played_on or each.detail == MATCH else f"#{sheet}"),
            "round": each.round,
            **dict(zip(SEATING, each.seating, strict=True)),
            **each.outcome._asdict(),
            "credited": each.outcome.credited or None,
            "own_scoring": each.outcome.own_scoring or None,
            "competition": each.cohort.competition,
        }
        for sheet, each in ((result.sheet, result.record) for result in results)
    ]
    return pa.Table.from_pylist(rows, COLUMNS)


def under_merged_names(table: pa.Table, merged: Mapping[str, str]) -> pa.Table:
    """Real people under the names that the standings give them, so that a reader needs no list of spellings."""
    if not merged or all(table[column].null_count == len(table) for column in _PLAYERS):
        return table
    rows = zip(*table.select(["origin", "seed", *_PLAYERS]).to_pydict().values(), strict=True)
    seatings = [
        _renamed(players, merged) if origin != "made-up" and seed is None else players
        for origin, seed, *players in rows
    ]
    for column, names in zip(_PLAYERS, zip(*seatings, strict=True), strict=True):
        table = table.set_column(COLUMNS.get_field_index(column), column, pa.array(names, pa.string()))
    return table


def _renamed(players: list[str], merged: Mapping[str, str]) -> list[str]:
    """Two spellings at one table stay as written, since an import refuses a player who has two seats."""
    names = [merged.get(player, player) for player in players]
    return [name if names.count(name) == 1 else old for name, old in zip(names, players, strict=True)]


@cache
def _options(rules: Rules) -> str:
    return orjson.dumps(rules.changes).decode()


def _match(batch: Batch, labels: pa.Table, numbers: Array) -> pa.Array:
    if batch.cohort.seed is not None:
        return _known(batch.deals["match_no"])
    nameless = pc.binary_join_element_wise("#", _known(numbers).cast(pa.string()), "")
    return pc.coalesce(labels["match_name"], nameless)


def _known(values: Array) -> pa.Array:
    return pa.array(values, mask=values == UNKNOWN)


def _only_if(condition: Array, value: bool) -> pa.Array:
    return pa.array(np.full(len(condition), value), mask=~condition)


def _spelled(codes: Array, words: Sequence[str]) -> pa.Array:
    return pa.array(list(words)).take(_known(codes))


def _hand(masks: Array) -> pa.Array:
    held = (masks[:, None] >> _CARD_ORDER & 1).astype(bool)
    return _joined(np.broadcast_to(_CARD_ORDER, held.shape)[held], held.sum(axis=1), _CARD_TEXTS)


def _sequence(items: Array, lengths: Array, texts: pa.Array) -> pa.Array:
    return _joined(items[np.arange(items.shape[1]) < lengths[:, None]], lengths, texts)


def _joined(codes: Array, lengths: Array, texts: pa.Array) -> pa.Array:
    offsets = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
    return pc.binary_join(
        pa.ListArray.from_arrays(offsets, texts.take(codes), mask=pa.array(lengths == 0)), " "
    )
