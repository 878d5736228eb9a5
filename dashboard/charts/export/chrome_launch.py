"""Finding and starting Chrome. Only this module uses choreographer, the library by which kaleido drives a browser."""

import os
from pathlib import Path
from typing import Any

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr

PICTURE_SCRIPTS = [Path(__file__).with_name(name) for name in ("cells.js", "picture.js")]
OFFLINE = ["--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]


class ChromeError(TrickbookError):
    """Chrome is missing, or failed."""


def find_chrome() -> str:
    from choreographer.browsers import Chromium

    path = os.environ.get("BROWSER_PATH") or Chromium.find_browser(skip_local=False)
    if not path or not Path(path).is_file():
        raise ChromeError(
            tr(
                "This needs Chrome or Chromium, and none was found. Install one, run `kaleido_get_chrome`, or set BROWSER_PATH to it."
                " HTML and CSV work without, as do the dashboard's PNG and SVG buttons."
            )
        )
    return str(path)


def new_browser(path: str) -> Any:
    """A Kaleido that is still to be opened."""
    import kaleido
    from choreographer.browsers import Chromium

    class OfflineChromium(Chromium):  # type: ignore[misc]
        """Kaleido has no setting for Chrome's command line."""

        def get_cli(self) -> list[str]:
            return [*super().get_cli(), *OFFLINE]

    page = kaleido.PageGenerator(mathjax=False, others=[(each.as_uri(), "utf-8") for each in PICTURE_SCRIPTS])
    return kaleido.Kaleido(
        page_generator=page, path=path, browser_cls=OfflineChromium, enable_extensions=False
    )
