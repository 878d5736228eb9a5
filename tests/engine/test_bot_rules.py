"""A bot is a value: its base, its rules and its weights."""

import shutil
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest

from trickbook.engine.bots.seating import styles_of
from trickbook.engine.bots.settings import Bot, BotRule, Lineup
from trickbook.engine.bots.veteran import weights
from trickbook.engine.core.calls import PASS
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run, play_matches
from trickbook.engine.words.choices import CHOICES
from trickbook.engine.words.conditions import FeatureTest
from trickbook.engine.words.features import FEATURES

TARNEEB = Rules.of("tarneeb")


def rule(choice, **ranges):
    tests = (FeatureTest(FEATURES.index(name), low=low, high=high) for name, (low, high) in ranges.items())
    return BotRule(tuple(tests), CHOICES.index(choice))


def with_rules(*rules, base="basic"):
    return replace(Bot.of(base), rules=rules, stored_name="mine")


def deals_of(bot, rules=TARNEEB):
    return play_matches(Run(rules, Lineup(bot, bot), 1, on_grid=True), range(1, 5), 64)


@pytest.mark.parametrize("base", ["basic", "veteran:boldness=2"])
def test_its_base_decides_where_no_rule_does(base):
    never = with_rules(rule("lowest", trumps=(14, 20)), rule("pass", trick=(1, 13)), base=base)
    assert deals_of(never).tobytes() == deals_of(Bot.of(base)).tobytes()


def test_the_first_rule_that_holds_and_is_legal_decides():
    opens, passes = rule("play", calls=(0, 0)), rule("pass")
    assert deals_of(with_rules(passes, opens))["passed"].all()
    deals = deals_of(with_rules(rule("highest_trump", trick=(1, 1)), opens, passes))
    assert (deals["calls"][:, 1:4] == PASS).all() and (deals["bid"] == 7).all()
    for deal in deals:
        trumps = int(deal.hands[deal.maker]) & 0xFFFF << 16 * int(deal.trump)
        assert deal.plays[0] == trumps.bit_length() - 1


def test_rules_on_a_random_base_are_kept_in_the_play():
    deals = deals_of(with_rules(rule("any_trump", trick=(1, 1)), base="random"))
    played = deals[deals["passed"] == 0]
    assert len(played) > 30 and (played["plays"][:, 0] >> 4 == played["trump"]).all()


def test_other_weights_make_another_bot(tmp_path):
    rotterdam, shipped = Rules.of("rotterdam"), files(weights.__package__)
    shutil.copy(shipped / "kruisjassen.npz", tmp_path / "klaverjassen.npz")
    other = Bot("veteran", weights=str(tmp_path), stored_name="cousin")
    assert Lineup(other, Bot.of("basic")).name == "cousin,basic"
    assert np.any(deals_of(other, rotterdam)["plays"] != deals_of(Bot.of("veteran"), rotterdam)["plays"])


def test_a_lineup_loads_only_its_games_networks(monkeypatch):
    loaded = []
    monkeypatch.setattr(weights, "_networks", lambda game, folder: loaded.append(game) or np.zeros(1))
    styles_of(Lineup.of("basic,random"), TARNEEB)
    styles_of(Lineup.of("veteran,basic"), Rules.of("leiden"))
    assert loaded == ["klaverjassen"]


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"rules": (rule("pass"),)}, "needs a name"),
        ({"weights": "folder"}, "needs a name"),
        ({"rules": (rule("pass"),) * 65, "stored_name": "mine"}, "room for 64"),
        ({"base": "expert", "rules": (rule("pass"),), "stored_name": "mine"}, "quick bot"),
    ],
)
def test_a_bot_that_could_not_be_stored_or_played_is_refused(fields, says):
    with pytest.raises(ValueError, match=says):
        Bot(**{"base": "veteran"} | fields)
