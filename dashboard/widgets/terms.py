"""The games' own words, explained on the pages that use them."""

from html import escape

import streamlit as st

from trickbook.engine.games.game import Game
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import tr


def terms(game: str, *keys: str) -> None:
    known = _terms_of(game_of(game))
    entries = [map(escape, known[key]) for key in ("maker", *keys, "interval") if key in known]
    with st.expander(tr("Words on this page"), icon=":material/help:"):
        items = "".join(f"<div><dt>{name}:</dt> <dd>{meaning}</dd></div>" for name, meaning in entries)
        st.html(f'<dl class="tb-terms">{items}</dl>')


def _terms_of(game: Game) -> dict[str, tuple[str, str]]:
    """Each with its meaning."""
    interval = tr("The range in which the true figure very likely lies. More deals make it narrower.")
    known = {
        "maker": (tr("Makers"), tr("The team that took the contract. The others defend.")),
        "forehand": (tr("Forehand"), tr("The player after the dealer.")),
        "side ace": (tr("Side ace"), tr("An ace of a suit that is not trump.")),
        "interval": (tr("95% interval"), interval),
    }
    if game.has_roem:
        known["nat"] = (
            tr("Nat"),
            tr("The makers fail. They score nothing, and the defenders get 162 and all roem."),
        )
        known["roem"] = (
            tr("Roem"),
            tr("Bonus points for a combination within one trick, for whoever wins it."),
        )
        known["run"] = tr("Run"), tr("Three cards of a suit in a row score 20, and four score 50.")
        known["stuk"] = tr("Stuk"), tr("The king and queen of trump in one trick, worth 20.")
        pit = tr("The makers take all eight tricks, for 100 more. By the defenders it is a tegenpit.")
        known["pit"] = tr("Pit"), pit
    if game.words.all_tricks == "kaboot":
        kaboot = tr("The bidders take all thirteen tricks, for 16 points, or 26 if they bid it.")
        known["kaboot"] = tr("Kaboot"), kaboot
    if game.honours == "J9":
        known["top"] = tr("Top trumps"), tr("The jack (jas, 20 points) and the nine (nel, 14 points).")
    if not game.has_card_points:
        strength = tr("Ace 4, king 3, queen 2, jack 1, and 2 for each trump past the fourth.")
        known["strength"] = tr("Hand strength"), strength
    return known
