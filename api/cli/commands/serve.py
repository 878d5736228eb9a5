import os
import socket
from typing import Annotated

from trickbook.cli.options import Database, app, option
from trickbook.cli.output import tell
from trickbook.dashboard.runtime.keys import AccessKey
from trickbook.dashboard.runtime.site import Site
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import is_brand_new

_USUAL_PORT = 8501


@app.command()
def serve(
    host: Annotated[str, option("--host", "The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None, option("--port", "Default: 8501, or the next free one.", min=1, max=65535)
    ] = None,
    no_browser: Annotated[bool, option("--no-browser", "Do not open a browser.")] = False,
    public: Annotated[bool, option("--public", "Anyone may read; what visitors add is private.")] = False,
    names: Annotated[
        list[str] | None, option("--allow-host NAME", "A name or address that others use. Repeatable.")
    ] = None,
    new_key: Annotated[
        bool, option("--new-key", "Make a new owner's link, and end all earlier links and codes.")
    ] = False,
    demo: Annotated[
        bool | None,
        option("--demo/--no-demo", "Fill a new database with a demo. Default: unless --db is given."),
    ] = None,
    db: Database = None,
) -> None:
    """Open the dashboard."""
    from trickbook.pipelines.precompile import COMPILER

    store = Store.at(db)
    with _listen(host, port) as listener:
        site = Site(host, listener.getsockname()[1], AccessKey.of(store.path), tuple(names or ()), public)
        store.revision()  # so that a file that cannot be opened is reported here, not in the browser
        if new_key:
            site.key.renew()
        COMPILER.start()
        with_demo = (db is None if demo is None else demo) and is_brand_new(store)
        tell(_welcome(site))
        os.environ["TRICKBOOK_DB"] = str(store.path)

        from trickbook.dashboard.server.lifecycle import run

        run(site, listener, open_browser=not (no_browser or public), with_demo=with_demo)


def _welcome(site: Site) -> str:
    addresses = dict.fromkeys([*site.outside_addresses(), site.own_address])
    lines = [tr("Trickbook is at {address}. Press Ctrl-C to stop it.", address=next(iter(addresses)))]
    if site.needs_key:
        lines.append(
            tr("The owner's link lets a browser change and delete everything, so keep it to yourself:")
        )
        lines += [f"  {site.owners_link(address)}" for address in addresses]
        lines.append(
            tr("Other browsers can read the database, but cannot change it.")
            if site.public
            else tr("Other browsers see nothing. To let a phone keep score, show it the score pad's QR code.")
        )
    return "\n".join(lines)


def _listen(host: str, wanted: int | None) -> socket.socket:
    family, cause = socket.AF_INET6 if ":" in host else socket.AF_INET, None
    for port in [wanted] if wanted else range(_USUAL_PORT, _USUAL_PORT + 100):
        try:
            return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
    raise TrickbookError(
        tr(
            "Cannot listen on {host}, port {port}: {cause}.",
            host=host,
            port=wanted or _USUAL_PORT,
            cause=cause,
        )
    )
