"""Keys, addresses and places, without a server."""

import asyncio
import socket
import stat
import time
from types import SimpleNamespace

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.requests import HTTPConnection
from starlette.responses import Response

from support.commands import linux_only, trickbook
from trickbook.dashboard.runtime import visitors
from trickbook.dashboard.runtime.keys import PAD_HOURS, AccessKey
from trickbook.dashboard.runtime.site import Site, hostname
from trickbook.dashboard.runtime.users import OWNER
from trickbook.dashboard.server.browsers import Browser
from trickbook.dashboard.server.upload_limits import Uploading
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.club.score_pad import start_pad
from trickbook.pipelines.documents import Document
from trickbook.pipelines.notebooks.notebook import NOTEBOOK
from trickbook.pipelines.store.documents import Documents

LOCAL, NAME = "127.0.0.1", "cards.example.org"


@pytest.fixture
def key(tmp_path):
    return AccessKey(tmp_path / "keys" / "key")


@linux_only
def test_each_database_has_a_private_key_that_lasts(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    first, again, other = (
        AccessKey.of(tmp_path / "club" / name) for name in ("a.duckdb", "a.duckdb", "b.duckdb")
    )
    assert first.read() == again.read() != other.read()
    assert first.read() != again.renew() == first.read()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (first.path, first.path.parent)] == [0o600, 0o700]
    assert not (tmp_path / "club").exists()


@pytest.mark.parametrize("left", [b"", b"\n", b"abc", b"\xff" * 40])
def test_a_damaged_key_is_replaced(key, left):
    key.read()
    key.path.write_bytes(left)
    assert len(key.read()) == 32 and key.read() == key.read()


def test_a_pads_code_opens_that_pad_for_a_day(key, monkeypatch):
    start, code = time.time(), key.pad_code(3)
    hour, signature = code.split("-")
    assert key.opens_pad(3, code) and not key.opens_pad(4, code)
    assert not key.opens_pad(3, f"{int(hour) + 1}-{signature}")
    for hours, opens in ((PAD_HOURS - 0.1, True), (PAD_HOURS + 1.1, False)):
        monkeypatch.setattr(time, "time", lambda hours=hours: start + hours * 3600)
        assert key.opens_pad(3, code) == opens


@given(st.text() | st.from_regex(r"\d{1,30}-.*"))
def test_no_other_text_opens_a_pad(key, text):
    assert not key.opens_pad(1, text)


@pytest.mark.parametrize(
    ("host", "names", "needs_key", "outside"),
    [
        (LOCAL, (), False, []),
        ("localhost", (), False, []),
        ("::1", (), False, []),
        ("0.0.0.0", (), True, ["http://192.168.1.9:8501", "http://172.17.0.1:8501"]),
        ("192.0.2.7", (), True, ["http://192.0.2.7:8501"]),
        ("2001:db8::7", (), True, ["http://[2001:db8::7]:8501"]),
        ("0.0.0.0", (NAME, "*.example.org"), True, [f"http://{NAME}:8501"]),
        ("0.0.0.0", (f"{NAME}:81",), True, [f"http://{NAME}:81"]),
        (LOCAL, (NAME,), True, [f"http://{NAME}"]),
        (LOCAL, (f"https://{NAME}/",), True, [f"https://{NAME}"]),
    ],
)
def test_who_needs_a_key_and_where_a_phone_is_sent(key, monkeypatch, host, names, needs_key, outside):
    cards = {
        "lo": LOCAL,
        "docker": "172.17.0.1",
        "off": "10.0.0.2",
        "cable": "169.254.1.1",
        "wifi": "192.168.1.9",
    }
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "off") for name in cards}
    )
    site = Site(host, 8501, key, names)
    assert (site.needs_key, site.outside_addresses()) == (needs_key, outside)


