"""The URL is the state of a page. What a user does adds one step to the history, and what a page fills in adds none."""

import json
from collections.abc import Collection, Mapping
from urllib.parse import urlencode

import streamlit as st

from trickbook.dashboard.runtime.scripts import run_script
from trickbook.dashboard.runtime.tab import this_tab

# Streamlit can only push to the history, so this script replaces an entry, unless the visitor has navigated away.
_REPLACE = """
const [page, earlier, wanted] = %s;
const here = location.pathname.endsWith("/") ? "overview" : location.pathname.split("/").pop();
const same = (query) => `${new URLSearchParams(query)}` === `${new URLSearchParams(location.search)}`;
if (here === page && earlier.some(same)) history.replaceState(history.state, "", location.pathname + (wanted && `?${wanted}`));
"""


def parameter(key: str, default: str = "") -> str:
    return this_tab().address.get(key, default)


def set_parameter(key: str, value: str | None) -> None:
    """All that one action sets becomes one step of the history."""
    if parameter(key) != (value or ""):
        _change({key: value})
        this_tab().acted = True


def set_parameters(values: Mapping[str, object] = {}, /, **more: object) -> None:
    """None takes a parameter away."""
    for key, value in {**values, **more}.items():
        set_parameter(key, None if value is None else str(value))


def pin(parameters: Mapping[str, str | None]) -> None:
    """Write what the page chose by itself into this step of the history, so that Back and a copied URL show the same."""
    send()
    tab = this_tab()
    _change(parameters)
    if tab.address not in tab.earlier_forms:
        tab.earlier_forms.append(tab.address)
    forms = [urlencode(each) for each in tab.earlier_forms if each != tab.address]
    run_script(_REPLACE % json.dumps([tab.page, forms, urlencode(tab.address)]) if forms else "")


def follow(page: str, carried: Collection[Collection[str]]) -> None:
    """Adopt the browser's address, unless a click or an edit has just changed ours.

    The menu's links have no parameters, so a new page keeps each group of `carried` that its address does not name.
    """
    tab, reported = this_tab(), st.query_params.to_dict()
    if page == tab.page and (tab.acted or reported == tab.reported):
        tab.reported = reported
        return
    kept = [key for keys in carried if page != tab.page and reported.keys().isdisjoint(keys) for key in keys]
    arrived = {key: tab.address[key] for key in kept if key in tab.address} | reported
    tab.address, tab.destination = tab.destination or arrived, None
    tab.page, tab.reported, tab.earlier_forms, tab.acted = page, reported, [reported], False


def send() -> None:
    """Add a step to the history if the user has changed the address."""
    tab = this_tab()
    if tab.acted and tab.address != tab.reported:
        st.query_params.from_dict(tab.address)
        tab.reported, tab.earlier_forms = tab.address, [tab.address]
    tab.acted = False


def _change(parameters: Mapping[str, str | None]) -> None:
    tab = this_tab()
    tab.address = {key: value for key, value in (tab.address | dict(parameters)).items() if value}
