"""The visitor's playbooks, which an experiment's finding can be added to."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import say
from trickbook.dashboard.runtime.open_document import Library
from trickbook.dashboard.widgets.rules_picker import url_rules
from trickbook.engine.language import tr
from trickbook.pipelines.documents import Document
from trickbook.pipelines.playbooks.naming import saved_playbooks
from trickbook.pipelines.playbooks.report import shipped_card
from trickbook.pipelines.words.playbook import Playbook, PlaybookRule
from trickbook.pipelines.words.playbook_file import (
    LONGEST_TITLE,
    PLAYBOOK,
    PlaybookItem,
    as_document,
    from_document,
)


def with_unused_title(playbook: Playbook) -> Document[PlaybookItem]:
    """A playbook is named as a bot by its title."""
    taken = {each.name for each in saved_playbooks(session.own_store())}
    numbered = (replace(playbook, title=f"{playbook.title[: LONGEST_TITLE - 4]} {each}") for each in count(2))
    return as_document(next(each for each in chain([playbook], numbered) if each.name not in taken))


def _blank(game: str) -> Document[PlaybookItem]:
    return with_unused_title(Playbook(tr("My playbook"), game))


PLAYBOOKS = Library(
    PLAYBOOK, lambda: as_document(shipped_card(url_rules()).playbook), blank=lambda: _blank(url_rules().game)
)


def add_to_playbook(game: str, rules: Sequence[PlaybookRule]) -> None:
    """At the top of the open playbook, else of the last one for this game, else of a new one."""
    saved = PLAYBOOKS.saved
    with saved.store.write(keeps_revision=True):
        ids = filter(None, (PLAYBOOKS.open().document_id, *saved.titles()))
        fitting = next((each for each in ids if from_document(saved.load(each)).game == game), None)
        opened = PLAYBOOKS.open(fitting or saved.add(_blank(game)))
        there = list(opened.seen.items.items())[1:]
        for rule in dict.fromkeys(rules):
            if all(rule != each for _, each in there):
                opened.insert(rule, there[0][0] if there else None)
    say(tr("It is in “{title}”, on the Playbook tab.", title=opened.seen.title))
