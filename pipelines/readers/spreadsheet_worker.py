"""The process that opens a workbook. It is run as a script and imports nothing of Trickbook, so it starts at once."""

import sys
from contextlib import suppress
from pathlib import Path

import orjson

TOO_WIDE, LINE_TOO_LONG, TOO_LARGE = 11, 12, 13


def _cap_memory(most: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _unpack(path: Path, most_columns: int, longest_line: int, room: int) -> int:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    names: list[str] = []
    with CalamineWorkbook.from_path(path) as workbook:
        for about in workbook.sheets_metadata:
            sheet = workbook.get_sheet_by_name(about.name) if about.typ == SheetTypeEnum.WorkSheet else None
            if sheet is None or sheet.start is None or sheet.end is None:
                continue
            if sheet.end[1] >= most_columns:
                return TOO_WIDE
            with path.with_name(f"{len(names)}.jsonl").open("wb") as out:
                for row, cells in enumerate(sheet.iter_rows(), 1):
                    if cells.count("") == len(cells):
                        continue
                    margin = [""] * (sheet.end[1] + 1 - len(cells))
                    line = orjson.dumps([row, *margin, *cells], default=str, option=orjson.OPT_APPEND_NEWLINE)
                    if len(line) > longest_line:
                        print(row)
                        return LINE_TOO_LONG
                    room -= out.write(line)
                    if room < 0:
                        return TOO_LARGE
            names.append(about.name)
    sys.stdout.buffer.write(orjson.dumps(names))
    return 0


if __name__ == "__main__":
    _cap_memory(int(sys.argv[2]))
    sys.exit(_unpack(Path(sys.argv[1]), *map(int, sys.argv[3:])))
