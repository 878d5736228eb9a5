"""The process that opens a workbook. It is run as a script and imports nothing of Trickbook, so it starts at once."""

import io
import posixpath
import re
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import chain, product
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse

import orjson

TOO_WIDE, LINE_TOO_LONG, TOO_LARGE = 11, 12, 13
UNCALCULATED = "#FORMULA!"  # in place of a formula whose value was not saved

_Fault = tuple[int, int, str]  # a row from 1, a column from 0, and what the spreadsheet shows there
_MAY_HAVE_FAULTS = re.compile(rb"""t=["']e["']|[<:]f[ >/]|:formula=|["']error["']""")


def _cap_memory(most: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _elements(archive: zipfile.ZipFile, part: str, *tags: str) -> Iterator[tuple[str, Element]]:
    """Nothing at all from a part without formulas or errors, which is far quicker to find out."""
    content = archive.read(part)
    for _, element in iterparse(io.BytesIO(content)) if _MAY_HAVE_FAULTS.search(content) else ():
        if (tag := element.tag.rpartition("}")[2]) in tags:
            yield tag, element
            element.clear()


def _xlsx_faults(archive: zipfile.ZipFile, name: str) -> Iterator[_Fault]:
    sheets = map(_attributes, fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"))
    parts = {
        link.get("Id"): link.get("Target", "")
        for link in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    part = posixpath.join("/xl", parts[next(sheet["id"] for sheet in sheets if sheet["name"] == name)])
    number = 0
    for _, row in _elements(archive, part.lstrip("/"), "row"):
        number, column = int(row.get("r", number + 1)), -1
        for cell in row:
            letters = cell.get("r", "").rstrip("0123456789")
            column = (
                reduce(lambda total, letter: 26 * total + ord(letter) - 64, letters, 0) - 1
                if letters
                else column + 1
            )
            value, kind = cell.findtext("{*}v"), cell.get("t")
            if kind == "e":
                yield number, column, value or UNCALCULATED
            elif (
                cell.find("{*}f") is not None
                and not value
                and (kind != "str" or value is None)
                and kind != "inlineStr"
            ):
                yield number, column, UNCALCULATED


def _ods_faults(archive: zipfile.ZipFile, name: str) -> Iterator[_Fault]:
    found: list[_Fault] = []
    number = 1
    for tag, element in _elements(archive, "content.xml", "table-row", "table"):
        if tag == "table":
            if _attributes(element).get("name") == name:
                yield from found
            number, found = 1, []
            continue
        rows, column = int(_attributes(element).get("number-rows-repeated", 1)), 0
        for cell in element:
            about, text = _attributes(cell), "".join(cell.itertext()).strip()
            columns = int(about.get("number-columns-repeated", 1))
            is_error = "error" in cell.attrib.values() and text
            if is_error or ("formula" in about and "value-type" not in about and not cell.findall("{*}p")):
                places = product(range(number, number + rows), range(column, column + columns))
                found += [(*place, text or UNCALCULATED) for place in places]
            column += columns
        number += rows


def _xls_faults(path: Path, name: str) -> Iterator[_Fault]:
    import xlrd

    with xlrd.open_workbook(
        path, logfile=sys.stderr, on_demand=True, ragged_rows=True, ignore_workbook_corruption=True
    ) as book:
        for number, row in enumerate(book.sheet_by_name(name).get_rows(), 1):
            for column, cell in enumerate(row):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    yield number, column, xlrd.error_text_from_code.get(cell.value, UNCALCULATED)


def _faults(path: Path, name: str) -> Iterator[_Fault]:
    """Error cells and formulas without a value, for both of which calamine gives an empty cell."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if "xl/workbook.xml" in archive.namelist():
                yield from _xlsx_faults(archive, name)
            elif path.suffix == ".ods":
                yield from _ods_faults(archive, name)
    else:
        yield from _xls_faults(path, name)


def _rows(sheet: Any, faults: Iterator[_Fault]) -> Iterator[list[object]]:
    """Those that are not empty, each with its number first."""
    by_row: dict[int, dict[int, str]] = defaultdict(dict)
    for row, column, text in faults:
        by_row[row][column] = text
    last, width = sheet.end[0] + 1, sheet.end[1] + 1
    beyond = ((row, [""] * width) for row in sorted(by_row) if row > last)
    for row, cells in chain(enumerate(sheet.iter_rows(), 1), beyond):
        if row in by_row or cells.count("") < len(cells):
            cells = [""] * (width - len(cells)) + cells
            for column, text in by_row.get(row, {}).items():
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
            yield [row, *cells]


def _unpack(path: Path, most_columns: int, longest_line: int, room: int) -> int:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    names: list[str] = []
    with CalamineWorkbook.from_path(path) as workbook:
        worksheets = [about for about in workbook.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
        hidden = [about.name for about in worksheets if about.visible != SheetVisibleEnum.Visible]
        for sheet in (
            workbook.get_sheet_by_name(each.name) for each in worksheets if each.name not in hidden
        ):
            if sheet.end is None:
                continue
            if sheet.end[1] >= most_columns:
                return TOO_WIDE
            with path.with_name(f"{len(names)}.jsonl").open("wb") as out:
                for row in _rows(sheet, _faults(path, sheet.name)):
                    line = orjson.dumps(row, default=str, option=orjson.OPT_APPEND_NEWLINE)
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
