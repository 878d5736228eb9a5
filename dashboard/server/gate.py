"""Every request passes here before Streamlit sees it."""

import logging
import re
from functools import lru_cache

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from trickbook.dashboard.runtime.site import Site, hostname
from trickbook.dashboard.runtime.users import OWNER, User
from trickbook.dashboard.runtime.visitors import MOST_TABS, Visitors
from trickbook.dashboard.server import notices
from trickbook.dashboard.server.browsers import Browser, Ticket
from trickbook.dashboard.server.upload_limits import Uploading

_USER_HEADER = "trickbook-user"  # Streamlit copies it to `st.user`: see trustedUserHeaders in config.toml
_REFUSED, _FULL = 1008, 1013  # WebSocket close codes

_DOWNLOAD = re.compile(r"(?<!/static)/media/.*", re.DOTALL)
_UNUSED = re.compile(
    r"/auth/|/oauth2callback|/_stcore/(?!health$|host-config$|upload_file/|bidi-components/)"
)
_PART_OF_A_PAGE = re.compile(r"/(_stcore|static|component)/|\.\w+$")


class Gate:
    def __init__(self, app: ASGIApp, site: Site, visitors: Visitors, ticket: Ticket) -> None:
        self._app, self._site, self._visitors, self._ticket = app, site, visitors, ticket
        self._scorers: dict[int, User] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        browser = Browser.of(self._site, HTTPConnection(scope))
        if scope["type"] == "websocket":
            await self._connect(browser, receive, send)
        elif answer := self._own_answer(browser):
            answer.headers["cache-control"] = "no-store"
            await answer(scope, receive, send)
        else:
            app = self._app
            if scope["method"] in ("PUT", "DELETE"):
                app = Uploading(app, self._known_user(browser), self._visitors)
            await app(dict(scope, path=browser.path), receive, self._with_headers(browser, send))

    def _own_answer(self, browser: Browser) -> Response | None:
        """None for a request that Streamlit may answer."""
        path, request = browser.path, browser.request
        if path == "/_stcore/health":
            return None
        if not self._site.answers_to(name := hostname(request.headers.get("host", ""))):
            return notices.unknown_name(name)
        if path == "/key" and self._site.needs_key:
            if request.scope["method"] == "POST":
                return browser.let_in(request.headers.get("trickbook-key", ""), self._ticket)
            return notices.entrance(browser.pad)
        if not (browser.is_invited or browser.may_visit):
            return notices.not_invited(browser.pad)
        if _UNUSED.search(path):
            return Response(status_code=404)
        if download := _DOWNLOAD.search(path):
            user = self._known_user(browser)
            return None if user and download[0] in user.downloads else Response(status_code=404)
        if not _PART_OF_A_PAGE.search(path) and not self._has_room(browser):
            return notices.full()
        return None

    def _known_user(self, browser: Browser) -> User | None:
        if not browser.is_invited:
            return self._visitors.find(browser.visitors_cookie) if browser.may_visit else None
        if browser.pad and browser.pad not in self._scorers:
            self._scorers[browser.pad] = browser.new_scorer()
        return self._scorers[browser.pad] if browser.pad else OWNER

    def _has_room(self, browser: Browser) -> bool:
        if browser.is_invited and (user := self._known_user(browser)):
            return user is OWNER or user.tabs < MOST_TABS
        return self._visitors.has_room(browser.visitors_cookie)

    def _with_headers(self, browser: Browser, send: Send) -> Send:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers, cookie = MutableHeaders(scope=message), browser.visitors_cookie
                if _DOWNLOAD.search(browser.path):
                    headers["cache-control"] = "no-store"
                elif not (_PART_OF_A_PAGE.search(browser.path) or browser.is_invited):
                    headers["cache-control"] = "private, no-cache"
                    headers.append("set-cookie", browser.as_visitor(self._visitors.token(cookie)))
            await send(message)

        return sending

    async def _connect(self, browser: Browser, receive: Receive, send: Send) -> None:
        headers = browser.request.headers
        if not (self._site.answers_to(hostname(headers.get("host", ""))) and browser.is_from_own_page):
            _report_origin(headers.get("origin", ""))
            await send({"type": "websocket.close", "code": _REFUSED})
        elif not (browser.is_invited or browser.may_visit):
            await send({"type": "websocket.close", "code": _REFUSED})
        elif not self._has_room(browser):
            await send({"type": "websocket.close", "code": _FULL})
        elif browser.is_invited and (user := self._known_user(browser)):
            await self._relay(browser, user, receive, send)
        else:
            token = self._visitors.token(browser.visitors_cookie)
            try:
                await self._relay(browser, self._visitors.arrive(token), receive, send)
            finally:
                self._visitors.leave(token)

    async def _relay(self, browser: Browser, user: User, receive: Receive, send: Send) -> None:
        """Pass one tab's WebSocket on to Streamlit, as this user's."""

        async def receiving() -> Message:
            message = await receive()
            # The key may have been renewed, or the code have run out, since this tab was opened.
            if message["type"] == "websocket.receive" and not (user.limits.public or browser.is_invited):
                await send({"type": "websocket.close", "code": _REFUSED})
                return {"type": "websocket.disconnect", "code": _REFUSED}
            return message

        async def sending(message: Message) -> None:
            user.downloads.update(_offered_downloads(message.get("bytes") or b""))
            await send(message)

        scope = dict(browser.request.scope, path=browser.path)
        headers = MutableHeaders(scope=scope)
        headers[_USER_HEADER] = user.name
        # We have checked the origin. Streamlit's own check would contact outside hosts to find our address.
        del headers["origin"]
        user.tabs += 1
        try:
            await self._app(scope, receiving, sending)
        finally:
            user.tabs -= 1


def _offered_downloads(sent: bytes) -> set[str]:
    """Streamlit hands a file to anyone who has its address, so note whom each address was meant for."""
    if b"/media/" not in sent:
        return set()
    message = ForwardMsg.FromString(sent)
    return {
        message.delta.new_element.download_button.url,
        message.backend_operation_response.deferred_file.url,
    }


@lru_cache(maxsize=100)
def _report_origin(origin: str) -> None:
    """Cached so that it logs once for each origin, since a browser keeps reconnecting."""
    logging.getLogger(__name__).warning(
        "Refused a page at %r. If that is this site's address, name it with --allow-host.", origin[:100]
    )
