"""One Chrome without a window, started by kaleido when first needed and kept warm."""

import asyncio
import atexit
import base64
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from typing import Any

import orjson

from trickbook.dashboard.charts.export.chrome_launch import ChromeError, find_chrome, new_browser
from trickbook.engine.language import tr

_TIMEOUT = 120  # seconds


def evaluate(script: str) -> Any:
    """The value of a script, in a page that has Plotly and picture.js."""
    return _chrome().use(lambda tab: _evaluate(tab, script))


def print_to_pdf(html: str) -> bytes:
    """The document sets its own page size."""

    async def job(tab: Any) -> bytes:
        await _evaluate(
            tab,
            f"""document.replaceChild(
                  document.adoptNode(new DOMParser().parseFromString({orjson.dumps(html).decode()}, "text/html").documentElement),
                  document.documentElement);
                Promise.all([...document.images].map((image) => image.decode()))""",
        )
        options = ("printBackground", "preferCSSPageSize", "generateTaggedPDF", "generateDocumentOutline")
        printed = await _send(tab, "Page.printToPDF", dict.fromkeys(options, True))
        # The document's styles would bend the next chart.
        await _evaluate(tab, 'document.documentElement.innerHTML = ""; document.documentElement.dir = "ltr"')
        return base64.b64decode(printed["data"])

    return bytes(_chrome().use(job))


async def _send(tab: Any, command: str, parameters: dict[str, Any]) -> Any:
    reply = await tab.send_command(command, params=parameters)
    if "error" in reply:
        raise RuntimeError(reply["error"].get("message"))
    return reply["result"]


async def _evaluate(tab: Any, script: str) -> Any:
    result = await _send(
        tab, "Runtime.evaluate", {"expression": script, "awaitPromise": True, "returnByValue": True}
    )
    if "exceptionDetails" in result:
        raise RuntimeError(result["result"].get("description"))
    return result["result"].get("value")


class _Chrome:
    def __init__(self) -> None:
        self._loop, self._turn = asyncio.new_event_loop(), threading.Lock()
        self._browser: Any = None
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        atexit.register(self._close)

    def use(self, job: Callable[[Any], Awaitable[Any]]) -> Any:
        """One job at a time, since they share a page."""
        path = find_chrome()
        with self._turn:
            if self._browser is not None:
                # One that has been kept for long may have died, so its failure gets a second try.
                with suppress(ChromeError):
                    return self._try(job, path)
            return self._try(job, path)

    def _try(self, job: Callable[[Any], Awaitable[Any]], path: str) -> Any:
        try:
            return self._wait(self._run(job, path), _TIMEOUT)
        except Exception as error:
            self._close()
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise ChromeError(tr("Chrome could not make the file: {cause}", cause=cause)) from error

    async def _run(self, job: Callable[[Any], Awaitable[Any]], path: str) -> Any:
        if self._browser is None:
            self._browser = new_browser(path)
            await self._browser.open()
        return await job(self._browser.get_tab())

    def _wait(self, work: Awaitable[Any], seconds: float) -> Any:
        return asyncio.run_coroutine_threadsafe(asyncio.wait_for(work, seconds), self._loop).result()

    def _close(self) -> None:
        browser, self._browser = self._browser, None
        if browser is not None:
            with suppress(Exception):
                self._wait(browser.close(), 10)


_making = threading.Lock()
_the_chrome = cache(_Chrome)


def _chrome() -> _Chrome:
    with _making:
        return _the_chrome()
