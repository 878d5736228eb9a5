"""The games' own words, explained on the pages that use them."""

from collections.abc import Callable
from html import escape

import streamlit as st

from trickbook.engine.games.game import Game
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, tr


def _any(game: Game) -> bool:
    return True


def _with_roem(game: Game) -> bool:
    return game.has_roem


_TERMS: dict[str, tuple[Callable[[Game], bool], str, str]] = {
    "maker": (_any, later("Makers"), later("The team that took the contract. The others defend.")),
    "forehand": (_any, later("Forehand"), later("The player after the dealer.")),
    "nat": (
        _with_roem,
        later("Nat"),
        later("The makers fail. They score nothing, and the defenders get 162 and all roem."),
    ),
    "roem": (
        _with_roem,
        later("Roem"),
        later("Bonus points for a combination within one trick, for whoever wins it."),
    ),
    "run": (_with_roem, later("Run"), later("Three cards of a suit in a row score 20, and four score 50.")),
    "stuk": (_with_roem, later("Stuk"), later("The king and queen of trump in one trick, worth 20.")),
    "pit": (
        _with_roem,
        later("Pit"),
        later("The makers take all eight tricks, for 100 more. By the defenders it is a tegenpit."),
    ),
    "kaboot": (
        lambda game: game.words.all_tricks == "kaboot",
        later("Kaboot"),
        later("The bidders take all thirteen tricks, for 16 points, or 26 if they bid it."),
    ),
    "top": (
        lambda game: game.honours == "J9",
        later("Top trumps"),
        later("The jack (jas, 20 points) and the nine (nel, 14 points)."),
    ),
    "side ace": (_any, later("Side ace"), later("An ace of a suit that is not trump.")),
    "strength": (
        lambda game: not game.has_card_points,
        later("Hand strength"),
        later("Ace 4, king 3, queen 2, jack 1, and 2 for each trump past the fourth."),
    ),
    "interval": (
        _any,
        later("95% interval"),
        later("The range in which the true figure very likely lies. More deals make it narrower."),
    ),
}


def terms(game: str, *keys: str) -> None:
    entries = [
        (name, meaning)
        for applies, name, meaning in map(_TERMS.__getitem__, ("maker", *keys, "interval"))
        if applies(game_of(game))
    ]
    with st.expander(tr("Words on this page"), icon=":material/help:"):
        items = "".join(
            f"<div><dt>{escape(tr(name))}:</dt> <dd>{escape(tr(meaning))}</dd></div>"
            for name, meaning in entries
        )
        st.html(f'<dl class="tb-terms">{items}</dl>')
