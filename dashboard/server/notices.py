"""The pages of a browser that is not let in. They hold no data, and show their text in all three languages."""

from collections.abc import Callable
from html import escape
from string import Template

from starlette.responses import HTMLResponse

from trickbook.dashboard.runtime.keys import PAD_HOURS
from trickbook.dashboard.runtime.visitors import MOST_TABS, MOST_VISITORS
from trickbook.dashboard.widgets.assets import asset
from trickbook.engine.language import left_to_right, speaking, tr
from trickbook.pipelines.languages import LANGUAGES, language


def not_invited(pad: int | None) -> HTMLResponse:
    return _page(_old_code if pad else _private, 403)


def entrance(pad: int | None) -> HTMLResponse:
    """Its script posts the key from after the # in the address. The text shows only if the key is refused."""
    return _page(_old_code if pad else _old_link, 200, asset("entrance.js"))


def unknown_name(name: str) -> HTMLResponse:
    def words() -> list[str]:
        return [
            tr("Trickbook is not served under this name"),
            tr(
                "Use the address that you were given. If this is your server, start it with {option}.",
                option=left_to_right(f"--allow-host {name}"),
            ),
        ]

    return _page(words, 403)


def full() -> HTMLResponse:
    def words() -> list[str]:
        return [
            tr("This site is full"),
            tr(
                "It takes {visitors} visitors at a time, with up to {tabs} tabs each. Try again in a few minutes.",
                visitors=MOST_VISITORS,
                tabs=MOST_TABS,
            ),
        ]

    page = _page(words, 503)
    page.headers["retry-after"] = "60"
    return page


def _private() -> list[str]:
    return [
        tr("This Trickbook is private"),
        tr("To keep score, scan the QR code on the score pad of whoever runs it."),
        _where_the_link_is(),
    ]


def _old_link() -> list[str]:
    return [tr("This link is incomplete or out of date"), _where_the_link_is()]


def _where_the_link_is() -> str:
    return tr("If you run it yourself, open the owner's link that Trickbook printed when it last started.")


def _old_code() -> list[str]:
    return [
        tr("Scan the QR code to keep this match"),
        tr(
            "It is on the score pad of whoever runs this Trickbook. A code works for {hours} hours.",
            hours=PAD_HOURS,
        ),
    ]


def _page(words: Callable[[], list[str]], status: int, script: str = "") -> HTMLResponse:
    """`words` gives a heading and its paragraphs."""
    sections = []
    for code in LANGUAGES:
        with speaking(spoken := language(code)):
            heading, *paragraphs = map(escape, words())
        body = f"<h2>{heading}</h2>" + "".join(f"<p>{each}</p>" for each in paragraphs)
        sections.append(
            f'<section lang="{code}" dir="{"rtl" if spoken.right_to_left else "ltr"}">{body}</section>'
        )
    page = Template(asset("notice.html")).substitute(sections="".join(sections), script=script)
    return HTMLResponse(page, status, {"trickbook-notice": "1"})  # which shut_out.js looks for
