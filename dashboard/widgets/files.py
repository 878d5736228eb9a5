"""Downloads. Unlike a download button's, their content is made after the edits that came with the click."""

import base64
import uuid

import pandas as pd
import streamlit as st

from trickbook.dashboard.charts.export import FINEST
from trickbook.dashboard.charts.export.chrome import PICTURE_SCRIPT
from trickbook.dashboard.charts.picture import Picture
from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.dashboard.widgets.assets import asset
from trickbook.dashboard.widgets.plot import Button
from trickbook.dashboard.widgets.plotly_script import load_plotly

# These need no Chrome on the server.
FILE_BUTTONS = tuple(Button(kind, kind.upper(), "download") for kind in ("png", "svg", "csv"))

_component = st.components.v2.component(
    "files",
    html="<img hidden>",
    css=asset("preview.css"),
    js=load_plotly() + PICTURE_SCRIPT.read_text("utf-8") + asset("files.js"),
)


def hand_over(content: bytes, name: str) -> None:
    _save(name, file=base64.b64encode(content).decode())


def hand_over_chart(name: str, kind: str, drawn: Picture, table: pd.DataFrame, dpi: int = FINEST) -> None:
    """`kind` is the action of one of FILE_BUTTONS."""
    if kind == "csv":
        hand_over(table_as_csv(table).encode(), f"{name}.csv")
    else:
        _save(f"{name}.{kind}", picture=drawn.as_json(), dpi=dpi)


def preview(drawn: Picture, key: str) -> None:
    data = {"picture": drawn.as_json(), "preview": drawn.description or drawn.footer}
    _component(data=data, key=f"preview-{key}")


def _save(name: str, **content: str | int) -> None:
    click = uuid.uuid4().hex
    with st.container(key=f"hand-over-{click}", width="content"):
        st.html(f"<style>div:has(> .st-key-hand-over-{click}) {{ display: none }}</style>")
        _component(data={"name": name, "click": click, **content}, key=click)
