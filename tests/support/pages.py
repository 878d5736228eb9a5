"""A page without a browser, for what needs no drawing."""

import time
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import AppTest, local_script_runner

from trickbook.dashboard.runtime import users, visitors
from trickbook.dashboard.runtime.limits import PUBLIC

# Every AppTest would look through all installed packages again, which is a quarter of its time.
manifest_scanner.scan_component_manifests = cache(manifest_scanner.scan_component_manifests)
# It would also ask a thousand times a second whether the page is done, and take the GIL from it each time.
local_script_runner.time = SimpleNamespace(time=time.time, sleep=lambda _: time.sleep(0.02))

FAULT = "That did not work, because of a fault"


def _script(name):
    from unittest.mock import patch

    import streamlit as st

    from trickbook.dashboard.widgets import frame, pages

    # AppTest cannot open a page that is a function, so the menu is given this page alone.
    with patch.object(frame, "menu", lambda: [st.Page(pages.drawing(name), url_path=name)]):
        frame.show_app()


def opened(name, /, **parameters):
    page = AppTest.from_function(_script, args=(name,), default_timeout=240)
    page.query_params.update(parameters)
    assert not page.run().exception and FAULT not in text_of(page)
    return page


def as_visitor(monkeypatch, **limits):
    """From now on the pages of this test are opened by one new visitor to a public server, who is returned."""
    visitor = visitors.Visitor(replace(PUBLIC, **limits))
    monkeypatch.setattr(users, "recognise", lambda: visitor)
    return visitor


def text_of(page):
    return " ".join(each.proto.body for each in page.get("html"))


def figures_of(page):
    """What is sent for each figure, with the words around it."""
    return " ".join(each.proto.json for each in page.get("bidi_component"))


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def press(page, label):
    labelled(page.button, label).click().run()
    assert not page.exception and FAULT not in text_of(page)
