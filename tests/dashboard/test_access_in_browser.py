"""The owner, a stranger, a phone at the table and a visitor each get just what is theirs."""

import re
import signal
import time
from contextlib import ExitStack
from urllib.parse import urlparse

import psutil
import pytest
import segno
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from support.browser import free_port, go_to, hurry, new_page, pick, press, serving, settle, visit
from support.commands import linux_only
from support.nginx import NAME, proxying
from support.runs import run_of
from trickbook.dashboard.runtime.keys import AccessKey
from trickbook.dashboard.runtime.visitors import MOST_VISITORS
from trickbook.data import FOLDER
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.club.score_pad import load_pad, start_pad
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.sources import list_sources

pytestmark = [pytest.mark.slow, linux_only, pytest.mark.xdist_group("access")]
SAMPLE = sorted((FOLDER / "samples").glob("*.jsonl"))[0]


@pytest.fixture
def key(store, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(store.path.parent))
    return AccessKey.of(store.path)


def enter(page, link):
    page.goto(link)
    page.wait_for_url(lambda url: "/key" not in url)
    settle(page)


def status(page, url, **how):
    """Of a request with this page's cookies."""
    return page.evaluate("([url, how]) => fetch(url, how).then((answer) => answer.status)", [url, how])


def connects(page, path="/_stcore/stream"):
    return page.evaluate(
        """(path) => new Promise((tell) => {
            const socket = new WebSocket(location.origin.replace("http", "ws") + path);
            socket.onopen = () => { socket.close(); tell(true) };
            socket.onerror = () => tell(false);
        })""",
        path,
    )


def everything_sent_to(page):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    return frames


def import_sample(page, name, padding=b""):
    """Gives the address of the file as it came, having downloaded it."""
    content = SAMPLE.read_bytes() + padding
    go_to(page, "Import")
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": content}
    )
    page.get_by_role("button", name=re.compile(r"Import [\d,]+ deal")).click()
    expect(page.get_by_role("link", name="See it in the charts").first).to_be_visible()
    settle(page)
    page.locator('[class*="st-key-card-source-"]', has_text=name).get_by_role(
        "button", name="Download"
    ).click()
    with page.expect_download() as download:
        hurry(page, "The file as it came")
    assert download.value.path().read_bytes() == content
    page.keyboard.press("Escape")
    return download.value.url


def wait_until(condition, page):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)


