"""The standings on one A4, and in a spreadsheet."""

import io
from functools import cache
from html import escape
from typing import Any

import xlsxwriter

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.export import chrome, web
from trickbook.dashboard.charts.look import STYLES
from trickbook.dashboard.charts.standings_sheet import (
    NAME_COLUMN,
    Cell,
    PrintedTable,
    caption,
    legend,
    regulations,
    sheet_of,
    shortened,
    standings_in,
    widths,
)
from trickbook.engine.errors import UsageError
from trickbook.engine.language import listed, spoken, tr
from trickbook.pipelines.export.writers import write_text

_FORMATS = (".xlsx", ".pdf", ".html")
# In points: the part of an A4 that the table may fill, and the sizes of its letters.
_PAGES = {"portrait": (520, 640), "landscape": (765, 410)}
_LARGEST_FONT, _SMALLEST_WITH_EVENINGS = 16, 6.5
_LINE_HEIGHT, _LETTER_WIDTH = 1.5, 0.6


def standings_file(answer: Answer, kind: str) -> bytes:
    if kind == "xlsx":
        return _workbook(answer)
    if kind not in ("html", "pdf"):
        raise UsageError(tr("The name of the file must end in one of: {choices}.", choices=listed(_FORMATS)))
    return chrome.print_to_pdf(_notice_board(answer)) if kind == "pdf" else _notice_board(answer).encode()


def _notice_board(answer: Answer) -> str:
    """An HTML document that prints on one A4. A long table goes in columns, and then without its evenings."""
    sheet = sheet_of(answer, with_evenings=True)
    size, way = max((_fit(sheet, 1, way), way) for way in _PAGES)
    blocks = 1
    if size < _SMALLEST_WITH_EVENINGS:
        sheet, way = sheet_of(answer, with_evenings=False), "portrait"
        size, fewer = max((_fit(sheet, count, way), -count) for count in range(1, 7))
        blocks = -fewer
    step = -(-len(sheet.rows) // blocks)
    tables = [
        _html(sheet.headings, sheet.rows[start : start + step]) for start in range(0, len(sheet.rows), step)
    ]
    line = min(_PAGES[way][1] / (step + 1), 2 * size)
    css = f"""@page {{ size: A4 {way}; margin: 12mm }}
        main {{ max-width: {_PAGES[way][0] + 7}pt; padding: 0; margin: auto; font-family: var(--font) }}
        h1 {{ font-size: 18pt; line-height: 1.2; margin: 0 0 4pt }}
        p {{ font-size: 10pt; line-height: 1.3; margin: 4pt 0 }}
        p:last-child {{ font-size: 7pt; color: var(--muted) }}
        div {{ display: flex; gap: 1.5em; align-items: start; font-size: {size:.2f}pt; margin: 8pt 0 }}
        table {{ flex: 1; border-collapse: collapse; font-size: 1em; margin: 0; white-space: nowrap }}
        th, td {{ padding: 0 0.3em; border: 0; line-height: {line:.2f}pt; text-align: end }}
        th {{ border-bottom: 1px solid var(--ink) }}
        tr > :nth-child({NAME_COLUMN + 1}) {{ text-align: start }}
        tbody tr:nth-child(even) {{ background: #eee; print-color-adjust: exact }}
        .dropped {{ color: #777 }}"""
    body = [
        f"<h1>{escape(caption(answer))}</h1><p>{escape(answer.sentence)}</p>",
        f"<div>{''.join(tables)}</div>",
        f"<p>{escape(legend(sheet))}</p><p>{escape(answer.footer)}</p>",
    ]
    return web.document(caption(answer), body, STYLES["print"], css=css)


def _fit(sheet: PrintedTable, blocks: int, way: str) -> float:
    width, height = _PAGES[way]
    lines, letters = -(-len(sheet.rows) // blocks) + 1, blocks * (sum(widths(sheet)) + 3)
    return min(_LARGEST_FONT, height / lines / _LINE_HEIGHT, width / letters / _LETTER_WIDTH)


def _html(headings: list[str], rows: list[list[Cell]]) -> str:
    def line(cells: list[Cell], tag: str) -> str:
        kinds = ("", ' class="dropped"')
        return "".join(
            f"<{tag}{kinds[each.dropped]}><bdi>{escape(shortened(each.text))}</bdi></{tag}>" for each in cells
        )

    body = "".join(f"<tr>{line(row, 'td')}</tr>" for row in rows)
    return (
        f"<table><thead><tr>{line(list(map(Cell, headings)), 'th')}</tr></thead><tbody>{body}</tbody></table>"
    )


def _workbook(answer: Answer) -> bytes:
    """An xlsx file with figures as numbers, set up to print on A4."""
    sheet, file = sheet_of(answer, with_evenings=True), io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        page = book.add_worksheet()
        heading = {"bold": True, "bottom": 1, "bg_color": "#e4f3ed"}

        @cache
        def style_of(dropped: bool, credited: bool, digits: int) -> Any:
            figure = f"#,##{0:.{digits}f}" + '"*"' * credited
            faint = {"num_format": f"({figure})", "font_color": "#777777"}
            return book.add_format(faint if dropped else {"num_format": figure})

        right = book.add_format({"align": "right"})
        write_text(page, 0, 0, caption(answer), book.add_format({"bold": True, "font_size": 14}))
        page.write_string(1, 0, f"{regulations(standings_in(answer))} {legend(sheet)}")
        for column, (text, width) in enumerate(zip(sheet.headings, widths(sheet), strict=True)):
            page.set_column(column, column, width + 2)
            style = book.add_format(heading | ({} if column == NAME_COLUMN else {"align": "right"}))
            write_text(page, 3, column, text, style)
        for row, cells in enumerate(sheet.rows, 4):
            for column, cell in enumerate(cells):
                if cell.value is not None:
                    page.write_number(
                        row, column, cell.value, style_of(cell.dropped, cell.credited, cell.digits)
                    )
                elif cell.text:
                    write_text(page, row, column, cell.text, None if column == NAME_COLUMN else right)
        page.write_string(len(sheet.rows) + 5, 0, answer.footer, book.add_format({"font_size": 8}))
        if spoken().right_to_left:
            page.right_to_left()
        page.freeze_panes(4, NAME_COLUMN + 1)
        page.set_paper(9)
        page.fit_to_pages(1, 1)
    return file.getvalue()
