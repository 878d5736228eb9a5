"""What surrounds every page: the theme, the menu, the choice of language, and messages about the last click."""

import json
from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.navigation.page import Page

from trickbook.dashboard.runtime import actions, address, session
from trickbook.dashboard.runtime.scripts import run_script, start_at_the_top
from trickbook.dashboard.runtime.tab import holding_tab, this_tab
from trickbook.dashboard.runtime.visitors import Visitor
from trickbook.dashboard.widgets.assets import ASSETS, asset
from trickbook.dashboard.widgets.controls import Width, choice
from trickbook.dashboard.widgets.getting_ready import get_ready
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.dashboard.widgets.pages import drawing, menu, tabs
from trickbook.dashboard.widgets.prose import notice
from trickbook.engine.language import speaking, spoken, tr
from trickbook.pipelines.languages import LANGUAGES, language
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.connections import reading_often

_OPENED = ("deal", "log", "match", "name")  # the parameters that name one thing out of a list
_clicks = st.components.v2.component(
    "clicks", html='<p class="tb-unseen"></p>', js=asset("clicks.js"), isolate_styles=False
)


def show_app() -> None:
    st.set_page_config(page_icon=asset("icon.svg"), layout="wide", initial_sidebar_state=250)
    with holding_tab(), reading_often():
        messages = st.container(key="messages")
        with messages, page_part():  # where a slow click shows its progress
            actions.carry_out()
        show = _open_match() if session.user().pad else _open_page()
        with page_part():
            session.pin_settings()
            _tell_of_expiry()
            with messages:
                for text, tone in list(this_tab().messages.items()):
                    notice(text, tone)
            show()
        address.send()
        this_tab().messages.clear()


def _open_page() -> Callable[[], None]:
    # Only the menu can tell which page this is, so it is drawn before its language is known for sure.
    expected = session.language_code(None if this_tab().acted else st.query_params.get("lang"))
    with speaking(language(expected)):
        current = st.navigation(menu(), expanded=True)
    address.follow(current.url_path or "overview", session.CARRIED)
    if session.language_code() != expected:
        st.rerun()
    return partial(_show_page, current)


def _open_match() -> Callable[[], None]:
    """A phone at the table has no menu, and no address can give it another page or a filter."""
    address.follow("overview", ())
    this_tab().address = {key: value for key, value in this_tab().address.items() if key == "lang"}
    return _show_match


def _tell_of_expiry() -> None:
    visitor = session.user()
    if isinstance(visitor, Visitor) and visitor.lost_data:
        actions.say(
            tr("Your last visit has expired, and anything that you added then is deleted."), "warning"
        )
        visitor.lost_data = False


def _show_page(current: Page) -> None:
    _dress(current.title)
    st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "icon.svg"), size="large")
    with st.sidebar:
        _settings()
    start_at_the_top(_has_opened_something())
    tabs(current.url_path or "overview")
    get_ready(current.url_path or "overview")
    current.run()


def _has_opened_something() -> bool:
    """A deal or a match takes the place of its list, where the browser would stay as far down as the list was scrolled."""
    now = {(key, session.parameter(key)) for key in _OPENED if session.parameter(key)}
    before, this_tab().memory["opened"] = this_tab().memory.get("opened", now), now
    return bool(now - before)


def _show_match() -> None:
    _dress(tr("Score pad"))
    drawing("score-pad")()
    _choose_language(200)


def _dress(title: str) -> None:
    st.set_page_config(page_title=f"{title} · Trickbook")
    st.html(f"<style>{_style()}</style>")
    _clicks(key="clicks", data=st.session_state.get("clicks", {}).get("held"), on_held_change=lambda: None)
    run_script(asset("shut_out.js"))


def _style() -> str:
    sheets = [asset("style.css"), asset("listing.css")]
    if spoken().code != "en":
        upload = json.dumps(tr("Choose a file"), ensure_ascii=False)
        sheets += [asset("translated.css"), f":root {{ --upload: {upload} }}"]
    if spoken().right_to_left:
        sheets.append(asset("right_to_left.css"))
    return "".join(sheets)


def _choose_language(width: Width = "stretch") -> None:
    choice(tr("Language"), "lang", LANGUAGES, spoken().code, partial(session.set_parameter, "lang"), width)


def _settings() -> None:
    _choose_language()
    if (site := session.user().site) and site.public:
        st.caption(tr("You are this site's owner. Visitors can see the games and results that you add."))
    if session.limits().public:
        names = {session.SITE: tr("This site's games"), session.OWN: tr("My own games")}
        choice(tr("Show"), "data", names, session.parameter("data"), _show_data)
        st.caption(
            tr("What you add here is private, and is gone when you leave. Download what you want to keep.")
        )


def _show_data(data: str) -> None:
    """The other database has other sources, deals and matches under the same numbers."""
    session.set_filters(Filters())
    session.set_parameters(data=data, deal=None, match=None)