def test_a_private_site_behind_the_manuals_nginx(browser, store, key, tmp_path):
    rules = Rules.of("amsterdam")
    ours = start_pad(store, rules, ["Anna", "Bram", "Eva", "Floor"], None)
    theirs = start_pad(store, rules, ["Quirijn", "Xander", "Yvonne", "Zoltan"], None)
    port, upstream = free_port(), free_port()
    site = f"https://{NAME}:{port}"
    with (
        serving(store.path, "--allow-host", site, port=upstream) as server,
        proxying(tmp_path, port, upstream),
    ):
        secret, owner = key.read(), new_page(browser)
        assert f"{site}/key#{secret}\n" in server.printed
        sent_to_owner = everything_sent_to(owner)
        enter(owner, f"{site}/key#{secret}")
        [cookie] = [each for each in owner.context.cookies() if each["name"].startswith("trickbook")]
        assert (cookie["httpOnly"], cookie["secure"], cookie["sameSite"]) == (True, True, "Lax")
        # Larger than nginx takes by default.
        download = import_sample(owner, "members.jsonl", (b" " * 999 + b"\n") * 1100)
        visit(owner, f"{site}/score-pad?pad={ours}")
        owner.get_by_text("Keep score on a phone").click()
        code = owner.locator(".st-key-invitation .tb-copy input").input_value()
        picture = segno.make(code, micro=False).svg_data_uri(scale=6, light="#fff")
        assert code.startswith(f"{site}/table/{ours}/key#")
        expect(owner.get_by_alt_text("QR code")).to_have_attribute("src", picture)
        history = owner.context.new_cdp_session(owner).send("Page.getNavigationHistory")["entries"]
        assert secret not in str([each["url"] for each in history]) + cookie["value"]
        # Exports and backups are made from the database.
        assert secret.encode() not in b"".join([*sent_to_owner, store.path.read_bytes()])

        # A stranger gets nothing, not even from this computer, which is where a proxy's requests come from.
        stranger = new_page(browser)
        for address in (server, site):
            assert stranger.goto(f"{address}/import").status == 403
            expect(stranger.locator("h2")).to_have_text(
                [re.compile(each) for each in ("private", "privé", "خاصة")]
            )
            assert not connects(stranger) and not connects(stranger, f"/table/{ours}/_stcore/stream")
        for path in (download, "/_stcore/metrics", "/_stcore/host-config", f"/table/{ours}/"):
            assert status(stranger, path) == 403
        assert status(stranger, "/_stcore/upload_file/a/b", method="PUT", body="x") == 403
        for wrong in ("", secret[:-1], code.partition("#")[2], cookie["value"]):
            assert status(stranger, "/key", method="POST", headers={"Trickbook-Key": wrong}) == 403
        stranger.goto(f"{site}/key#{secret[:-1]}")
        expect(stranger.get_by_text("This link is incomplete")).to_be_visible()
        assert status(owner, "/_stcore/metrics") == 404

        phone = new_page(browser, 390, 760)
        sent_to_phone = everything_sent_to(phone)
        enter(phone, code)
        assert phone.url == f"{site}/table/{ours}/"
        phone.get_by_role("radio", name="Anna").click()
        phone.get_by_role("spinbutton", name=re.compile("Points.*Anna")).fill("100")
        press(phone, "Save")
        expect(phone.get_by_text("Deal 2")).to_be_visible()
        assert [load_pad(store, each).totals for each in (ours, theirs)] == [(100, 62), (0, 0)]
        for path in (f"score-pad?pad={theirs}&source={theirs}", "import", "?pad=new&data=own"):
            visit(phone, f"{site}/table/{ours}/{path}")
            expect(phone.locator(".st-key-card-standing")).to_contain_text("100")
            expect(phone.locator("a:not([href^='#'])")).to_have_count(0)
        seen = b"".join(sent_to_phone)
        assert b"Anna" in seen and not re.search(rb"Quirijn|members|Another match|key#", seen)
        inside = f"/table/{ours}{urlparse(download).path}"
        assert [status(phone, each) for each in ("/", f"/table/{theirs}/", download, inside)] == [
            403,
            403,
            403,
            404,
        ]
        assert status(phone, f"/table/{ours}/_stcore/upload_file/a/b", method="PUT", body="x") == 403
        assert (
            status(phone, f"/table/{theirs}/key", method="POST", headers={"Trickbook-Key": code[-39:]}) == 403
        )
        assert connects(phone, f"/table/{ours}/_stcore/stream") and not connects(phone)

        # A new key also ends the tabs that are open.
        phone.get_by_role("radio", name="Bram").click()
        phone.get_by_role("radio", name="Pit", exact=True).click()
        settle(phone)
        key.renew()
        hurry(phone, "Save")
        hurry(owner, "Another match")
        expect(phone.get_by_text("Scan the QR code to keep this match")).to_be_visible()
        expect(owner.get_by_text("This Trickbook is private")).to_be_visible()
        assert len(load_pad(store, ours).deals) == 1
        assert "Traceback" not in server.printed
    log = (tmp_path / "access.log").read_text()
    assert "POST /key" in log and secret not in log and code.partition("#")[2] not in log


