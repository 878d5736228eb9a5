"""Small things that only the browser can do."""

import json
import uuid

import streamlit as st


def run_script(script: str) -> None:
    """An empty script is drawn too, since Streamlit would redraw the elements after it if they moved up."""
    once = f"<script>/* {uuid.uuid4().hex} */ {{ {script} }}</script>" if script else ""
    st.html(f'<p class="tb-unseen"></p>{once}', unsafe_allow_javascript=True)


def start_at_the_top(wanted: bool) -> None:
    run_script("""document.querySelector('[data-testid="stMain"]').scrollTo(0, 0)""" * wanted)


def reveal(key: str | None) -> None:
    """Scroll to the container with this key: on a phone, what a tap has changed is often off the screen."""
    scroll = f"document.querySelector({json.dumps(f'.st-key-{key}')})?.scrollIntoView({{ block: 'nearest' }})"
    run_script(f"setTimeout(() => {scroll}, 100)" if key else "")
