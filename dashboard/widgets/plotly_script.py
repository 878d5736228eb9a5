"""Getting Plotly into the visitor's browser. This is used before the heavy libraries are loaded, so it needs none."""

import json
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from urllib.parse import urlsplit

import streamlit as st

from trickbook.dashboard.widgets.assets import asset

# Starting Plotly holds a browser up for a second, so on other pages it waits for the first figure.
_OPEN_WITH_FIGURES = ("", "bids", "roem", "trump", "variants", "players", "matches", "lab", "explore")


def fetch_plotly() -> None:
    """Serve it, and have the browser load it while the first page is worked out, rather than after it."""
    # Streamlit serves a component's folder as it is, and this one holds the plotly.js that exports use too.
    st.components.v1.declare_component("plotly", str(files("plotly") / "package_data"))
    page = urlsplit(st.context.url or "").path.strip("/")
    script = f"<script>{{ {load_plotly()} loadPlotly() }}</script>" if page in _OPEN_WITH_FIGURES else ""
    st.html(f'<p class="tb-unseen"></p>{script}', unsafe_allow_javascript=True)


@cache
def load_plotly() -> str:
    """The JavaScript function `loadPlotly`, whose promise ends when `Plotly` is there."""
    address = f"component/{__name__}.plotly/plotly.min.js?version={version('plotly')}"
    return f"const PLOTLY_ADDRESS = {json.dumps(address)};\n{asset('load_plotly.js')}"
