"""The buttons that save a chart as PNG, SVG or CSV."""

import streamlit as st

from trickbook.dashboard.charts.answers import labelled_table
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.picture import AS_IT_COMES, Finish, picture
from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.dashboard.parts.assets import asset
from trickbook.engine.language import tr

_buttons = st.components.v2.component(
    "downloads", html='<div class="formats"></div>', css=asset("downloads.css"), js=asset("downloads.js")
)


def downloads(found: Answer, key: str, finish: Finish = AS_IT_COMES, dpi: int = 300) -> None:
    data = {
        "name": found.chart.name,
        "formats": ["png", "svg", "csv"],
        "hint": tr("Download"),
        "figure": picture(found, finish).to_json(validate=False),
        "scale": dpi / 96,
        "csv": table_as_csv(labelled_table(found)),
    }
    _buttons(data=data, key=f"downloads-{key}", width="content")
