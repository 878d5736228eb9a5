"""Starting and stopping the server."""

import asyncio
import atexit
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import streamlit as st
import uvicorn
from starlette.middleware import Middleware

from trickbook.dashboard.runtime import first_start, preload
from trickbook.dashboard.runtime.limits import ABSENCE
from trickbook.dashboard.runtime.site import Site
from trickbook.dashboard.runtime.users import OWNER
from trickbook.dashboard.runtime.visitors import Visitors
from trickbook.dashboard.runtime.work_queue import QUEUE
from trickbook.dashboard.server.browsers import Ticket
from trickbook.dashboard.server.gate import Gate
from trickbook.dashboard.server.streamlit_patches import make_runs_take_turns
from trickbook.pipelines.store.database import Store

_ABSENCE_SETTING = "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL"
_PING_SECONDS = 30  # well within the minute after which a proxy drops a silent connection
_SECONDS_TO_STOP = 2
_LARGEST_MESSAGE = 32 * 1024 * 1024


def run(site: Site, listener: socket.socket, *, open_browser: bool, with_demo: bool) -> None:
    OWNER.site, OWNER.tabs = site, 0
    if site.public:
        os.environ.setdefault(_ABSENCE_SETTING, str(ABSENCE))
    ticket = Ticket()
    visitors = Visitors(lambda: st.get_option("server.disconnectedSessionTTL"))
    app = st.App(Path(__file__).parents[1] / "app.py", middleware=[Middleware(Gate, site, visitors, ticket)])
    make_runs_take_turns()
    preload.start()
    if with_demo:
        first_start.start_demo(Store.at())
    if open_browser:
        link = f"{site.own_address}/key#{ticket.text}" if site.needs_key else site.own_address
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    settings = uvicorn.Config(
        app,
        log_level="warning",
        ws_ping_interval=_PING_SECONDS,
        ws_ping_timeout=_PING_SECONDS,
        ws_max_size=_LARGEST_MESSAGE,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=1,
    )
    asyncio.run(_serve(uvicorn.Server(settings), listener))


async def _serve(server: uvicorn.Server, listener: socket.socket) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)  # uvicorn sends the signal again when it has finished
    await server.serve([listener])
    logging.disable()  # work that is being dropped has nothing to report
    with suppress(TimeoutError):  # as when it is compiling
        await asyncio.wait_for(asyncio.to_thread(QUEUE.close), _SECONDS_TO_STOP)
    _exit(0 if server.started else 1)


def _exit(status: int) -> NoReturn:
    """Python's own exit would wait for compiled code, or take DuckDB apart under a running query.

    A write that is cut short is rolled back, as after a crash.
    """
    atexit._run_exitfuncs()  # closes Chrome, and deletes visitors' databases with the other temporary folders
    sys.stderr.flush()
    os._exit(status)
