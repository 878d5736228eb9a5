"""What surrounds every page: the theme, the menu and the choice of language."""

import json

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.visitors import leave_cookie, visitor
from trickbook.dashboard.widgets.assets import ASSETS, asset
from trickbook.dashboard.widgets.controls import choice
from trickbook.dashboard.widgets.pages import menu
from trickbook.engine.language import later, spoken, tr
from trickbook.pipelines.languages import LANGUAGES

_DATA = {False: later("This site's games"), True: later("My own games")}


def show_app() -> None:
    st.set_page_config(page_icon=asset("icon.svg"), layout="wide", initial_sidebar_state=250)
    with session.attending():
        current = st.navigation(menu(), expanded=True)
        st.set_page_config(page_title=f"{current.title} · Trickbook")
        st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "icon.svg"), size="large")
        st.html(f"<style>{_style()}</style>")
        session.follow_url()
        with st.sidebar:
            _settings()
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
    choice(
        tr("Language"),
        "lang",
        LANGUAGES,
        session.language_code(),
        lambda code: session.set_parameter("lang", code),
    )
    if session.is_public():
        names = {own: tr(name) for own, name in _DATA.items()}
        choice(tr("Show"), "data", names, visitor().shows_own, session.show_own_data)
        st.caption(
            tr("What you add here is private, and is gone when you leave. Download what you want to keep.")
        )
        leave_cookie()
