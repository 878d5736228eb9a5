"""The process that opens a workbook. It is run as a script and imports nothing of Trickbook, so it starts at once."""

import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

TOO_WIDE, LINE_TOO_LONG, TOO_LARGE = 11, 12, 13
UNCALCULATED = "#FORMULA!"  # in place of a formula whose value was not saved

# A formula, and then no value or an empty one. That is a value only where the formula gives text.
_XLSX_UNCALCULATED = re.compile(
    rb"""<(?P<prefix>(?:\w+:)?)c(?P<attributes>\s[^<>]*+)?> \s* <(?P=prefix)f\b[^<]*+ (?:</(?P=prefix)f>)? \s*
         (?P<empty> <(?P=prefix)v\s*/> | <(?P=prefix)v></(?P=prefix)v> )? \s* </(?P=prefix)c>""",
    re.VERBOSE,
)
_XLSX_TYPE = re.compile(rb"""\st=["'](\w+)["']""")
_ODS_UNCALCULATED = re.compile(
    rb"<table:table-cell(?![^<]*office:value-type=)(?=[^<]*table:formula=)(?![^<]*+<text:p)"
)
_ODS_ERROR_AS_ZERO = re.compile(rb'office:value-type="float" office:value="0"(?= calcext:value-type="error")')


def _cap_memory(most: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _as_xlsx_error(cell: re.Match[bytes]) -> bytes:
    prefix, attributes = cell["prefix"], cell["attributes"] or b""
    if cell["empty"] and _XLSX_TYPE.findall(attributes) == [b"str"]:
        return cell[0]
    value = b"<%bv>%b</%bv>" % (prefix, UNCALCULATED.encode(), prefix)
    return b'<%bc%b t="e">%b</%bc>' % (prefix, _XLSX_TYPE.sub(b"", attributes), value, prefix)


def _marked(name: str, part: bytes) -> bytes:
    if name == "content.xml" and b"table:formula=" in part:
        mark = b'\\g<0> office:value-type="string" office:string-value="%b"' % UNCALCULATED.encode()
        return _ODS_ERROR_AS_ZERO.sub(b'office:value-type="string"', _ODS_UNCALCULATED.sub(mark, part))
    if name.endswith(".xml") and re.search(rb"[<:]f[\s>/]", part):
        return _XLSX_UNCALCULATED.sub(_as_xlsx_error, part)
    return part


def _mark_uncalculated(path: Path) -> None:
    """Turn formulas without a saved value into errors: calamine would give empty cells, which count as no points."""
    with path.open("rb") as file:
        if file.read(2) != b"PK":
            return
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    marked = {name: _marked(name, part) for name, part in parts.items()}
    if marked != parts:
        with zipfile.ZipFile(path, "w") as archive:
            for name, part in marked.items():
                archive.writestr(name, part)


def _rows(sheet: Any) -> Iterator[list[object]]:
    """Those that are not empty, each with its number first."""
    width = sheet.end[1] + 1
    for row, cells in enumerate(sheet.iter_rows(preserve_errors=True), 1):
        if cells.count("") < len(cells):
            yield [row, *[""] * (width - len(cells)), *cells]


def _as_text(cell: object) -> str:
    """An error as the spreadsheet shows it, or a length of time."""
    return str(getattr(cell, "value", cell)) or UNCALCULATED


def _unpack(path: Path, most_columns: int, longest_line: int, room: int) -> int:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _mark_uncalculated(path)
    names: list[str] = []
    with CalamineWorkbook.from_path(path) as workbook:
        worksheets = [about for about in workbook.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
        hidden = [about.name for about in worksheets if about.visible != SheetVisibleEnum.Visible]
        for sheet in (
            workbook.get_sheet_by_name(each.name, load_merged_cells=False)
            for each in worksheets
            if each.name not in hidden
        ):
            if sheet.end is None:
                continue
            if sheet.end[1] >= most_columns:
                return TOO_WIDE
            with path.with_name(f"{len(names)}.jsonl").open("wb") as out:
                for row in _rows(sheet):
                    line = orjson.dumps(row, default=_as_text, option=orjson.OPT_APPEND_NEWLINE)
                    if len(line) > longest_line:
                        print(row[0])
                        return LINE_TOO_LONG
                    room -= out.write(line)
                    if room < 0:
                        return TOO_LARGE
            names.append(sheet.name)
    sys.stdout.buffer.write(orjson.dumps([names, hidden]))
    return 0


if __name__ == "__main__":
    _cap_memory(int(sys.argv[2]))
    sys.exit(_unpack(Path(sys.argv[1]), *map(int, sys.argv[3:])))
