"""Errors whose message is written for the user, so that no caller needs to show a traceback."""

from collections.abc import Mapping, Sequence


class TrickbookError(Exception):
    """Something could not be done; the message names the place and the cause."""


class UsageError(TrickbookError, ValueError):
    """A request names something that does not exist, or makes no sense."""


class RulesError(UsageError):
    """A preset, option or value is unknown, or cannot apply."""


class UnreadableError(TrickbookError, ValueError):
    """Input is not in a form that can be read."""


class IllegalError(TrickbookError, ValueError):
    """Input can be read, but breaks the rules of the game."""


class AmbiguousError(TrickbookError, ValueError):
    """Input can be read in more than one way."""

    questions: Sequence[Mapping[str, object]] = ()  # of an import, as `import --json` prints them
