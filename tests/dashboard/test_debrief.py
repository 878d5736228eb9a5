"""What is said after a deal about the strategy card."""

import pytest

from trickbook.dashboard.views.play.debrief import rule_of_the_card
from trickbook.engine.core.calls import PASS
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.play.debrief import broken_rule
from trickbook.pipelines.strategy.question import ask


@pytest.mark.parametrize(
    ("rules", "hand", "ending"),
    [
        ("rotterdam", "JS 9S AS TS 7S AH 7D 8C", "or more, play. Here that means ♠."),
        ("tarneeb-standard", "AS KS QS JS 9S 5S AH KH 7D 8D 2C 3C 4C", "or more, bid 7."),
    ],
)
def test_a_broken_rule_is_named_with_the_call_that_it_asks_for(rules, hand, ending):
    said = rule_of_the_card(broken_rule(ask(Rules.of(rules), hand).state, PASS))
    assert said.startswith("That goes against rule 1 of the strategy card") and said.endswith(ending)


def test_a_broken_rule_is_named_with_the_card_that_it_asks_for():
    state = ask(
        Rules.of("rotterdam"), "7S 8S AD 7D 7C 8C 9C JH", calls="H", trump="H", plays="TD 8D KD"
    ).state
    said = rule_of_the_card(broken_rule(state, min(state.legal_moves)))
    assert said.endswith("play a sure winner. Here that means A♦.")
