"""Getting Plotly into the visitor's browser. This is used before the heavy libraries are loaded, so it needs none."""

import json
from functools import cache
from importlib.resources import files
from pathlib import Path

import streamlit as st


def load_plotly() -> str:
    """The JavaScript function `loadPlotly`, whose promise ends when `Plotly` is there."""
    return f"const loadPlotly = () => import(new URL({json.dumps(_address())}, location));\n"


def fetch_plotly() -> None:
    """Have the browser load it while the first page is worked out, rather than after it."""
    script = f"<script>{{ {load_plotly()} loadPlotly() }}</script>"
    st.html(f'<p class="tb-unseen"></p>{script}', unsafe_allow_javascript=True)


@cache
def _address() -> str:
    """Browsers keep Streamlit's copy between visits. Plotly's own serves if a later Streamlit has moved it."""
    for script in Path(st.__file__).with_name("static").glob("static/js/PlotlyChart.*.js"):
        return f"static/js/{script.name}"
    folder = st.components.v1.declare_component("plotly", str(files("plotly") / "package_data"))
    return f"component/{folder.name}/plotly.min.js"
