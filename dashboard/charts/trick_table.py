"""One or two lines of play as a drawing, a row for each trick. Where two lines part, the row is marked."""

from collections.abc import Sequence
from typing import NamedTuple

from trickbook.dashboard.charts.diagrams import card_markup
from trickbook.dashboard.charts.figures import Spec
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.panels import LINE_SPACING, Panel, box, note_at
from trickbook.dashboard.charts.text import literal
from trickbook.engine.language import number, spoken, tr
from trickbook.pipelines.review.scenes import PlayedTrick

# In pixels on a screen.
_FONT, _CARD, _TALLY, _NUMBER, _GAP = 11.5, 26, 42, 14, 6
_ROW, _LINE_WIDTH = _FONT * LINE_SPACING, 4 * _CARD + _TALLY + _GAP
_LETTERS_IN_A_HEADING = 22
_BLANK = "\u00a0"


class PlayLine(NamedTuple):
    heading: str
    tricks: Sequence[PlayedTrick]
    ending: str = ""


def trick_table(lines: Sequence[PlayLine], look: Look, parting: int | None = None) -> Panel:
    """`parting` is the number of cards before the one in which the lines differ, if it is a card that they differ in."""
    headings, endings = (
        [literal(getattr(line, part), _LETTERS_IN_A_HEADING) for line in lines]
        for part in ("heading", "ending")
    )
    head, foot = (
        max(text.count("<br>") + bool(text) for text in texts) * _ROW + _GAP for texts in (headings, endings)
    )
    rows = max(len(line.tricks) for line in lines)
    height, width = head + (rows + 1) * _ROW + foot + _GAP, _NUMBER + len(lines) * _LINE_WIDTH
    top, left = height / 2 - head - _ROW, -width / 2  # of the first trick

    def column(x: float, y: float, texts: Sequence[str], align: str) -> Spec:
        text = "<br>".join(each or _BLANK for each in texts)
        style = {"align": align, "font": {"size": look.px(_FONT)}, "borderpad": 0, "borderwidth": 0}
        return note_at(x, y, look, align, "top") | style | {"text": text}

    notes = [
        column(left + _NUMBER - _GAP / 2, top, [_tiny(number(row + 1), look) for row in range(rows)], "right")
    ]
    for index, line in enumerate(lines):
        x = left + _NUMBER + index * _LINE_WIDTH
        notes.append(column(x + _GAP / 2, height / 2, [f"<b>{headings[index]}</b>"], "left"))
        notes.append(column(x + _GAP / 2, top - rows * _ROW - _GAP, [endings[index]], "left"))
        if line.tricks:
            notes += [
                column(x + (place + 1) * _CARD, top, _cards(line.tricks, place, parting, look), "right")
                for place in range(4)
            ]
            tallies = [_tiny(literal(tr("we–they")), look), *(_tally(trick, look) for trick in line.tricks)]
            notes.append(column(x + _LINE_WIDTH - _GAP / 2, top + _ROW, tallies, "right"))
    style, across = look.style, (left, left + width)
    boxes = [
        box(across, (y, y), style.muted, style.muted, look)
        for y in (top + _GAP / 4, top - rows * _ROW - _GAP / 2)
    ]
    for x in (left + _NUMBER + index * _LINE_WIDTH for index in range(1, len(lines))):
        boxes.append(box((x, x), (height / 2, top - rows * _ROW - foot), style.muted, style.muted, look))
    if parting is not None:
        y = top - parting // 4 * _ROW
        boxes.insert(0, box(across, (y, y - _ROW), style.rule, style.rule, look))
    elif len(lines) > 1:  # they part at the calls, which head them
        boxes.insert(0, box(across, (height / 2, top + _ROW + _GAP / 2), style.rule, style.rule, look))
    return Panel(notes, boxes, height + 3 * _GAP)


def _cards(tricks: Sequence[PlayedTrick], place: int, parting: int | None, look: Look) -> list[str]:
    """The card that takes a trick is bold, and the choice is underlined."""
    texts = []
    for index, trick in enumerate(tricks):
        text = card_markup(trick.cards[place], look) if place < len(trick.cards) else ""
        text = f"<b>{text}</b>" if place == trick.winning_place else text
        texts.append(f"<u>{text}</u>" if 4 * index + place == parting else text)
    return texts


def _tally(trick: PlayedTrick, look: Look) -> str:
    """Under a heading that reads from the right, ours stands on the right."""
    first, second = (trick.theirs, trick.ours) if spoken().right_to_left else (trick.ours, trick.theirs)
    return "" if trick.winning_place is None else _tiny(f"{first}–{second}", look)


def _tiny(text: str, look: Look) -> str:
    """The blank keeps it on the baseline of its row."""
    return f'{_BLANK}<span style="font-size:{look.px(10):.1f}px;color:{look.style.muted}">{text}</span>'
