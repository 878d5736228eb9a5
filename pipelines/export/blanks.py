"""Score sheets to fill in, blank or with a made-up match in them."""

import csv
import io

import xlsxwriter

from trickbook.data import FOLDER
from trickbook.engine.language import later, spoken

RESULT_SHEETS = {"by-table": later("Results by table"), "by-player": later("Results by player")}
SHEET_GAMES = tuple(sorted({path.stem for path in (FOLDER / "blanks").glob("*.csv")} - RESULT_SHEETS.keys()))

# Not left to the translations, since the reader has to recognise every one of them.
_LANGUAGES = ("en", "nl", "ar")
_HEADERS = {
    "date": ("Date", "Datum", "التاريخ"),
    "match": ("Match", "Partij", "المباراة"),
    "deal": ("Deal", "Spel", "الجولة"),
    "team_a": ("Us", "Wij", "لنا"),
    "team_b": ("Them", "Zij", "لهم"),
    "maker": ("Maker", "Gaat", "الطالب"),
    "trump": ("Trump", "Troef", "الحكم"),
    "bid": ("Bid", "Bod", "الطلب"),
    "tricks": ("Tricks", "Slagen", "اللمات"),
    "points_a": ("Points us", "Punten wij", "النقاط لنا"),
    "roem_a": ("Roem us", "Roem wij", "الروم لنا"),
    "points_b": ("Points them", "Punten zij", "النقاط لهم"),
    "roem_b": ("Roem them", "Roem zij", "الروم لهم"),
    "remarks": ("Remarks", "Opmerking", "ملاحظات"),
    "round": ("Round", "Ronde", "الجولة"),
    "table": ("Table", "Tafel", "الطاولة"),
    "pair_a": ("Pair A", "Paar A", "الفريق أ"),
    "pair_b": ("Pair B", "Paar B", "الفريق ب"),
    "player": ("Name", "Naam", "الاسم"),
    **{f"round_{n}": (f"Round {n}", f"Ronde {n}", f"الجولة {n}") for n in (1, 2, 3)},
    "pits": ("Pits", "Marsen", "الكبوت"),
}
_WIDE = ("match", "team_a", "team_b", "pair_a", "pair_b", "player")
_BLANK_ROWS = 16


def score_sheet(game: str, *, filled: bool) -> bytes:
    """An xlsx file, with its headers in the user's language. `game` may be one of RESULT_SHEETS too."""
    roles, *rows = csv.reader((FOLDER / "blanks" / f"{game}.csv").read_text("utf-8").splitlines())
    if not filled:
        rows = [[str(deal) if role == "deal" else "" for role in roles] for deal in range(1, _BLANK_ROWS + 1)]
    language = _LANGUAGES.index(spoken().code) if spoken().code in _LANGUAGES else 0
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_numbers": True}) as book:
        sheet, ruled = book.add_worksheet(game.title()), {"border": 1, "align": "center"}
        heading, cell = book.add_format(ruled | {"bold": True, "bg_color": "#e4f3ed"}), book.add_format(ruled)
        for column, role in enumerate(roles):
            sheet.set_column(column, column, 20 if role in _WIDE else 12)
            sheet.write(0, column, _HEADERS[role][language], heading)
        for number, cells in enumerate(rows, 1):
            sheet.write_row(number, 0, cells, cell)
        if spoken().right_to_left:
            sheet.right_to_left()
        sheet.freeze_panes(1, 0)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
    return file.getvalue()
