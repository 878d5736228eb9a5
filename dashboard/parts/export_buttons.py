"""What the visitor's own browser draws: a chart on the page, its downloads, and their preview."""

import base64
import uuid

import pandas as pd
import streamlit as st

from trickbook.dashboard.charts.export import FINEST
from trickbook.dashboard.charts.export.chrome import PICTURE_SCRIPT
from trickbook.dashboard.charts.look import ON_SCREEN
from trickbook.dashboard.charts.picture import Drawable, Picture
from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.dashboard.parts.assets import asset
from trickbook.engine.language import tr

_component = st.components.v2.component(
    "downloads",
    html='<div class="formats"></div><img hidden>',
    css=asset("downloads.css"),
    js=PICTURE_SCRIPT.read_text("utf-8") + asset("downloads.js"),
)


def file_buttons(name: str, drawn: Picture, table: pd.DataFrame, key: str, dpi: int = FINEST) -> None:
    data = {
        "name": name,
        "formats": ["png", "svg", "csv"],
        "hint": tr("Download"),
        "picture": drawn.as_json(),
        "dpi": dpi,
        "csv": table_as_csv(table),
    }
    _component(data=data, key=f"downloads-{key}", width="content")


def preview(drawn: Picture, key: str) -> None:
    data = {"picture": drawn.as_json(), "preview": drawn.description or drawn.footer}
    _component(data=data, key=f"preview-{key}")


def hand_over(content: bytes, name: str) -> None:
    """Start a download. Unlike a download button's, its content is made after the edits that came with the click."""
    data = {"file": base64.b64encode(content).decode(), "name": name, "click": uuid.uuid4().hex}
    with st.container(key="hand-over", width="content"):
        st.html("<style>div:has(> .st-key-hand-over) { display: none }</style>")
        _component(data=data, key="handed-over")


def plot(chart: Drawable, key: str) -> None:
    figure, config = chart.figure(ON_SCREEN), {"displayModeBar": False, "showSendToCloud": False}
    st.plotly_chart(
        figure, theme=None, key=f"plot-{key}", config=config, height=figure.layout.height, alt=chart.title
    )
