"""What a request's cookies make of a browser, and how a link earns it one."""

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

AT_THE_TABLE = replace(PUBLIC, public=False)  # the match is in the owner's database
_TABLE = re.compile(r"/table/([1-9][0-9]{0,8})(/.*)", re.DOTALL)
_OWNER_DAYS = 400  # the most that browsers allow
_TICKET_SECONDS = 120


class Ticket:
    """Stands in for the key in the link that the server opens itself, since any user can read a command line."""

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
    pad: int | None  # each match has the whole dashboard's routes under an address of its own
    path: str  # what follows that address

    @staticmethod
    def of(site: Site, request: HTTPConnection) -> "Browser":
        path = request.scope["path"]
        table = _TABLE.fullmatch(path) if site.needs_key else None
        return (
            Browser(site, request, int(table[1]), table[2]) if table else Browser(site, request, None, path)
        )

    @property
    def is_invited(self) -> bool:
        """As the owner or, under the address of a match, to that match."""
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
        """Cookies also go with what a page on another port or subdomain asks for, so they do not settle this."""
        origin, host = self.request.headers.get("origin"), self.request.headers.get("host", "")
        if origin is None or origin.partition("://")[2] == host:
            return True
        # A proxy may leave out the port, or put this server's own address in place of the name.
        is_other_port = hostname(origin) == hostname(host) and re.search(r":\d+$", host)
        return self.site.has_origin(origin) and not is_other_port

    def let_in(self, given: str, ticket: Ticket) -> Response:
        """The answer to what followed the # of a link."""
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

    # Servers on one host share their cookies, so each has names of its own. The owner's outlasts a change of port.
    @property
    def _key_cookie(self) -> str:
        return f"trickbook-{f'pad-{self.pad}' if self.pad else 'owner'}-{self.site.key.sign('name')[:8]}"

    @property
    def _visitors_cookie(self) -> str:
        return f"trickbook-visitor-{self.site.port}"

    def _set_cookie(self, response: Response, name: str, value: str, seconds: int | None) -> None:
        """Lax, since with Strict a link in a mail would lead to a page that does not know its reader."""
        headers = self.request.headers
        secure = headers.get("x-forwarded-proto") == "https" or headers.get("origin", "").startswith("https:")
        response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite="lax")
