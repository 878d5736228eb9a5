"""What surrounds every page: the theme, the menu, the choice of language, and messages about the last click."""

import json

import streamlit as st
from streamlit.navigation.page import Page

from trickbook.dashboard.runtime import actions, address, session
from trickbook.dashboard.runtime.tab import holding_tab, this_tab
from trickbook.dashboard.runtime.visitors import leave_cookie
from trickbook.dashboard.widgets.assets import ASSETS, asset
from trickbook.dashboard.widgets.controls import choice
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.dashboard.widgets.pages import menu, tabs
from trickbook.dashboard.widgets.prose import notice
from trickbook.engine.language import later, speaking, spoken, tr
from trickbook.pipelines.languages import LANGUAGES, language
from trickbook.pipelines.selection import Filters

_DATA = {session.SITE: later("This site's games"), session.OWN: later("My own games")}
_clicks = st.components.v2.component(
    "clicks", html='<p class="tb-unseen"></p>', js=asset("clicks.js"), isolate_styles=False
)


def show_app() -> None:
    st.set_page_config(page_icon=asset("icon.svg"), layout="wide", initial_sidebar_state=250)
    with holding_tab():
        messages = st.container(key="messages")
        with messages, page_part():  # where a slow click shows its progress
            actions.carry_out()
        current = _open_page()
        with page_part():
            session.pin_settings()
            with messages:
                for text, tone in list(this_tab().messages.items()):
                    notice(text, tone)
            _show_page(current)
        address.send()
        this_tab().messages.clear()


def _open_page() -> Page:
    # Only the menu can tell which page this is, so it is drawn before its language is known for sure.
    expected = session.language_code(None if this_tab().acted else st.query_params.get("lang"))
    with speaking(language(expected)):
        current = st.navigation(menu(), expanded=True)
    address.follow(current.url_path or "overview", session.CARRIED)
    if session.language_code() != expected:
        st.rerun()
    return current


def _show_page(current: Page) -> None:
    st.set_page_config(page_title=f"{current.title} · Trickbook")
    st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "icon.svg"), size="large")
    st.html(f"<style>{_style()}</style>")
    _clicks(key="clicks", data=st.session_state.get("clicks", {}).get("held"), on_held_change=lambda: None)
    with st.sidebar:
        _settings()
    if session.limits().public:
        leave_cookie()
    tabs(current.url_path or "overview")
    current.run()


def _style() -> str:
    sheets = [asset("style.css")]
    if spoken().code != "en":
        upload = json.dumps(tr("Choose a file"), ensure_ascii=False)
        sheets += [asset("translated.css"), f":root {{ --upload: {upload} }}"]
    if spoken().right_to_left:
        sheets.append(asset("right_to_left.css"))
    return "".join(sheets)


def _settings() -> None:
    choice(tr("Language"), "lang", LANGUAGES, spoken().code, lambda code: session.set_parameter("lang", code))
    if session.limits().public:
        names = {data: tr(name) for data, name in _DATA.items()}
        choice(tr("Show"), "data", names, session.parameter("data"), _show_data)
        st.caption(
            tr("What you add here is private, and is gone when you leave. Download what you want to keep.")
        )


def _show_data(data: str) -> None:
    """The other database has other sources, deals and matches under the same numbers."""
    session.set_filters(Filters())
    for key, value in {"data": data, "deal": None, "match": None}.items():
        session.set_parameter(key, value)
