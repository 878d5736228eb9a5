"""Parting a sheet's lines into matches, by their names, dates, teams and numbers."""

import re
from dataclasses import dataclass, field
from datetime import date

from trickbook.engine.errors import UnreadableError
from trickbook.pipelines.readers.cells import as_number, is_as_above, plain
from trickbook.pipelines.readers.dates import read_date
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.sheets.headers import LABELS
from trickbook.pipelines.readers.sheets.lines import TITLE, Line
from trickbook.pipelines.readers.tables.calendar import Calendar, Day

_USUAL_LENGTH = 16


@dataclass
class Block:
    """Lines that nothing written on them tells apart. Their scores may yet show several matches."""

    labels: dict[str, str]
    lines: list[Line] = field(default_factory=list)
    numbers: set[int] = field(default_factory=set)
    last_number: int | None = None


def number_of(line: Line) -> int | None:
    text = line.get("deal")
    digits = re.findall(r"\d+", plain(text))
    number = as_number(text) or (int(digits[0]) if len(digits) == 1 and len(digits[0]) < 7 else None)
    return number if number and 0 < number < 10**6 else None


def find_blocks(lines: list[Line], reading: Reading) -> list[Block]:
    _read_dates(lines, reading)
    blocks: list[Block] = []
    latest: dict[tuple[str, ...], Block] = {}
    block, labels = None, dict.fromkeys(LABELS, "")
    for line in lines:
        if line.is_total:
            if block:
                block.lines.append(line)
            continue
        # A label that is written once, or in a merged cell, holds for the lines below it.
        labels = {role: labels[role] if is_as_above(line.get(role)) else line.get(role) for role in LABELS}
        line.cells |= labels
        key, number = tuple(map(plain, labels.values())), number_of(line)
        if not (block and _goes_on(block, labels, number)):
            earlier = latest.get(key)
            block = earlier if earlier is block or number or labels["match"] else None
        if block is None or line.after == TITLE or _starts_again(block, number):
            block = Block(labels)
            blocks.append(block)
        latest[key] = block
        block.lines.append(line)
        if number:
            block.numbers.add(number)
            block.last_number = number
    return blocks


def _starts_again(block: Block, number: int | None) -> bool:
    """A number that merely repeats the last is a slip of the pen."""
    if number is None or block.last_number is None or number not in block.numbers:
        return False
    return number < block.last_number and number <= min(block.numbers) + (block.last_number >= 8)


def _goes_on(block: Block, labels: dict[str, str], number: int | None) -> bool:
    """Whether the numbering runs on though a label changes: it was left blank, misspelt, or midnight has passed."""
    if not number or block.last_number != number - 1:
        return False
    changed = {role for role, text in block.labels.items() if text and plain(text) != plain(labels[role])}
    if "date" in changed:
        days = (date.fromisoformat(labels["date"]) - date.fromisoformat(block.labels["date"])).days
        return (
            changed == {"date"} and days == 1 and bool(labels["match"] or len(block.numbers) % _USUAL_LENGTH)
        )
    return not changed or bool(labels["match"] and "match" not in changed)


def _read_dates(lines: list[Line], reading: Reading) -> None:
    dated = [line for line in lines if not line.is_total and not is_as_above(line.get("date"))]
    calendar = Calendar((Day(line.get("date"), line.year) for line in dated), reading)
    for line in dated:
        day = Day(line.get("date"), line.year)
        try:
            line.cells["date"] = (calendar.date(day) or read_date(day.text)).isoformat()
        except UnreadableError as error:
            line.problem, line.cells["date"] = str(error), ""
