"""The pages of a browser that is not let in. They hold no data, and show their text in all three languages."""

from html import escape
from string import Template

from starlette.responses import HTMLResponse

from trickbook.dashboard.runtime.keys import PAD_HOURS
from trickbook.dashboard.runtime.visitors import MOST_TABS, MOST_VISITORS
from trickbook.dashboard.widgets.assets import asset
from trickbook.engine.language import later, left_to_right, speaking, tr
from trickbook.pipelines.languages import LANGUAGES, language

_WHERE_THE_LINK_IS = later(
    "If you run it yourself, open the owner's link that Trickbook printed when it last started."
)
# Each is a heading and its paragraphs.
_PRIVATE = (
    later("This Trickbook is private"),
    later("To keep score, scan the QR code on the score pad of whoever runs it."),
    _WHERE_THE_LINK_IS,
)
_OLD_LINK = (later("This link is incomplete or out of date"), _WHERE_THE_LINK_IS)
_OLD_CODE = (
    later("Scan the QR code to keep this match"),
    later("It is on the score pad of whoever runs this Trickbook. A code works for {hours} hours."),
)
_UNKNOWN_NAME = (
    later("Trickbook is not served under this name"),
    later("Use the address that you were given. If this is your server, start it with {option}."),
)
_FULL = (
    later("This site is full"),
    later("It takes {visitors} visitors at a time, with up to {tabs} tabs each. Try again in a few minutes."),
)


def not_invited(pad: int | None) -> HTMLResponse:
    return _page(_OLD_CODE if pad else _PRIVATE, 403)


def entrance(pad: int | None) -> HTMLResponse:
    """Its script posts the key from after the # in the address. The text shows only if the key is refused."""
    return _page(_OLD_CODE if pad else _OLD_LINK, 200, script=asset("entrance.js"))


def unknown_name(name: str) -> HTMLResponse:
    return _page(_UNKNOWN_NAME, 403, host=name)


def full() -> HTMLResponse:
    page = _page(_FULL, 503)
    page.headers["retry-after"] = "60"
    return page


def _page(texts: tuple[str, ...], status: int, *, script: str = "", host: str = "") -> HTMLResponse:
    sections, limits = "", {"hours": PAD_HOURS, "visitors": MOST_VISITORS, "tabs": MOST_TABS}
    for code in LANGUAGES:
        with speaking(spoken := language(code)):
            option = left_to_right(f"--allow-host {host}")
            heading, *paragraphs = (escape(tr(text, option=option, **limits)) for text in texts)
        body = f"<h2>{heading}</h2>" + "".join(f"<p>{each}</p>" for each in paragraphs)
        sections += (
            f'<section lang="{code}" dir="{"rtl" if spoken.right_to_left else "ltr"}">{body}</section>'
        )
    page = Template(asset("notice.html")).substitute(sections=sections, script=script)
    return HTMLResponse(page, status, {"trickbook-notice": "1"})  # which shut_out.js looks for
