"""Downloads. Unlike with Streamlit's download button, the file is made after the click, so it has the latest edits."""

import base64
import uuid
from collections.abc import Collection, Mapping
from contextlib import nullcontext
from typing import Any

import streamlit as st

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.export import FINEST, chart_file
from trickbook.dashboard.charts.export.chrome_launch import PICTURE_SCRIPTS
from trickbook.dashboard.charts.picture import DEFAULT_FINISH, Finish, Picture, picture
from trickbook.dashboard.charts.query_chart import QueryChart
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


def download(
    chart: Answer | QueryChart, name: str, finish: Finish = DEFAULT_FINISH, dpi: int = FINEST
) -> None:
    """In the format that `name` ends in."""
    kind = name.rpartition(".")[2]
    if kind in ("png", "svg"):
        _save(name, picture=picture(chart, finish).as_json(), dpi=dpi)
    elif isinstance(chart, QueryChart):
        hand_over(table_as_csv(chart.table).encode(), name)
    else:
        with nullcontext() if kind == "csv" else turn(tr("Making the file")):
            hand_over(chart_file(chart, kind, finish), name)


def hand_over(content: bytes, name: str) -> None:
    _save(name, file=base64.b64encode(content).decode())


def file_buttons(titles: Mapping[str, str], disabled: Collection[str], **more: Any) -> list[str]:
    """A button for each format. Returns the one that was just pressed, if any."""
    more["icon"] = ":material/download:"
    return [kind for kind, title in titles.items() if st.button(title, disabled=kind in disabled, **more)]


def preview(drawn: Picture, key: str) -> None:
    data = {"picture": drawn.as_json(), "preview": drawn.description or drawn.footer}
    _preview(data=data, key=f"preview-{key}")


def _save(name: str, **content: str | int) -> None:
    click = uuid.uuid4().hex
    _saver(data={"name": name, "click": click, **content}, key=click)