def test_a_public_site_with_its_owner_and_visitors(browser, store, tmp_path):
    simulate(store, run_of("utrecht"), 123)
    (scratch := tmp_path / "scratch").mkdir()
    environment = {"TMPDIR": str(scratch), "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}
    with serving(store.path, "--public", env=environment) as site:
        owner, first, second = new_page(browser), new_page(browser), new_page(browser)
        enter(owner, site.owners_link)
        expect(owner.get_by_text("You are this site's owner")).to_be_visible()
        owners_file = import_sample(owner, "owners.jsonl")
        assert "owners.jsonl" in [source.name for source in list_sources(store)]
        before = store.path.read_bytes()

        visit(first, site)
        visitors_file = import_sample(first, "visitors.jsonl")
        expect(first.get_by_text("owners.jsonl")).to_have_count(0)
        assert [status(each, visitors_file) for each in (first, owner)] == [200, 404]
        assert status(first, owners_file) == 404
        too_large = "fetch('/_stcore/upload_file/a/b', {method: 'PUT', body: new Uint8Array(21.5e6)})"
        assert first.evaluate(f"{too_large}.then((answer) => answer.status)") == 413
        charts = first.get_by_role("link", name="See it in the charts").first
        expect(charts).to_have_attribute("href", re.compile("data=own"))

        # As after a reload, this is a new session of the same visitor.
        tab = first.context.new_page()
        tab.goto(f"{site}/import")
        tab.get_by_role("link", name="Charts").click()  # the site has a source of the same number
        expect(tab.get_by_role("button", name="visitors.jsonl")).to_be_visible()
        tab.close()

        visit(second, f"{site}/?rules=utrecht")
        expect(second.get_by_text("123 deals").first).to_be_visible()
        pick(second, "Show", "My own games")
        expect(second.get_by_text("There are no deals here yet")).to_be_visible()
        go_to(second, "Import")
        expect(second.get_by_text(re.compile(r"\.jsonl"))).to_have_count(0)
        expect(second.get_by_role("button", name="Undo")).to_have_count(0)
        assert [status(second, each) for each in (owners_file, visitors_file)] == [404, 404]

        with ExitStack() as crowd:
            stream = f"ws{site[4:]}/_stcore/stream"
            for _ in range(MOST_VISITORS - 2):
                crowd.enter_context(connect(stream, proxy=None))
            with pytest.raises(InvalidStatus):
                connect(stream, proxy=None)
            late = new_page(browser)
            assert late.goto(site).status == 503
            expect(late.get_by_text("This site is full")).to_be_visible()
            assert connects(owner) and connects(first)
        wait_until(lambda: status(late, "/") == 200, late)
        with pytest.raises(InvalidStatus):  # a page on another port, to which the owner's cookie would go too
            connect(stream, origin="http://127.0.0.1:1", proxy=None)

        assert len(list(scratch.glob("trickbook-visitor-*"))) == 2
        second.goto("about:blank")
        first.goto("about:blank")
        wait_until(lambda: not list(scratch.glob("trickbook-visitor-*")), owner)
        for page, told in ((first, 1), (second, 0)):
            visit(page, f"{site}/import")
            expect(page.get_by_text("Your last visit has expired")).to_have_count(told)
            expect(page.get_by_text("visitors.jsonl")).to_have_count(0)
        assert store.path.read_bytes() == before

        # Ctrl-C during heavy work.
        visit(owner, f"{site}/simulate")
        pick(owner, "Team a", "expert")
        owner.get_by_role("spinbutton", name="Deals").fill("100000")
        process = psutil.Process(site.process.pid)
        started = process.cpu_times().user
        hurry(owner, "Simulate", owner.get_by_test_id("stMain"))
        first.goto(f"{site}/variants?view=compare")
        wait_until(lambda: process.cpu_times().user > started + 2, owner)
        expect(owner.get_by_role("progressbar").first).to_be_visible()
        printed = site.printed
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(30) == 0
        assert site.printed == printed and "Traceback" not in printed
        assert not list(scratch.glob("trickbook-*"))


def test_the_key_lasts_until_it_is_renewed_and_the_opened_browser_is_the_owners(
    browser, store, key, tmp_path
):
    opener = tmp_path / "browser"
    opener.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/link && mv {tmp_path}/link {tmp_path}/opened\n')
    opener.chmod(0o700)
    secret, owner, other = key.read(), new_page(browser), new_page(browser)
    with serving(store.path, "--allow-host", NAME, env={"BROWSER": str(opener)}, opens_browser=True) as site:
        assert site.owners_link == f"{site}/key#{secret}"
        wait_until((tmp_path / "opened").exists, owner)
        link = (tmp_path / "opened").read_text().strip()
        owner.goto(link)
        owner.wait_for_url(lambda url: "/key" not in url)
        assert secret not in link and connects(owner)
        other.goto(link)
        expect(other.get_by_text("This link is incomplete or out of date")).to_be_visible()
        assert other.goto(site.replace("127.0.0.1", "other.example.org")).status == 403
        expect(other.get_by_text("--allow-host other.example.org").first).to_be_visible()

        with serving(store.path, "--allow-host", NAME, "--new-key") as renewed:
            assert secret not in renewed.printed and not connects(owner)
            assert owner.goto(renewed).status == 403
        site.process.terminate()
        assert site.process.wait(30) == 0
