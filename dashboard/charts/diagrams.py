"""A card table as a figure: four hands round the trick, with one seat at the bottom."""

from trickbook.dashboard.charts.figures import Figure, Spec, figure
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.text import literal
from trickbook.engine.core.calls import call_label
from trickbook.engine.core.cards import DIAMONDS, HEARTS, SUIT_SYMBOLS, SUIT_WIDTH, card_label, cards_in
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import left_to_right, listed, number, tr
from trickbook.pipelines.review.positions import NamedDeal
from trickbook.pipelines.review.scenes import Scene
from trickbook.pipelines.review.words import seat_name
from trickbook.pipelines.strategy.words import contract_label

_CLOCKWISE = ((0, -1), (-1, 0), (0, 1), (1, 0))
_HOLLOW = {HEARTS: "♡", DIAMONDS: "♢"}
# In pixels on a screen. The whole fits a phone.
_HALF_TABLE, _TO_HAND, _TO_CARD, _CARD, _HEIGHT = (62, 66), (72, 72), (37, 38), (31, 38), 380
_TO_CORNER = 120, 140
_LONGEST_NAME, _RANKS_IN_A_LINE = 13, 6


def diagram(named: NamedDeal, scene: Scene, best: tuple[int, ...], look: Look, bottom: int = 0) -> Figure:
    """The `best` cards are underlined. Nothing is told by colour alone."""
    turn = 1 if game_of(named.rules).clockwise else -1
    places = [_CLOCKWISE[turn * (seat - bottom)] for seat in range(4)]
    notes = [_hand(named, scene, seat, best, look) | _beside(places[seat], look) for seat in range(4)]
    if scene.trick:
        winner = scene.table.winner if scene.table is not None and scene.roem else None
        for index, (seat, card) in enumerate(scene.trick):
            notes.append(_card(card, seat == winner, look) | _on_table(places[seat], look))
            if index == 0:
                notes.append(_lead_arrow(places[seat], look))
    else:
        notes += [
            _calls(scene, seat, look) | _on_table(places[seat], look)
            for seat in {seat for seat, _ in scene.calls}
        ]
    notes += _corners(named, scene, look)
    hidden = {"visible": False, "fixedrange": True}
    return figure(look, [], _HEIGHT, xaxis=hidden, yaxis=hidden, annotations=notes, shapes=[_cloth(look)])


def _at(x: float, y: float, look: Look) -> Spec:
    centre = {"xref": "paper", "yref": "paper", "x": 0.5, "y": 0.5, "showarrow": False}
    return centre | {"xshift": look.px(x), "yshift": look.px(y), "xanchor": "center", "yanchor": "middle"}


def _beside(place: tuple[int, int], look: Look) -> Spec:
    x, y = place
    anchors = {"xanchor": "right" if x < 0 else "left", "yanchor": ("middle", "bottom", "top")[y]}
    return _at(x * _TO_HAND[0] or -_TO_CARD[0], y * _TO_HAND[1], look) | anchors


def _on_table(place: tuple[int, int], look: Look) -> Spec:
    return _at(place[0] * _TO_CARD[0], place[1] * _TO_CARD[1], look)


def _cloth(look: Look) -> Spec:
    width, height = map(look.px, _HALF_TABLE)
    return {
        "type": "rect",
        "xref": "paper",
        "xsizemode": "pixel",
        "xanchor": 0.5,
        "x0": -width,
        "x1": width,
        "yref": "paper",
        "ysizemode": "pixel",
        "yanchor": 0.5,
        "y0": -height,
        "y1": height,
        "fillcolor": look.style.rule,
        "line": {"color": look.style.muted, "width": look.px(1)},
    }


def _suit(suit: int, look: Look) -> str:
    if suit not in _HOLLOW:
        return SUIT_SYMBOLS[suit]
    if look.style.patterned:
        return _HOLLOW[suit]
    return f'<span style="color:{look.style.colours[1]}">{SUIT_SYMBOLS[suit]}</span>'


def _small(text: str, look: Look) -> str:
    return f'<span style="font-size:{look.px(11):.1f}px;color:{look.style.muted}">{text}</span>'


def _hand(named: NamedDeal, scene: Scene, seat: int, best: tuple[int, ...], look: Look) -> Spec:
    name, deal = seat_name(named.rules, seat, named.players[seat]), named.deal
    roles = [tr("dealer")] * (seat == int(deal.dealer))
    roles += [tr("maker")] * (seat == int(deal.maker) and scene.table is not None)
    short = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
    lines = [f"<b>{literal(short)}</b>", *([_small(literal(listed(roles)), look)] if roles else [])]
    in_a_line = _RANKS_IN_A_LINE if seat % 2 else named.rules.tricks
    for suit in reversed(range(len(SUIT_SYMBOLS))):
        ranks = [
            f"<b><u>{card_label(card)[:-1]}</u></b>" if card in best else card_label(card)[:-1]
            for card in cards_in(scene.hands[seat])
            if card // SUIT_WIDTH == suit
        ] or ["–"]
        parts = [" ".join(ranks[start : start + in_a_line]) for start in range(0, len(ranks), in_a_line)]
        lines.append(f"{_suit(suit, look)} " + "<br>\u2003".join(parts))
    return {"text": "<br>".join(lines), "align": "left", "font": {"size": look.px(14)}}


def _card(card: int, wins: bool, look: Look) -> Spec:
    return {
        "text": f"<b>{card_label(card)[:-1]}</b>{_suit(card // SUIT_WIDTH, look)}",
        "font": {"size": look.px(14)},
        "width": look.px(_CARD[0]),
        "height": look.px(_CARD[1]),
        "borderpad": 0,
        "bgcolor": look.style.paper,
        "bordercolor": look.style.ink,
        "borderwidth": look.px(3 if wins else 1),
    }


def _lead_arrow(place: tuple[int, int], look: Look) -> Spec:
    """In the middle of the table, pointing at the card that was led."""
    return _at(0, 0, look) | {"text": "↓←↑→"[_CLOCKWISE.index(place)], "font": {"color": look.style.muted}}


def _calls(scene: Scene, seat: int, look: Look) -> Spec:
    own = [literal(left_to_right(call_label(call))) for caller, call in scene.calls if caller == seat]
    return {"text": "<br>".join([*(_small(call, look) for call in own[-3:-1]), f"<b>{own[-1]}</b>"])}


def _corners(named: NamedDeal, scene: Scene, look: Look) -> list[Spec]:
    """The contract, what each side has taken, and the trick's roem."""
    deal, table, notes = named.deal, scene.table, []
    if table is not None:
        contract = contract_label(int(deal.trump), None if deal.bid == UNKNOWN else int(deal.bid))
        notes.append((tr("Contract"), contract, -1, 1))
        us, taken = int(deal.maker) & 1, table.tricks if named.rules.has_bids else table.points + table.roem
        title = tr("Tricks") if named.rules.has_bids else tr("Points")
        counts = tr(
            "makers {makers}\ndefenders {defenders}",
            makers=number(taken[us]),
            defenders=number(taken[1 - us]),
        )
        notes.append((title, counts, 1, -1))
        if scene.roem and scene.roem.points:
            notes.append((tr("Roem"), number(scene.roem.points, signed=True), -1, -1))
    elif deal.offered != UNKNOWN:
        notes.append((tr("Offered"), contract_label(int(deal.offered), None), -1, 1))
    return [
        _at(x * _TO_CORNER[0], y * _TO_CORNER[1], look)
        | {"text": f"{_small(literal(title), look)}<br>{literal(text)}"}
        for title, text, x, y in notes
    ]
