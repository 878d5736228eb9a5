"""A card table as a drawing: four hands round the trick, with one seat at the bottom."""

from collections.abc import Collection
from typing import NamedTuple

from trickbook.dashboard.charts.figures import Spec
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.panels import Panel, box, note_at
from trickbook.dashboard.charts.text import literal
from trickbook.engine.core.calls import call_label
from trickbook.engine.core.cards import CARDS, DIAMONDS, HEARTS, SUIT_SYMBOLS, SUIT_WIDTH, SUITS, card_label
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import left_to_right, listed, number, tr
from trickbook.pipelines.review.positions import NamedDeal
from trickbook.pipelines.review.scenes import Scene
from trickbook.pipelines.review.words import seat_name
from trickbook.pipelines.strategy.words import contract_label


class _Spot(NamedTuple):
    """From the middle of the table: to the right, and up."""

    x: int
    y: int


_CLOCKWISE = (_Spot(0, -1), _Spot(-1, 0), _Spot(0, 1), _Spot(1, 0))
_HOLLOW = {HEARTS: "♡", DIAMONDS: "♢"}
# In pixels on a screen. The whole fits a phone.
_TABLE_EDGE, _TO_HAND, _TO_CARD, _TO_CORNER = _Spot(58, 66), _Spot(63, 72), _Spot(36, 38), _Spot(115, 140)
_CARD_WIDTH, _CARD_HEIGHT, _HEIGHT, _HAND_FONT = 31, 38, 380, 14
_ROOM_AT_THE_SIDE, _ROOM_AT_THE_END = 90, 112  # for a suit
_LETTER, _SPACE, _THIN_SPACE = 0.6, 0.28, 0.2  # widths, in font sizes
_LONGEST_NAME = 11


class Diagram(NamedTuple):
    named: NamedDeal
    scene: Scene
    underlined: Collection[int] = ()
    bottom: int = 0
    is_problem: bool = False  # only the hand at the bottom is shown
    trump: int = UNKNOWN  # to sort by while there is no contract, if not the suit that is offered

    def panel(self, look: Look) -> Panel:
        """Nothing is told by colour alone."""
        scene, turn = self.scene, 1 if game_of(self.named.rules).clockwise else -1
        places = [_CLOCKWISE[turn * (seat - self.bottom)] for seat in range(4)]
        notes = [self._hand(seat, places[seat], look) for seat in range(4)]
        if scene.trick:
            winner = scene.table.winner if scene.table is not None and scene.roem else None
            notes += [
                _card(card, seat == winner, look) | _on_table(places[seat], look)
                for seat, card in scene.trick
            ]
            (leader, _), *_ = scene.trick
            notes.append(_lead_arrow(places[leader], look))
        elif not scene.cards_played:
            callers = {seat for seat, _ in scene.calls}
            notes += [_calls(scene, seat, look) | _on_table(places[seat], look) for seat in callers]
        x, y = _TABLE_EDGE
        cloth = box((-x, x), (-y, y), look.style.rule, look.style.muted, look)
        return Panel(notes + _corners(self.named, scene, look), [cloth], _HEIGHT)

    def _hand(self, seat: int, place: _Spot, look: Look) -> Spec:
        rules, deal, players = self.named
        name = seat_name(rules, seat, players[seat])
        roles = [tr("dealer")] * (seat == int(deal.dealer))
        roles += [tr("maker")] * (seat == int(deal.maker) and self.scene.table is not None)
        short = name if len(name) <= _LONGEST_NAME + 2 else name[:_LONGEST_NAME] + "…"
        size = min(_HAND_FONT, _ROOM_AT_THE_SIDE / (_LETTER * len(short))) if place.x else _HAND_FONT
        lines = [
            _sized(f"<b>{literal(short)}</b>", size, look),
            *([small(literal(listed(roles), 14), look)] if roles else []),
        ]
        if seat == self.bottom or not self.is_problem:
            room = _ROOM_AT_THE_SIDE if place.x else _ROOM_AT_THE_END
            lines += [self._suit(seat, suit, room, look) for suit in reversed(range(len(SUITS)))]
        xanchor, yanchor = "right" if place.x < 0 else "left", {0: "middle", 1: "bottom", -1: "top"}[place.y]
        at = note_at(place.x * _TO_HAND.x or -_TO_CARD.x, place.y * _TO_HAND.y, look, xanchor, yanchor)
        return at | {"text": "<br>".join(lines), "align": "left", "font": {"size": look.px(_HAND_FONT)}}

    def _suit(self, seat: int, suit: int, room: float, look: Look) -> str:
        """From high to low as the cards rank in this deal, on one line: a long suit is set closer, and then smaller."""
        game, deal = game_of(self.named.rules), self.named.deal
        before_a_contract = int(deal.offered) if self.trump == UNKNOWN else self.trump
        trump = before_a_contract if self.scene.table is None else int(deal.trump)
        in_order = (
            CARDS[rank + SUITS[suit]] for rank in (game.trump_ranks if suit == trump else game.plain_ranks)
        )
        held = [card for card in in_order if self.scene.hands[seat] >> card & 1]
        letters = _LETTER * (1.3 + sum(len(_rank(card)) for card in held))
        is_tight = _HAND_FONT * (letters + _SPACE * len(held)) > room
        ranks = (f"<b><u>{_rank(card)}</u></b>" if card in self.underlined else _rank(card) for card in held)
        text = ("\u2009" if is_tight else " ").join([_symbol(suit, look), *(list(ranks) or ["–"])])
        size = min(_HAND_FONT, room / (letters + _THIN_SPACE * len(held)))
        return _sized(text, size, look) if is_tight else text


