"""The full format as a table, which is what an export to CSV, xlsx or Parquet holds."""

import re
from collections.abc import Iterator, Sequence

import orjson
import pyarrow as pa

from trickbook.pipelines.readers.cells import Cells, words
from trickbook.pipelines.readers.limits import DEEPEST_NESTING
from trickbook.pipelines.readers.log import CellGrid, Fields, Row
from trickbook.pipelines.readers.reading import Reading

# The fields that are lists, and the columns that they are spread over.
GROUPS = {
    "players": [f"player_{seat}" for seat in range(4)],
    "teams": ["team_a", "team_b"],
    "hands": [f"hand_{seat}" for seat in range(4)],
} | {name: [f"{name}_a", f"{name}_b"] for name in ("tricks", "points", "roem", "score", "pits")}
NAME_COLUMNS = ("match", "evening", *GROUPS["players"], *GROUPS["teams"], "bots", "competition")
# In a CSV file an apostrophe goes before a name that starts like this, or a spreadsheet would run it.
FORMULA_START = r"[=+\-@']"

_TEXT, _SMALL, _FLAG = pa.string(), pa.int16(), pa.bool_()
COLUMNS = pa.schema(
    [
        *((name, _TEXT) for name in ("rules", "options", "match")),
        ("deal", pa.int32()),
        ("date", pa.date32()),
        *((name, _TEXT) for name in (*GROUPS["players"], *GROUPS["teams"], "detail")),
        *((name, _SMALL) for name in ("dealer", "opener")),
        *((name, _TEXT) for name in (*GROUPS["hands"], "offered", "calls")),
        ("passed", _FLAG),
        ("trump", _TEXT),
        ("maker", _SMALL),
        ("maker_team", _TEXT),
        ("bid", _SMALL),
        ("forced", _FLAG),
        ("plays", _TEXT),
        ("revoke", _SMALL),
        ("revoke_team", _TEXT),
        *((name, _SMALL) for name in (*GROUPS["tricks"], *GROUPS["points"], *GROUPS["roem"], "roem_total")),
        *((name, _FLAG) for name in ("roem_kept", "made", "pit")),
        *((name, pa.int32()) for name in GROUPS["score"]),
        *((name, _FLAG) for name in ("uncertain", "ends_match")),
        *((name, _TEXT) for name in ("origin", "bots")),
        ("bots_version", pa.int32()),
        ("seed", pa.int64()),
        ("doubled", _SMALL),
        ("helped", _FLAG),
        # Of results without deals.
        *((name, _TEXT) for name in ("evening", "winner")),
        ("round", pa.int32()),
        *((name, _SMALL) for name in GROUPS["pits"]),
        ("credited", _FLAG),
        ("competition", _TEXT),
        ("own_scoring", _FLAG),
    ]
)
_GUARDED = re.compile(f"'{FORMULA_START}")


def _names(headers: Sequence[str]) -> list[str]:
    return ["_".join(words(header[:80])) for header in headers]


def is_log_table(headers: Sequence[str]) -> bool:
    names = set(_names(headers))
    known = names & {*COLUMNS.names, *GROUPS}
    return len(known) >= 3 and (
        "plays" in known or ("rules" in known and len(known) > 0.8 * len(names - {""}))
    )


def read_log_table(headers: Cells, grid: CellGrid, reading: Reading) -> Iterator[Row]:
    """`grid` has the rows under the headers."""
    names = _names(headers)
    groups = {name: columns for name, columns in GROUPS.items() if set(columns) & set(names)}
    for place, written in grid.rows:
        cells = reading.options.corrections.get(place, written)
        fields: Fields = {
            name: cell for name, cell in zip(names, cells, strict=False) if name and cell.strip()
        }
        if not fields or (cells[0] == headers[0] and _names(cells) == names):
            continue
        for name in NAME_COLUMNS if grid.guarded else ():
            if name in fields and _GUARDED.match(fields[name]):
                fields[name] = fields[name][1:]
        for name, columns in groups.items():
            if any(group := [fields.pop(column, None) for column in columns]):
                fields[name] = group
        for name in ("options", *GROUPS):
            if isinstance(text := fields.get(name), str):
                fields[name] = _structure(text)
        yield Row(place, headers, cells, fields)


def _structure(text: str) -> object:
    try:
        return orjson.loads(text) if text.count("[") + text.count("{") <= DEEPEST_NESTING else text
    except orjson.JSONDecodeError:
        return text
