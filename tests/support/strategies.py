"""Hypothesis strategies for rules."""

from hypothesis import strategies as st

from trickbook.engine.games.options import OPTIONS
from trickbook.engine.rules import PRESETS, Rules


@st.composite
def any_rules(draw, presets=tuple(PRESETS)):
    rules = Rules.of(draw(st.sampled_from(presets)))
    for name, option in OPTIONS[rules.game].items():
        if option.applies(rules.options) and draw(st.booleans()):
            rules = rules.changed({name: draw(st.sampled_from(option.choices))})
    return rules
