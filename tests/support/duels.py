"""Bots on the same cards, each deal from 0-0."""

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run, play_matches

CARD_PLAY_ALONE = "rotterdam trump_source=drawn may_pass=false"


def deals_of(rules, bots="basic", count=4000):
    return play_matches(
        Run(Rules.of(rules), Lineup.of(bots), 1, on_grid=True), range(1, count // 16 + 1), count
    )


def least_edge(rules, bot, other, count=4000):
    """Points a deal on the same cards with seats swapped, less three standard errors."""
    first, second = (
        deals_of(rules, bots, count)["score"] @ [1, -1] for bots in (f"{bot},{other}", f"{other},{bot}")
    )
    edges = (first - second) / 2
    return edges.mean() - 3 * edges.std() / count**0.5
