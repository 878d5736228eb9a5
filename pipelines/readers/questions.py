"""What an import asks when a file can be read in more than one way."""

from collections.abc import Mapping
from typing import NamedTuple


class Question(NamedTuple):
    """Ids and answers are for scripts, so they are the same in every language and hold no `=`."""

    id: str
    text: str
    answers: Mapping[str, str]  # each answer, and what it gives in the user's words
    # The signature of the sheets that the answer is remembered for, or "" if it is about this file alone.
    layout: str = ""

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "question": self.text,
            "answers": list(self.answers),
            "gives": dict(self.answers),
        }
