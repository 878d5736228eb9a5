"""Downloads. Unlike with Streamlit's download button, the file is made after the click, so it has the latest edits."""

import base64
import uuid
from contextlib import nullcontext

import pandas as pd
import streamlit as st

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.export import FINEST, chart_file
from trickbook.dashboard.charts.export.chrome_launch import PICTURE_SCRIPTS
from trickbook.dashboard.charts.picture import DEFAULT_FINISH, Finish, Picture, picture
from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.dashboard.runtime.heavy_work import turn
from trickbook.dashboard.widgets.assets import asset
from trickbook.dashboard.widgets.plot import Button
from trickbook.dashboard.widgets.plotly_script import load_plotly
from trickbook.engine.language import tr

# These need no Chrome on the server.
FILE_BUTTONS = tuple(Button(kind, kind.upper(), "download") for kind in ("png", "svg", "csv"))

_SCRIPT = load_plotly() + "".join(each.read_text("utf-8") for each in PICTURE_SCRIPTS) + asset("files.js")
_preview = st.components.v2.component("preview", html="<img hidden>", css=asset("preview.css"), js=_SCRIPT)
_saver = st.components.v2.component(
    "saver", html='<p class="tb-unseen"></p>', js=_SCRIPT, isolate_styles=False
)


def download(found: Answer, name: str, finish: Finish = DEFAULT_FINISH, dpi: int = FINEST) -> None:
    """In the format that `name` ends in."""
    kind = name.rpartition(".")[2]
    if kind in ("png", "svg"):
        _save(name, picture=picture(found, finish).as_json(), dpi=dpi)
    else:
        with nullcontext() if kind == "csv" else turn(tr("Making the file")):
            content = chart_file(found, kind, finish)
        hand_over(content, name)


def hand_over(content: bytes, name: str) -> None:
    _save(name, file=base64.b64encode(content).decode())


def download_chart(name: str, kind: str, drawn: Picture, table: pd.DataFrame) -> None:
    """For a chart from outside the catalogue. `kind` is the action of one of FILE_BUTTONS."""
    if kind == "csv":
        hand_over(table_as_csv(table).encode(), f"{name}.csv")
    else:
        _save(f"{name}.{kind}", picture=drawn.as_json(), dpi=FINEST)


def preview(drawn: Picture, key: str) -> None:
    data = {"picture": drawn.as_json(), "preview": drawn.description or drawn.footer}
    _preview(data=data, key=f"preview-{key}")


def _save(name: str, **content: str | int) -> None:
    click = uuid.uuid4().hex
    _saver(data={"name": name, "click": click, **content}, key=click)
