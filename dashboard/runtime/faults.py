"""What a user is told when something goes wrong."""

import logging

from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import later, tr

_FAULT = later("That did not work, because of a fault in Trickbook. The details are in the server's log.")


def for_the_user(error: Exception, says: str = _FAULT) -> TrickbookError:
    """Our own errors are written for users. Any other is a fault, whose details go to the log."""
    if isinstance(error, TrickbookError):
        return error
    logging.getLogger(__name__).error("Unexpected fault", exc_info=error)
    return TrickbookError(tr(says))
