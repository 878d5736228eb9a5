"""A figure on a page. Streamlit's own chart draws every figure at once, in view or not, which takes seconds."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import streamlit as st

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.empty import FAILED
from trickbook.dashboard.charts.export.web import CELLS_SCRIPT
from trickbook.dashboard.charts.look import ON_SCREEN
from trickbook.dashboard.charts.picture import Drawable
from trickbook.dashboard.runtime.faults import for_the_user
from trickbook.dashboard.widgets.assets import asset
from trickbook.dashboard.widgets.plotly_script import load_plotly
from trickbook.dashboard.widgets.prose import notice
from trickbook.engine.language import tr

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


@contextmanager
def contained(title: str) -> Iterator[None]:
    """Show an error in this block as a message in its place, so that the rest of the page is still drawn."""
    try:
        yield
    except Exception as error:
        told = for_the_user(error, FAILED)
        notice(str(told) if told is error else f"{title}\n{told}", "error")


def plot(chart: Drawable, key: str, buttons: Sequence[Button] = (), above: str = "", below: str = "") -> str:
    """Give the action of the button that was just pressed, if any. `above` and `below` are HTML."""
    words = chart.as_html if isinstance(chart, Answer) else ""
    data = {
        "above": above + words,
        **({} if words else drawing_of(chart)),
        "description": chart.title,
        "failure": tr("Your browser could not draw this chart. Reload the page to try again."),
        "below": below,
        "buttons": [button._asdict() for button in buttons],
    }
    action = _component(data=data, key=f"plot-{key}", on_action_change=lambda: None).action
    return next((button.action for button in buttons if button.action == action), "")


def drawing_of(chart: Drawable) -> dict[str, object]:
    figure = chart.figure(ON_SCREEN)
    as_json = partial(figure.to_json, validate=False)
    text = chart.cached("json", as_json) if isinstance(chart, Answer) else as_json()
    return {"figure": text, "height": figure.layout.height}
