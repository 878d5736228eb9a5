"""One writer for each format. Each takes the tables of `log_columns` as they come."""

import tempfile
from collections.abc import Callable, Iterable
from datetime import date
from pathlib import Path
from typing import Any

import orjson
import pyarrow as pa
import pyarrow.compute as pc
import xlsxwriter
from pyarrow import csv, parquet

from trickbook.pipelines.allowance import checkpoint
from trickbook.pipelines.readers.limits import MOST_SHEET_ROWS
from trickbook.pipelines.readers.log_table import COLUMNS, FORMULA_START, GROUPS, NAME_COLUMNS

_EXACT_IN_A_SPREADSHEET = 10**15


def _write_json_lines(tables: Iterable[pa.Table], path: Path) -> None:
    with path.open("wb") as file:
        for table in tables:
            fields = _json_fields(table)
            for values in zip(*fields.values(), strict=True):
                checkpoint()
                line = {name: value for name, value in zip(fields, values, strict=True) if value is not None}
                file.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))


def _json_fields(table: pa.Table) -> dict[str, list[Any]]:
    fields: dict[str, list[Any]] = {}
    group_of = {column: name for name, columns in GROUPS.items() for column in columns}
    for column in table.column_names:
        name = group_of.get(column, column)
        if name in fields or all(table[each].null_count == len(table) for each in GROUPS.get(name, [name])):
            continue
        if name in GROUPS:
            rows = zip(*(table[each].to_pylist() for each in GROUPS[name]), strict=True)
            fields[name] = [None if row.count(None) == len(row) else row for row in rows]
        else:
            fields[name] = table[name].to_pylist()
    fields["options"] = list(map(orjson.Fragment, fields["options"]))
    if "calls" in fields:
        fields["calls"] = [calls and calls.split() for calls in fields["calls"]]
    return fields


def _write_csv(tables: Iterable[pa.Table], path: Path) -> None:
    with path.open("wb") as file:
        file.write("\ufeff".encode())  # without which Excel misreads accents and Arabic
        with csv.CSVWriter(file, COLUMNS) as writer:
            for table in tables:
                for name in NAME_COLUMNS:
                    harmless = pc.replace_substring_regex(table[name], f"^({FORMULA_START})", r"'\1")
                    table = table.set_column(COLUMNS.get_field_index(name), name, harmless)
                writer.write_table(table)


def _write_parquet(tables: Iterable[pa.Table], path: Path) -> None:
    with path.open("wb") as file, parquet.ParquetWriter(file, COLUMNS, compression="zstd") as writer:
        for table in tables:
            writer.write_table(table)


def _write_xlsx(tables: Iterable[pa.Table], path: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, path.open("wb") as file:
        options = {
            "constant_memory": True,
            "tmpdir": scratch,
            "default_date_format": "yyyy-mm-dd",
            "use_zip64": True,
        }
        book = xlsxwriter.Workbook(file, options)
        sheet, row = _new_worksheet(book), 0
        for table in tables:
            for values in zip(*table.to_pydict().values(), strict=True):
                checkpoint()
                if row == MOST_SHEET_ROWS - 1:
                    sheet, row = _new_worksheet(book), 0
                row += 1
                _write_cells(sheet, row, values)
        book.close()


def _new_worksheet(book: Any) -> Any:
    sheet = book.add_worksheet(f"deals {len(book.worksheets()) + 1}" if book.worksheets() else "deals")
    sheet.set_column(0, len(COLUMNS) - 1, 12)
    sheet.write_row(0, 0, COLUMNS.names, book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    return sheet


def _write_cells(sheet: Any, row: int, values: Iterable[object]) -> None:
    for column, value in enumerate(values):
        if value is None:
            continue
        if isinstance(value, date) or (isinstance(value, int) and value < _EXACT_IN_A_SPREADSHEET):
            sheet.write(row, column, value)
        else:
            write_text(sheet, row, column, str(value))


def write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes such text for its own markup, unless it comes in pieces.
        sheet.write_rich_string(row, column, "<", "r", text[2:])
    else:
        sheet.write_string(row, column, text, style)


WRITERS: dict[str, Callable[[Iterable[pa.Table], Path], None]] = {
    ".jsonl": _write_json_lines,
    ".csv": _write_csv,
    ".xlsx": _write_xlsx,
    ".parquet": _write_parquet,
}
