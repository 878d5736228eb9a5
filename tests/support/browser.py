"""A real server and a real browser."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urljoin

import psutil
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect, sync_playwright

from support.outside import chromium
from trickbook.dashboard.widgets.pages import PAGES

PATIENCE = int(os.environ.get("BROWSER_PATIENCE", 60)) * 1000  # for a busy machine
expect.set_options(timeout=PATIENCE)
_QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"),
    "--host-resolver-rules=MAP *.example.org 127.0.0.1",  # for servers that go by a name
    "--no-proxy-server",
    *("--disable-software-rasterizer", "--disable-smooth-scrolling"),
    # No page lives long enough to earn back the time that optimising its scripts takes.
    "--js-flags=--no-maglev --no-turbofan --no-flush-bytecode --no-memory-reducer --min-semi-space-size=64",
    # Chromium builds its own toolbar as web pages, for every window, even without a screen.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,"
    "PreloadTopChromeWebUI,Translate,MediaRouter,OptimizationHints",
]
# Without a graphics card, drawing the spinners is a sixth of a browser's work.
_STAND_STILL = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync(`*, ::before, ::after {
    animation-duration: 0s !important; animation-iteration-count: 1 !important; transition-duration: 0s !important;
}`);"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server(str):
    """Its address, which also knows the process and what that has printed."""

    process: subprocess.Popen
    log: Path

    @property
    def printed(self):
        return self.log.read_text("utf-8")

    @property
    def owners_link(self):
        """At this address. The links for other addresses are printed before it."""
        return re.findall(r"\S+/key#\w+", self.printed)[-1]


@contextmanager
def serving(database, *arguments, env=None, port=None, opens_browser=False):
    """Run `trickbook serve`, on the default database if `database` is None. Its key is kept beside the database.

    In a test, the server plays small charts, and shares its results with the other tests.
    """
    port = port or free_port()
    program = ["-m", "trickbook"]
    if "TEST_RESULTS" in os.environ:
        program = ["-P", str(Path(__file__).with_name("small_charts.py"))]
    command = [sys.executable, *program, "serve", "--port", str(port), *arguments]
    command += [*(["--db", str(database)] if database else []), *([] if opens_browser else ["--no-browser"])]
    keys = {"XDG_DATA_HOME": str(Path(database).parent)} if database else {}
    server = Server(f"http://127.0.0.1:{port}")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        server.log = Path(folder, "server.log")
        with server.log.open("wb") as log:
            # With temporary files of its own, since a killed server leaves them behind.
            env = os.environ | keys | {"TMPDIR": folder} | (env or {})
            server.process = subprocess.Popen(command, env=env, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + 240
            while not _answers(server):
                assert server.process.poll() is None and time.monotonic() < deadline, (
                    "the server did not start"
                )
                time.sleep(0.1)
            yield server
        finally:
            _kill(server.process)
            print(server.printed, end="", file=sys.stderr)


def _kill(process):
    """With what it has started: its Chrome would go on writing in the folder that is about to be deleted."""
    children = []
    if process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(process.pid).children(recursive=True)
    for each in (process, *children):
        with suppress(psutil.NoSuchProcess):
            each.kill()
    process.wait()


def _answers(address):
    try:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            f"{address}/_stcore/health", timeout=2
        ).close()
    except OSError:
        return False
    return True


@contextmanager
def browsing(profile=None):
    """With a `profile` folder it keeps its cache there, and is a context rather than a browser."""
    how = {"executable_path": chromium(), "args": _QUIET}
    with sync_playwright() as playwright:
        kind = playwright.chromium
        browser = kind.launch_persistent_context(profile, **how) if profile else kind.launch(**how)
        try:
            yield browser
        finally:
            browser.close()


def new_page(browser, width=1366, height=900):
    """In a context of its own, so with no cookies. The tests' nginx has a home-made certificate."""
    size = {"width": width, "height": height}
    context = browser.new_context(viewport=size, locale="en-GB", ignore_https_errors=True)
    context.add_init_script(_STAND_STILL)
    page = context.new_page()
    page.set_default_timeout(PATIENCE)
    return page


