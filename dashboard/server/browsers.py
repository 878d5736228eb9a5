"""Tells who a browser is from its cookies, and swaps the key in a link for such a cookie."""

import re
import secrets
import time
from dataclasses import dataclass, replace

from starlette.requests import HTTPConnection
from starlette.responses import Response

from trickbook.dashboard.runtime.keys import PAD_HOURS, is_same
from trickbook.dashboard.runtime.limits import PUBLIC
from trickbook.dashboard.runtime.site import Site, hostname
from trickbook.dashboard.runtime.users import User

AT_THE_TABLE = replace(PUBLIC, public=False)  # a visitor's limits, but it writes to the owner's database
_TABLE = re.compile(r"/table/(?P<pad>[1-9][0-9]{0,8})(?P<path>/.*)", re.DOTALL)
_OWNER_DAYS = 400  # the most that browsers allow
_TICKET_SECONDS = 120


class Ticket:
    """A one-time token for the browser that the server opens. The key itself would show in the process list."""

    def __init__(self) -> None:
        self.text, self._until = secrets.token_hex(16), time.monotonic() + _TICKET_SECONDS

    def use(self, given: str) -> bool:
        if is_valid := time.monotonic() < self._until and is_same(given, self.text):
            self._until = 0
        return is_valid


@dataclass(frozen=True)
class Browser:
    site: Site
    request: HTTPConnection
    pad: int | None  # the N of a URL that starts with /table/N
    path: str  # without that prefix

    @staticmethod
    def of(site: Site, request: HTTPConnection) -> "Browser":
        path = request.scope["path"]
        if site.needs_key and (table := _TABLE.fullmatch(path)):
            return Browser(site, request, int(table["pad"]), table["path"])
        return Browser(site, request, None, path)

    @property
    def is_invited(self) -> bool:
        """Whether it has the owner's cookie or, under /table/N, the code of that match."""
        if not self.site.needs_key:
            return True
        cookie = self.request.cookies.get(self._key_cookie, "")
        if self.pad:
            return self.site.key.opens_pad(self.pad, cookie)
        return is_same(cookie, self.site.key.sign("owner"))

    @property
    def may_visit(self) -> bool:
        return self.site.public and not self.pad

    @property
    def visitors_cookie(self) -> str:
        return self.request.cookies.get(self._visitors_cookie, "")

    @property
    def is_from_own_page(self) -> bool:
        """Checks the Origin header, since a browser also sends our cookies from other ports and subdomains."""
        origin, host = self.request.headers.get("origin"), self.request.headers.get("host", "")
        if origin is None or origin.partition("://")[2] == host:
            return True
        # A proxy may leave out the port, or put this server's own address in place of the name.
        is_other_port = hostname(origin) == hostname(host) and re.search(r":\d+$", host)
        return self.site.has_origin(origin) and not is_other_port

    def let_in(self, given: str, ticket: Ticket) -> Response:
        """Sets the cookie if `given`, the part of a link after the #, is a valid key, code or ticket."""
        key, response = self.site.key, Response(status_code=204)
        if self.pad and key.opens_pad(self.pad, given):
            self._set_cookie(response, self._key_cookie, given, (PAD_HOURS + 1) * 3600)
        elif not self.pad and (is_same(given, key.read()) or ticket.use(given)):
            self._set_cookie(response, self._key_cookie, key.sign("owner"), _OWNER_DAYS * 24 * 3600)
        else:
            response.status_code = 403
        return response

    def as_visitor(self, token: str) -> str:
        """A Set-Cookie header. It has no date, so the browser forgets it when it closes."""
        self._set_cookie(response := Response(), self._visitors_cookie, token, None)
        return response.headers["set-cookie"]

    def new_scorer(self) -> User:
        return User(AT_THE_TABLE, self.pad, tabs=0)

    # Cookies are shared by all ports of a host, so the names differ by database, or for visitors by port.
    @property
    def _key_cookie(self) -> str:
        return f"trickbook-{f'pad-{self.pad}' if self.pad else 'owner'}-{self.site.key.sign('name')[:8]}"

    @property
    def _visitors_cookie(self) -> str:
        return f"trickbook-visitor-{self.site.port}"

    def _set_cookie(self, response: Response, name: str, value: str, seconds: int | None) -> None:
        """SameSite is Lax: with Strict, a link opened from an email would arrive without the cookie."""
        headers = self.request.headers
        secure = headers.get("x-forwarded-proto") == "https" or headers.get("origin", "").startswith("https:")
        response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite="lax")
