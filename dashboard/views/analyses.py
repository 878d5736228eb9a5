"""The pages that each show one section of the catalogue."""

from trickbook.dashboard.widgets.card import section_cards
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.prose import notice, page_top
from trickbook.dashboard.widgets.terms import terms
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import tr


def bids() -> None:
    intro = tr("When does a contract succeed, and who takes too much or too little?")
    _show("bids", tr("Bid accuracy"), intro, "forehand", "nat", "pit", "kaboot", "strength")


def roem() -> None:
    intro = tr("How often bonus points fall, who gets them, and when they decide a deal.")
    _show("roem", tr("Roem"), intro, "roem", "run", "stuk", "nat", "pit", "kaboot")


def trump() -> None:
    intro = tr("Which hands make a good trump, and how much depends on the other cards?")
    _show("trump", tr("Trump choice"), intro, "top", "side ace", "nat")


def _show(section: str, title: str, intro: str, *words: str) -> None:
    page_top(title, intro)
    group = filter_bar()
    if group is None:
        return
    terms(group.game, *words)
    game = game_of(group.game)
    if section == "roem" and not game.has_roem:
        notice(tr("{game} has no roem. Its one bonus is for taking every trick.", game=tr(game.title)))
    section_cards(group, section)