class Tabs:
    """Pages that pass from test to test as good as new. In a used one, loading the dashboard takes half the time."""

    def __init__(self, browser):
        self._browser, self._in_use, self._spare = browser, [], []

    def open(self, url, width=1366, height=900):
        page = self._spare.pop() if self._spare else new_page(self._browser)
        page.set_viewport_size({"width": width, "height": height})
        self._in_use.append(page)
        visit(page, url)
        return page

    def put_back(self):
        while self._in_use:
            page = self._in_use.pop()
            if len(page.context.pages) > 1 or not page.url.startswith("http"):
                page.context.close()
                continue
            page.goto(urljoin(page.url, "/_stcore/health"))  # leaving the site would end its process
            page.evaluate("localStorage.clear(), sessionStorage.clear()")
            page.context.clear_cookies()
            page.context.new_cdp_session(page).send("Page.resetNavigationHistory")
            self._spare.append(page)


# One call, since each of Playwright's costs three processes some work.
_SETTLE = """async (patience) => {
    const deadline = performance.now() + patience;
    const pause = (time) => new Promise((resume) => setTimeout(resume, time));
    const all = (selector) => [...document.querySelectorAll(selector)];
    async function until(condition) {
        while (!condition()) {
            if (performance.now() > deadline) throw Error(`Timed out on ${condition}`);
            await pause(50);
        }
    }
    await until(() => all("h1").some((title) => title.checkVisibility()));
    for (let round = 0; round < 2; round++) {
        await pause(200);  // by the page's own timer, so that a busy browser has first sent what the last step asked for
        await until(() => all('[data-testid="stApp"][data-test-script-state="notRunning"]').length);
    }
    await until(() => !all('[data-testid="stSkeleton"]').length);
    const faults = document.body.textContent.match(/That did not work, because of a fault/) ?? [];
    return [...faults, ...all('[data-testid="stException"]').map((each) => each.innerText)];
}"""


def settle(page):
    """Wait until the page has been drawn to the end, and insist that nothing crashed."""
    faults = page.evaluate(_SETTLE, 2 * PATIENCE)
    assert not faults, faults


def visit(page, url):
    page.goto(url)
    settle(page)


def go_to(page, title):
    """By the menu and the tabs, as a visitor would."""
    if behind := next(entry.behind for entry in PAGES.values() if entry.title == title):
        go_to(page, PAGES[behind].title)
        page.locator(".st-key-siblings").get_by_role("link", name=title).click()
        expect(page.locator(".st-key-this-tab")).to_contain_text(title)
        settle(page)
        return
    link = page.get_by_test_id("stSidebarNav").get_by_role("link", name=title, exact=True)
    if page.viewport_size["width"] < 768:
        page.get_by_test_id("stExpandSidebarButton").click()
    link.click()
    expect(page.locator('[data-testid="stSidebarNav"] [aria-current="page"]')).to_contain_text(title)
    settle(page)


def hurry(page, name, within=None, *, twice=False):
    """Click, without waiting for anything before or after."""
    button = (within or page).get_by_role("button", name=name).first
    button.dblclick() if twice else button.click()


def steps_back(page, count=1):
    for _ in range(count):
        page.go_back()
        settle(page)


def press(page, name, within=None):
    (within or page).get_by_role("button", name=name).first.click()
    settle(page)


def downloaded(page, name, within=None):
    with page.expect_download() as download:
        (within or page).get_by_role("button", name=name).first.click()
    return download.value.path()


def pick(page, label, option):
    """Choose from a select box."""
    box, item = (
        page.get_by_role("combobox", name=re.compile(re.escape(label))).first,
        page.get_by_role("option", name=option, exact=True),
    )
    for _ in range(5):
        # Scrolling to the box, or a redraw, can close the list as soon as it has opened.
        with suppress(PlaywrightTimeout):
            if not item.is_visible():
                box.click(timeout=PATIENCE / 5)
            item.click(timeout=5000)
            break
    else:
        raise AssertionError(f"{label} does not offer {option}")
    settle(page)


def screenshot(page, path):
    """Of the whole page, which scrolls inside the window."""
    size = page.viewport_size
    height = page.locator('[data-testid="stMain"]').evaluate("main => main.scrollHeight")
    page.set_viewport_size(size | {"height": min(height, 6000)})
    page.wait_for_timeout(500)
    expect(page.locator('.tb-plot [aria-busy="true"]')).to_have_count(0)
    page.screenshot(path=path)
    page.set_viewport_size(size)