def card_markup(card: int, look: Look) -> str:
    return _rank(card) + _symbol(card // SUIT_WIDTH, look)


def small(text: str, look: Look) -> str:
    return f'<span style="font-size:{look.px(11):.1f}px;color:{look.style.muted}">{text}</span>'


def _sized(text: str, size: float, look: Look) -> str:
    return f'<span style="font-size:{look.px(size):.1f}px">{text}</span>'


def _rank(card: int) -> str:
    return card_label(card).rstrip("".join(SUIT_SYMBOLS))


def _symbol(suit: int, look: Look) -> str:
    if suit not in _HOLLOW:
        return SUIT_SYMBOLS[suit]
    if look.style.patterned:
        return _HOLLOW[suit]
    return f'<span style="color:{look.mark(1).colour}">{SUIT_SYMBOLS[suit]}</span>'


def _on_table(place: _Spot, look: Look) -> Spec:
    return note_at(place.x * _TO_CARD.x, place.y * _TO_CARD.y, look)


def _card(card: int, wins: bool, look: Look) -> Spec:
    return {
        "text": f"<b>{_rank(card)}</b>{_symbol(card // SUIT_WIDTH, look)}",
        "font": {"size": look.px(_HAND_FONT)},
        "width": look.px(_CARD_WIDTH),
        "height": look.px(_CARD_HEIGHT),
        "borderpad": 0,
        "bgcolor": look.style.paper,
        "bordercolor": look.style.ink,
        "borderwidth": look.px(3 if wins else 1),
    }


def _lead_arrow(place: _Spot, look: Look) -> Spec:
    """In the middle of the table, pointing at the card that was led."""
    return note_at(0, 0, look) | {
        "text": "↓←↑→"[_CLOCKWISE.index(place)],
        "font": {"color": look.style.muted},
    }


def _calls(scene: Scene, seat: int, look: Look) -> Spec:
    *earlier, last = (
        literal(left_to_right(call_label(call))) for caller, call in scene.calls if caller == seat
    )
    return {"text": "<br>".join([*(small(call, look) for call in earlier[-2:]), f"<b>{last}</b>"])}


def _corners(named: NamedDeal, scene: Scene, look: Look) -> list[Spec]:
    """The contract, what each side has taken, and the trick's roem."""
    deal, table, notes = named.deal, scene.table, []
    if table is not None:
        contract = contract_label(deal.trump, deal.bid)
        notes.append((tr("Contract"), contract, _Spot(-1, 1)))
        us, taken = int(deal.maker) & 1, table.tricks if named.rules.has_bids else table.points + table.roem
        title = tr("Tricks") if named.rules.has_bids else tr("Points")
        makers, defenders = number(taken[us]), number(taken[1 - us])
        counts = tr("makers {makers}\ndefenders {defenders}", makers=makers, defenders=defenders)
        notes += [(title, counts, _Spot(1, -1))] * (scene.cards_played >= 4)
        if scene.roem and scene.roem.points:
            notes.append((tr("Roem"), number(scene.roem.points, signed=True), _Spot(-1, -1)))
    elif deal.offered != UNKNOWN:
        notes.append((tr("Offered"), contract_label(deal.offered), _Spot(-1, 1)))
    return [
        note_at(corner.x * _TO_CORNER.x, corner.y * _TO_CORNER.y, look)
        | {"text": f"{small(literal(title), look)}<br>{literal(text)}"}
        for title, text, corner in notes
    ]
