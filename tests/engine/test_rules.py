import pytest
from hypothesis import given

from support.strategies import any_rules
from trickbook.engine.errors import RulesError
from trickbook.engine.games.rules import PRESETS, Rules, own_settings


def test_equal_options_are_the_same_rules():
    assert Rules.of("rotterdam", partner_exempt=True, overtrump="opponents") == Rules.of("amsterdam")
    assert Rules.of("amsterdam may_pass=false").name == "utrecht"
    assert Rules.of("utrecht", trump_source="auction") == Rules.of("leiden")
    assert Rules.of("Tarneeb", target="41").name == "tarneeb target=41"
    assert [Rules.of(preset).name for preset in PRESETS] == list(PRESETS)


def test_settings_for_several_games_reach_the_game_that_they_are_for():
    settings = {"opener": "last_winner", "counter_pit": "true", "target": "41"}
    assert own_settings(Rules.of("rotterdam"), settings) == {"counter_pit": "true", "target": "41"}
    assert own_settings(Rules.of("tarneeb"), settings) == {"opener": "last_winner", "target": "41"}
    assert own_settings(Rules.of("tarneeb"), {"opener": "nobody"}) == {"opener": "nobody"}  # to be refused


@given(any_rules())
def test_a_name_reads_back(rules):
    assert Rules.of(rules.name) == rules == Rules.of(rules.preset, **rules.changes)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rotterdm", ["rotterdm", "rotterdam", "tarneeb-strict"]),
        ("rotterdam colour=red", ["colour", "trump_source"]),
        ("rotterdam overtrump=maybe", ["overtrump", "maybe", "must, opponents, free"]),
        ("rotterdam must_trump=true", ["must_trump", "Tarneeb"]),
        ("kruisjassen may_pass=true", ["may_pass", "Klaverjassen", "target"]),
        ("leiden may_pass=false", ["may_pass", "trump_source"]),
        ("leiden opener=dealer", ["opener", "trump_source"]),
        ("tarneeb opener=dealer", ["opener", "forehand, last_winner"]),
        ("rotterdam revoke=redeal revoke_roem=own", ["revoke_roem", "forfeit"]),
        ("rotterdam min_bid=6", ["min_bid", "auction"]),
        ("leiden min_bid=9", ["min_bid", "1 to 8"]),
        ("tarneeb target=0", ["target", "1 to 500"]),
        ("tarneeb target", ["option=value"]),
    ],
)
def test_refusals_name_the_cause_and_the_choices(text, words):
    with pytest.raises(RulesError) as refusal:
        Rules.of(text)
    assert [word for word in words if word not in str(refusal.value)] == []
