"""How a match goes between two equal teams: the bots' deals, drawn at random and handed to the dealers in turn."""

from typing import NamedTuple

import numpy as np

from trickbook.engine.core.records import Array
from trickbook.engine.games.rules import Rules

MATCHES = 4000
_MOST_DEALS = 400  # a match that lasts longer is given to the team that leads


class Ending(NamedTuple):
    """A match ends at a total, or if that is 0 after so many deals."""

    target: int = 0
    deals: int = _MOST_DEALS


class Luck(NamedTuple):
    margins: Array  # between equal teams, in MATCHES matches
    chance: float  # of a margin as large as the one that was asked about

    @property
    def is_beaten(self) -> bool:
        return self.chance <= 0.05


def ending_of(rules: Rules, totals: Array, *, finished: bool) -> Ending:
    """From the totals after each deal. A table may have played on past the rules' end, or stopped short of it."""
    played, target = len(totals), int(rules.options["target"] or 0)
    if not target:
        return Ending(deals=played if finished else max(played + 1, int(rules.options["deals"] or 0)))
    target = max(target, 1 + int(totals[: played - finished].max(initial=0)))
    return Ending(deals=played) if finished and totals[-1].max() < target else Ending(target)


def win_chances(usual: Array, totals: Array, ending: Ending) -> Array:
    """Team a's, before the first deal and after each. A draw counts as half."""
    starts = np.vstack([[0, 0], totals])
    leads, _ = _play_on(usual, starts, np.arange(len(starts)), ending)
    return np.asarray((np.sign(leads).mean(axis=1) + 1) / 2)


def luck_in(usual: Array, scores: Array, ending: Ending) -> Luck:
    """A margin is measured against the size of the match's own deals.

    A bold table, or one that doubles, swings more than the bots do, and would otherwise seem to beat luck too often.
    """
    [leads], [squares] = _play_on(usual, np.zeros((1, 2), int), np.zeros(1, int), ending)
    gains = (scores[:, 0] - scores[:, 1]).astype(float)
    margins = np.abs(leads) * np.sqrt((gains**2).sum() / np.maximum(squares, 1))
    return Luck(margins, float((margins >= abs(gains.sum()) - 1e-6).mean()))


def _play_on(usual: Array, starts: Array, played: Array, ending: Ending) -> tuple[Array, Array]:
    """For each start and each match: team a's final lead, and the sum of the squares of what each deal added to it.

    `usual` has the scores of many deals, the dealer's team first. Every start meets the same deals, and each match
    is played with the teams swapped too, so that level teams have exactly an even chance.
    """
    dice, shape = np.random.default_rng(1), (len(starts), MATCHES)
    ours, theirs = (np.broadcast_to(starts[:, [team]], shape).astype(np.int32) for team in (0, 1))
    squares = np.zeros(shape)
    for step in range(ending.deals):
        has_deals_left = (played + step < ending.deals)[:, None]
        going = np.maximum(ours, theirs) < ending.target if ending.target else has_deals_left
        if not going.any():
            break
        drawn = usual[dice.integers(len(usual), size=MATCHES // 2)]
        we_score, they_score = np.vstack([drawn, drawn[:, ::-1]]).T[:: 1 if step % 2 else -1]
        ours += going * we_score
        theirs += going * they_score
        squares += going * (we_score - they_score) ** 2
    return ours - theirs, squares
