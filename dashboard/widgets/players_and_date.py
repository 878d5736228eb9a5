"""The boxes for who played a match, and when."""

from collections.abc import Callable, Sequence
from datetime import date

import streamlit as st

from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import LONGEST_NAME

_SEATS = {
    0: later("Team a, first player"),
    2: later("Team a, second player"),
    1: later("Team b, first player"),
    3: later("Team b, second player"),
}


def players_and_date(
    key: str, players: Sequence[str | None] = (None,) * 4, day: date | None = None, titles: Sequence[str] = ()
) -> Callable[[], tuple[tuple[str, ...], date | None]]:
    """For use in a form. The function gives the names, by seat, and the date as they are when it is called."""
    with st.container(horizontal=True):
        for seat, title in _SEATS.items():
            name = titles[seat] if titles else tr(title)
            st.text_input(name, players[seat] or "", LONGEST_NAME, f"{key}-player-{seat}", width=150)
        st.date_input(tr("Date"), day, date.min, date.max, f"{key}-date", format="DD-MM-YYYY", width=150)
    state = st.session_state
    return lambda: (tuple(state[f"{key}-player-{seat}"] for seat in range(4)), state[f"{key}-date"])
