"""An import's questions, each as a choice that shows what its answers give."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.views.importing.draft import Draft
from trickbook.dashboard.widgets.competition_choice import competition_choice
from trickbook.dashboard.widgets.controls import bound
from trickbook.dashboard.widgets.prose import label, notice, prose
from trickbook.dashboard.widgets.rules_picker import rules_picker
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.importing import Report
from trickbook.pipelines.importing.questions import RULES
from trickbook.pipelines.readers.log import MappingNeededError
from trickbook.pipelines.readers.reading import HOLDS, Question, what_a_sheet_may_hold

_MOST_BUTTONS = 5


def ask_questions(draft: Draft, report: Report, drafts: list[Draft]) -> None:
    with st.container(horizontal=True, vertical_alignment="top"):
        if report.lacks_competition or report.open_questions:
            change = partial(_put_under, draft, drafts)
            competition_choice(f"{draft.key}-competition", draft.options.competition, change)
        if report.lacks_rules and (rules := draft.options.rules or next(iter(report.rules), None)):
            key = f"{draft.key}-rules"
            rules_picker(tr("Rules"), key, Rules.of(rules), lambda picked: draft.change(rules=picked))
    answers = {**draft.options.answers, **report.answers}
    questions = dict(report.questions)
    # Where columns are missing, a sheet of results may have been taken for deals.
    if isinstance(report.error, MappingNeededError) or HOLDS in answers:
        questions.setdefault(HOLDS, Question(HOLDS, tr("The sheet holds"), what_a_sheet_may_hold()))
    for name, question in questions.items():
        take = partial(_give_rules, drafts) if name == RULES else partial(draft.answer, name)
        _ask(f"{draft.key}-ask-{name}", question, answers.get(name), take)


def _ask(key: str, question: Question, answer: str | None, change: Callable[[str], object]) -> None:
    answer = answer if answer in question.answers else None
    key, changed = bound(key, answer, lambda new: new and change(new))
    title = tr("Rules") if question.id == RULES else label(question.text.partition("\n")[0])
    names = question.answers
    with st.container(gap="xsmall"):
        if answer:
            prose(question.text)
        else:
            notice(question.text, "warning")
        shared: dict[str, Any] = {
            "index": None,
            "key": key,
            "on_change": changed,
            "label_visibility": "collapsed",
        }
        if len(names) <= _MOST_BUTTONS and question.id != RULES:
            st.radio(title, list(names), format_func=lambda each: label(names[each]), **shared)
        else:
            st.selectbox(
                title,
                list(names),
                format_func=names.__getitem__,
                placeholder=tr("Choose"),
                width=320,
                **shared,
            )


def _put_under(draft: Draft, drafts: list[Draft], competition: str | None) -> None:
    """The files below it follow, until they are given a competition of their own."""
    for other in drafts[drafts.index(draft) :]:
        if other is draft or not other.has_own_competition:
            other.put_under(competition)
    draft.has_own_competition = True


def _give_rules(drafts: list[Draft], name: str) -> None:
    """Sheets that are dropped together were mostly played at the same table."""
    rules = find_rules(session.own_store(), name)
    for draft in drafts:
        asked = [] if draft.stored else draft.trial().open_questions
        if any(question.id == RULES and name in question.answers for question in asked):
            draft.change(rules=rules)
