"""Hypothesis strategies for rules."""

from hypothesis import strategies as st

from trickbook.engine.games.rules import PRESETS, Rules, game_of


@st.composite
def any_rules(draw, presets=tuple(PRESETS)):
    rules = Rules.of(draw(st.sampled_from(presets)))
    for name, option in game_of(rules).options.items():
        if option.applies(rules.options) and draw(st.booleans()):
            rules = rules.changed({name: draw(st.sampled_from(option.choices))})
    return rules
