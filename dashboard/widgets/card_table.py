"""The card table, on which a person plays, enters a deal or looks at one."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import streamlit as st

from trickbook.dashboard.runtime.actions import edit
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.widgets.assets import asset
from trickbook.dashboard.widgets.table_frames import Drawn
from trickbook.engine.language import tr

_KEY = "table"
_MOST_TAPS = 200
_component = st.components.v2.component(
    "card_table",
    html="""<div class="tb-table"><div class="tb-felt"></div><p class="tb-says" role="status"></p>
        <div class="tb-moves" role="group"></div></div>""",
    css=asset("card_table.css"),
    js=asset("card_faces.js") + asset("card_table.js"),
    isolate_styles=False,
)


class Taps(NamedTuple):
    """Moves that were tapped in a `deal`, when it had `at` moves. Some of them may have been reported before."""

    deal: str
    at: int
    moves: list[str]


class Offer(NamedTuple):
    """The cards that can be tapped are in the frames' `rows`."""

    at: int
    take: Callable[[Taps], object]
    suit_length: int
    calls: Sequence[Drawn] = ()
    quick: bool = False  # whether a tap may follow before the last is answered


def card_table(
    deal: str, frames: Sequence[Drawn], offer: Offer | None = None, *, fresh: bool = False
) -> None:
    """Frames that have a later `step` than the one on the screen are shown in turn, each for its `pause`.

    Another `deal` starts at its last frame, unless it is `fresh`.
    """

    memory = this_tab().memory

    def tapped(state: Mapping[str, Any]) -> None:
        match state.get("tap"):
            case {"id": heard, "deal": str(deal), "at": int(at), "moves": list(moves)} if offer and at >= 0:
                memory["tap-heard"] = heard
                offer.take(Taps(deal, at, list(map(str, moves[:_MOST_TAPS]))))

    data = {
        "deal": deal,
        "frames": [{"step": 0} | each for each in frames],
        "fresh": fresh,
        "label": tr("Your move"),
        "calls": [],
        "heard": memory.get("tap-heard"),
    }
    if offer:
        data |= {"at": offer.at, "calls": offer.calls, "quick": offer.quick, "suitLength": offer.suit_length}
    _component(data=data, key=_KEY, on_tap_change=edit(_KEY, tapped))
