"""Competitions, such as the Tuesday club or the Christmas drive. None stands for the default one.

A competition exists for as long as something is stored in it, so undoing a mistaken import leaves no trace.
"""

from typing import NamedTuple

from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, tr
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.wording import not_among

DEFAULT = "default"  # how a user names the default competition, in a filter or a command
LONGEST_NAME = 60

_USES = """SELECT competition, rules, source_id FROM shares JOIN cohorts USING (cohort_id)
    WHERE bots IS NULL AND (competition IS NOT NULL OR NOT made_up) AND deals + results > 0
    UNION ALL SELECT competition, rules, source_id FROM score_pads"""


class Competition(NamedTuple):
    name: str | None
    rules: Rules  # that it was last given


def competition_title(name: str | None) -> str:
    return tr("Default competition") if name in (None, DEFAULT) else str(name)


def competitions(store: Store) -> list[Competition]:
    """The one that was last added to comes first. The demo alone does not make a default competition."""
    if not store.path.exists():
        return []
    query = f"""SELECT competition, first(rules ORDER BY source_id DESC, rules) FROM ({_USES})
        JOIN source_rows USING (source_id) WHERE kind <> 'correction'
        GROUP BY competition ORDER BY max(source_id) DESC, competition"""
    return [Competition(name, Rules.of(rules)) for name, rules in store.rows(query)]


def competition_named(store: Store, text: str | None) -> str | None:
    """The name to store under: that of a stored competition, whatever the capitals, or else a new one."""
    from trickbook.pipelines.readers.cells import tidy  # late, since the readers are slow to load

    name = tidy(text or "")
    if name.casefold() in ("", DEFAULT, competition_title(None).casefold()):
        return None
    if len(name) > LONGEST_NAME:
        raise UsageError(tr("Give the competition a name of up to {count} characters.", count=LONGEST_NAME))
    stored = (each.name for each in competitions(store) if each.name)
    return next((each for each in stored if each.casefold() == name.casefold()), name)


def find_competition(store: Store, text: str) -> str | None:
    """As `competition_named`, for one that must exist."""
    name, stored = competition_named(store, text), [each.name for each in competitions(store)]
    if name and name not in stored:
        choices = [each or DEFAULT for each in stored or [None]]
        raise not_among(later("There is no competition “{name}”. Choose from: {choices}."), name, choices)
    return name
