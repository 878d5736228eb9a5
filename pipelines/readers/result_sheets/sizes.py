"""The sizes that tell a total from a deal's score."""

from collections.abc import Iterable

from trickbook.engine.games.game import Game
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import Rules, game_of

# What a result is of. They are values of the log format's `detail`.
MATCH, ROUND, EVENING = RESULT_DETAILS = ("match", "round", "evening")
CARRIED, ADJUSTMENT = "carried", "adjustment"

SHORTEST_BOOM = 640  # four deals' points, both teams together
SMALLEST_SHARE = 300  # of one team in such a boom
LARGEST_BOOM = 2_400  # for one team, as a rule
LARGEST_TOTAL = 32_000
LARGEST_STEP = 26  # of a total in a game without card points: 13 bid and made
_LONGEST_USUAL_TARGET = 61
_MOST_GAME_POINTS = 2  # in one deal


def possible_totals(rules: Rules, is_match: bool) -> range:
    game = game_of(rules)
    highest = LARGEST_TOTAL if game.has_roem or not is_match else SHORTEST_BOOM - 1
    return range(-highest if totals_can_sink(game) else 0, highest + 1)


def ends_a_match(rules: Rules | None, a: int, b: int) -> bool:
    """Whether two figures are like a whole match's, and unlike any deal's. Without rules, in any game."""
    if rules is None:
        return any(ends_a_match(Rules.of(game.default_preset), a, b) for game in GAMES.values())
    if a + b >= SHORTEST_BOOM:
        return True
    game, target = game_of(rules), int(rules.options["target"] or 0)
    if game.has_roem or any(a + b == each.total_points for each in GAMES.values() if each.has_card_points):
        return False
    if game.goal:
        return target <= max(a, b) <= target + _MOST_GAME_POINTS
    return LARGEST_STEP < max(a, b) <= max(target, _LONGEST_USUAL_TARGET) + LARGEST_STEP


def is_one_deal(before: tuple[int, int], after: tuple[int, int]) -> bool:
    """Whether running totals could go from the one to the other."""
    low, high = sorted(now - then for then, now in zip(before, after, strict=True))
    points = max(game.total_points for game in GAMES.values())
    if low + high >= points:
        return low >= 0 and low + high < SHORTEST_BOOM and (low + high - points) % 10 == 0
    return sum(after) < SHORTEST_BOOM and -LARGEST_STEP <= low <= 0 < high <= LARGEST_STEP


def totals_can_sink(game: Game) -> bool:
    return game.longest_match > 0


def are_large(figures: Iterable[int]) -> bool:
    """Whether most of them, apart from noughts, are too large for one deal."""
    sizes = [abs(figure) for figure in figures if figure]
    return 2 * sum(size >= SMALLEST_SHARE for size in sizes) > len(sizes)