@pytest.mark.parametrize(
    ("names", "host", "origin", "gets_in"),
    [
        ((), "localhost:8501", "http://localhost:8501", True),
        ((), "[::1]:8501", "http://[::1]:8501", True),
        ((), "localhost:8501", "http://localhost:3000", False),
        ((), "localhost:8501", "null", False),
        ((), f"{NAME}:8501", f"http://{NAME}:8501", False),
        ((), "127.0.0.1:8501", f"https://{NAME}", False),
        ((), "[", "http://[", False),
        ((NAME,), "127.0.0.1:8501", f"https://{NAME}", True),  # nginx's own choice of Host
        ((NAME.upper(),), NAME, f"https://{NAME}:8443", True),
        ((NAME,), f"{NAME}:8501", f"http://{NAME}:3000", False),
        ((NAME,), NAME, "https://blog.example.org", False),
        ((f"https://{NAME}",), NAME, f"https://{NAME}", True),
        ((f"https://{NAME}",), NAME, f"https://{NAME}:8443", False),
    ],
)
def test_only_the_sites_own_pages_may_connect(key, names, host, origin, gets_in):
    site, headers = Site(LOCAL, 8501, key, names), [(b"host", host.encode()), (b"origin", origin.encode())]
    browser = Browser.of(site, HTTPConnection({"type": "websocket", "path": "/", "headers": headers}))
    assert (site.answers_to(hostname(host)) and browser.is_from_own_page) == gets_in


@pytest.mark.parametrize("name", ["", "a b", f"https://{NAME}/cards", "[:]"])
def test_a_name_that_is_none_is_refused(store, name):
    done = trickbook("serve", "--allow-host", name)
    assert done.status == 2 and "takes a name or an address" in done.err


@pytest.mark.parametrize(
    "add",
    [
        lambda store: start_pad(store, Rules.of("amsterdam"), [None] * 4, None),
        lambda store: Documents(store, NOTEBOOK).add(Document("Mine")),
    ],
)
def test_a_visitor_keeps_their_place_while_away_only_if_they_added_something(monkeypatch, add):
    monkeypatch.setattr(visitors, "MOST_VISITORS", 2)

    async def visit():
        here = visitors.Visitors(lambda: 60)
        reader, writer, late = (here.token("") for _ in range(3))
        here.arrive(reader).own_store()
        add(here.arrive(writer).own_store())
        assert not here.has_room(late)
        here.leave(writer)
        here.leave(reader)
        while here.find(reader).holds_place:
            await asyncio.sleep(0.01)
        assert here.has_room(late) and not here.arrive(late).lost_data
        assert here.has_room(writer) and not here.has_room(reader)
        here.arrive(writer).tabs = visitors.MOST_TABS
        assert not here.has_room(writer)
        assert visitors.Visitors(lambda: 60).arrive(writer).lost_data  # after a restart

    asyncio.run(asyncio.wait_for(visit(), 60))


def test_uploads_are_capped_for_each_visitor_and_for_all():
    here = visitors.Visitors(lambda: 60)
    first, *others = (here.arrive(here.token("")) for _ in range(6))

    def status(user, method, name, megabytes=0, answer=204):
        async def send(message):
            statuses.append(message.get("status"))

        statuses, headers = [], [(b"content-length", b"%d" % (megabytes * 2**20))]
        scope = {"type": "http", "method": method, "path": f"/{name}", "headers": headers}
        asyncio.run(Uploading(Response(status_code=answer), user, here)(scope, None, send))
        return statuses[0]

    assert [status(user, "PUT", "large", 21) for user in (OWNER, first, None)] == [204, 413, 403]
    assert status(first, "PUT", "failed", 20, answer=400) == 400
    assert [status(first, "PUT", name, 20) for name in range(6)] == [204] * 5 + [413]
    assert [status(first, "DELETE", 0, answer=403), status(first, "PUT", 5, 20)] == [403, 413]
    assert [status(first, "DELETE", 0), status(first, "PUT", 5, 20)] == [204, 204]
    assert [status(each, "PUT", name, 20) for each in others for name in range(5)] == [204] * 20 + [413] * 5
