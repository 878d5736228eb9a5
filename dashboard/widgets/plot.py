"""A figure on a page. Streamlit's own chart draws every figure at once, in view or not, which takes seconds."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from trickbook.dashboard.charts.export.web import CELLS_SCRIPT
from trickbook.dashboard.charts.look import ON_SCREEN
from trickbook.dashboard.charts.picture import Drawable
from trickbook.dashboard.widgets.assets import asset
from trickbook.dashboard.widgets.plotly_script import load_plotly

_component = st.components.v2.component(
    "plot",
    html='<div class="tb-plot"><div></div><div role="img"></div><div></div><div class="tb-buttons"></div></div>',
    js=load_plotly() + CELLS_SCRIPT + asset("plot.js"),
    isolate_styles=False,
)


class Button(NamedTuple):
    action: str
    title: str
    icon: str


def plot(chart: Drawable, key: str, buttons: Sequence[Button] = (), above: str = "", below: str = "") -> str:
    """Give the action of the button that was just pressed, if any. `above` and `below` are HTML."""
    figure = chart.figure(ON_SCREEN)
    data = {
        "above": above,
        "figure": figure.to_json(validate=False),
        "height": figure.layout.height,
        "description": chart.title,
        "below": below,
        "buttons": [button._asdict() for button in buttons],
    }
    action = _component(data=data, key=f"plot-{key}", on_action_change=lambda: None).action
    return next((button.action for button in buttons if button.action == action), "")
