"""What any part of a page needs around it."""

from collections.abc import Iterator
from contextlib import contextmanager

from trickbook.dashboard.runtime.session import language_code
from trickbook.dashboard.runtime.tab import holding_tab
from trickbook.dashboard.widgets.prose import notice
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import speaking
from trickbook.pipelines.languages import language


@contextmanager
def page_part() -> Iterator[None]:
    """Speak the visitor's language, and show an error as a message.

    It also decorates a fragment or a dialog, which Streamlit runs without the rest of the page.
    """
    with holding_tab(), speaking(language(language_code())):
        try:
            yield
        except TrickbookError as error:
            notice(str(error), "error")
