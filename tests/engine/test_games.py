"""A game declares itself whole, or fails at once."""

import subprocess
import sys
from dataclasses import fields, replace

import pytest

from trickbook.engine.games.game import Game, Preset
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import Rules, game_of


def test_what_follows_from_the_ranks():
    found = {name: (game.pack.bit_count(), game.tricks, game.total_points) for name, game in GAMES.items()}
    assert found == {"klaverjassen": (32, 8, 162), "kruisjassen": (32, 8, 146), "tarneeb": (52, 13, 0)}


def test_rules_and_names_lead_to_their_game():
    assert game_of(Rules.of("leiden")) is game_of("klaverjassen")
    assert all(game_of(Rules.of(game.default_preset)) is game for game in GAMES.values())


@pytest.mark.parametrize("missing", [field.name for field in fields(Game)])
def test_a_game_that_leaves_something_out_is_refused(missing):
    given = {field.name: getattr(GAMES["tarneeb"], field.name) for field in fields(Game)}
    del given[missing]
    with pytest.raises(TypeError, match=missing):
        Game(**given)


@pytest.mark.parametrize(
    "change",
    [{"presets": {}}, {"trump_ranks": {"A": 1}}, {"presets": {"odd": Preset("Odd", {"scoring": "odd"})}}],
)
def test_a_game_that_contradicts_itself_is_refused(change):
    with pytest.raises(ValueError):
        replace(GAMES["tarneeb"], **change)


@pytest.mark.parametrize(
    ("change", "module", "message"),
    [("", "games.switch", "needs a branch"), ("weights=('whist',)", "bots.weight_table", "Add 'whist'")],
)
def test_a_fourth_game_takes_nothing_from_the_others(change, module, message):
    script = f"""
from dataclasses import replace
from trickbook.engine.games.registry import GAMES
GAMES["whist"] = replace(GAMES["kruisjassen"], name="whist", plain_ranks=dict.fromkeys("AKQJT987", 3), {change})
from trickbook.engine.games.ranking import POINTS
print(POINTS[3, 0, 16:].sum())
import trickbook.engine.{module}
"""
    outcome = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert outcome.stdout.strip() == str(3 * 8 * 3)
    assert "NotImplementedError" in outcome.stderr and message in outcome.stderr
