"""From a `Bot` to its `Style`. Only the bots that are asked for are compiled, and only their game's networks loaded."""

from itertools import accumulate

from trickbook.engine.bots.basic import basic_move
from trickbook.engine.bots.random_bot import random_move
from trickbook.engine.bots.rule_list import ruled_move
from trickbook.engine.bots.settings import Bot, Lineup
from trickbook.engine.bots.style import BASIC, RANDOM, VETERAN, Style, entry_of
from trickbook.engine.bots.veteran.card_play import veteran_move
from trickbook.engine.bots.veteran.weights import networks_address
from trickbook.engine.core.records import Array
from trickbook.engine.games.rules import Rules

_BASES = {"random": (RANDOM, random_move), "basic": (BASIC, basic_move), "veteran": (VETERAN, veteran_move)}


def styles_of(bots: Lineup, rules: Rules) -> Array:
    """A `Style` for each team."""
    bots.check_game(rules)
    styles = Style.array(2)
    for style, bot in zip(styles, (bots.a, bots.b), strict=True):
        _fill(style, bot, rules.game)
    return styles


def _fill(style: Style, bot: Bot, game: str) -> None:
    style.kind, move = _BASES[bot.quick_bot]
    style.entry = style.base_entry = entry_of(move)
    if style.kind == VETERAN:
        style.networks = networks_address(game, bot.weights)
    style.signals, style.boldness, style.effort = (
        int(bot.settings.get(name) or 0) for name in ("signals", "boldness", "effort")
    )
    style.term_count = len(bot.count)
    for place, term in enumerate(bot.count):
        style.terms[place], style.term_points[place], style.per_unit[place] = term
    if count := len(bot.rules):
        tests = [test for rule in bot.rules for test in rule.when]
        style.entry, style.rule_count, style.tests[: len(tests)] = entry_of(ruled_move), count, tests
        style.choices[:count] = [rule.then for rule in bot.rules]
        style.test_ends[:count] = list(accumulate(len(rule.when) for rule in bot.rules))
