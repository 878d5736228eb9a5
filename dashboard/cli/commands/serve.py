import ipaddress
import os
import socket
from pathlib import Path
from typing import Annotated

import typer

from trickbook.dashboard.cli.options import Database, app
from trickbook.dashboard.cli.output import progress_bar, tell
from trickbook.dashboard.runtime import preload
from trickbook.dashboard.runtime.limits import ABSENCE, PUBLIC
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import is_brand_new

_USUAL_PORT = 8501


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Default: 8501, or the next free one.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    public: Annotated[
        bool, typer.Option("--public", help="Visitors only read; what they add is private.")
    ] = False,
    names: Annotated[
        list[str] | None,
        typer.Option("--allow-host", metavar="NAME", help="A name that visitors use. Repeatable."),
    ] = None,
    demo: Annotated[
        bool | None,
        typer.Option(
            "--demo/--no-demo", help="Fill a new database with a demo. Default: unless --db is given."
        ),
    ] = None,
    db: Database = None,
) -> None:
    """Open the dashboard."""
    store, port = Store.at(db), _free_port(host, port)
    store.revision()  # so that a file that cannot be opened is reported here, not in the browser
    if db is None if demo is None else demo:
        _fill_with_demo(store)
    with progress_bar(tr("Preparing charts")):
        store.catch_up()
    if not _is_loopback(host) and not public:
        tell(
            tr(
                "Warning: anyone who can reach this address can delete your data. Use --public to prevent that."
            )
        )
    shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    tell(tr("Trickbook is at {address}. Press Ctrl-C to stop it.", address=f"http://{shown}:{port}"))

    # Naming the hosts keeps a web page elsewhere from reaching this one through DNS rebinding.
    allowed = [*(names or []), host, "localhost", "127.0.0.1"] if names or _is_loopback(host) else ["*"]
    flags = [f"--server.address={host}", f"--server.port={port}", f"--browser.serverAddress={shown}"]
    flags += [
        f"--server.headless={no_browser or public}",
        *(f"--server.allowedHosts={name}" for name in allowed),
    ]
    flags += [f"--server.maxUploadSize={PUBLIC.upload_megabytes}"] if public else []
    script = Path(__file__).parents[2] / "app.py"
    os.environ["TRICKBOOK_DB"] = str(store.path)
    if public:
        os.environ.setdefault("STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL", str(ABSENCE))

    from streamlit.web import cli

    from trickbook.dashboard.cli.streamlit_patches import make_runs_take_turns, stop_address_lookups

    stop_address_lookups()
    make_runs_take_turns()
    preload.start()
    cli.main(["run", str(script), *flags, "--", *(["--public"] if public else [])], prog_name="streamlit")


def _fill_with_demo(store: Store) -> None:
    if is_brand_new(store):
        from trickbook.pipelines.simulation.demo import add_demo

        tell(tr("First start: compiling the games and simulating a demo. This takes a minute or two."))
        with progress_bar(tr("Simulating")) as progress:
            add_demo(store, progress)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _free_port(host: str, wanted: int | None) -> int:
    cause = None
    for port in [wanted] if wanted else range(_USUAL_PORT, _USUAL_PORT + 100):
        try:
            socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            ).close()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
        else:
            return port
    raise TrickbookError(
        tr(
            "Cannot listen on {host}, port {port}: {cause}.",
            host=host,
            port=wanted or _USUAL_PORT,
            cause=cause,
        )
    )
