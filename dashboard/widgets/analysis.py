"""A page that shows one section of the catalogue."""

from trickbook.dashboard.widgets.card import section_cards
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.prose import notice, page_top
from trickbook.dashboard.widgets.terms import terms
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import tr


def analysis_page(section: str, title: str, intro: str, *words: str) -> None:
    page_top(title, intro)
    group = filter_bar()
    if group is None:
        return
    terms(group.game, *words)
    game = game_of(group.game)
    if section == "roem" and not game.has_roem:
        notice(tr("{game} has no roem. Its one bonus is for taking every trick.", game=tr(game.title)))
    section_cards(group, section)
