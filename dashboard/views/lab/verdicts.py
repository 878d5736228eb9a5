"""An experiment's verdict as a card, and its slow checks, which run while the visitor reads."""

import time
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trickbook.dashboard.charts.catalogue.experiments import verdict_answer
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.runtime import background, first_start, session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.heavy_work import played
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.views.lab.builder import open_experiment
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.controls import button
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.dashboard.widgets.playbook_library import add_to_playbook
from trickbook.dashboard.widgets.prose import paragraph, prose
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import spoken, tr
from trickbook.pipelines.cache import by_revision
from trickbook.pipelines.experiments import words
from trickbook.pipelines.experiments.claims import CLAIMS, Claim, asked_for
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.findings import Finding
from trickbook.pipelines.experiments.verdict import Verdict, checked_verdict, plain_verdict
from trickbook.pipelines.house_rules import house_rules
from trickbook.pipelines.playbooks.from_verdict import rules_from
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.words.vocabulary import FEATURES

Asked: TypeAlias = tuple[Experiment, Claim | None]
Unchecked: TypeAlias = dict[Asked, DeltaGenerator]  # with the place under each card that tells of its checks

_HEAD_START = 1  # seconds for the browser to draw the page, before the checks take a core
_ABANDONED = 6  # seconds after which checks that no page asks for are dropped


class VerdictChart(NamedTuple):
    verdict: Verdict
    answer: Answer
    lead: str  # the findings, as HTML


def verdict_of(asked: Asked, shown: Progress = silent) -> Verdict:
    """With its checks, if they are done."""
    if verdict := checked_verdict.kept(*asked) or plain_verdict.kept(*asked):
        return verdict
    first_start.wait_for("experiments")
    return played(tr("Trying the choices"), plain_verdict, *asked, shown=shown)


def verdict_chart(store: Store, rules: Rules, options: Mapping[str, str]) -> VerdictChart:
    asked = asked_for(rules, options)
    version = bool(verdict_of(asked).checks), spoken().code
    return _verdict_chart(store, asked, tuple(options.items()), version)


@by_revision(64)
def _verdict_chart(
    store: Store, asked: Asked, options: tuple[tuple[str, str], ...], version: Hashable
) -> VerdictChart:
    """`version` is for the cache: the chart changes with its checks and its language."""
    verdict = verdict_of(asked)
    # A guide gets the whole verdict, however early the chart is added.
    found = verdict_answer(verdict, dict(options, checks="yes"), cached(house_rules, store))
    found = replace(found, chart=replace(found.chart, reading=words.how_often(verdict.result)))
    sentences = words.findings(verdict)
    lead = paragraph(words.situation(verdict.result.experiment), "intro")
    lead += paragraph(sentences.pop(0), f"verdict tb-{verdict.standing()}") if verdict.claim else ""
    texts = "\n".join(sentences), "\n".join(words.exceptions(verdict)), " ".join(words.elsewhere(verdict))
    return VerdictChart(verdict, found, lead + "".join(paragraph(text) for text in texts if text))


def verdict_card(rules: Rules, options: Mapping[str, str], key: str, unchecked: Unchecked) -> DeltaGenerator:
    experiment, claim = asked_for(rules, options)
    is_checked = checked_verdict.kept(experiment, claim) is not None
    verdict, found, lead = verdict_chart(session.store(), rules, options)
    with (box := card(found, True, key, lead)):
        if found_rules := rules_from(verdict):
            add = action(add_to_playbook, rules.game, found_rules)
            button(tr("Add to playbook"), add, f"to-playbook-{key}", icon="checklist", size="small")
        for exception in verdict.exceptions:
            opened = action(open_experiment, _on_its_own(experiment, exception, options))
            title = tr("Test the exception: {where}", where=words.place(experiment, exception.when))
            name = " ".join(map(str, exception.when)).encode().hex()
            button(title, opened, f"exception-{key}-{name}", icon="science", size="small")
        if not is_checked:
            unchecked[experiment, claim] = st.container()
    return box


def _on_its_own(experiment: Experiment, exception: Finding, options: Mapping[str, str]) -> dict[str, str]:
    """The address of an exception as an experiment. A split stays only if it makes the match the measure."""
    claim, by = CLAIMS.get(options.get("name", "")), experiment.by
    own = (claim.options if claim else {}) | {key: text for key, text in options.items() if text}
    return own | {
        "name": "",
        "under": experiment.rules.name,
        "bots": session.parameter("bots"),  # a playbook by its name, and not written out
        "when": words.exact_conditions(experiment, exception.when),
        "by": str(by) if by and FEATURES[by.feature].of_match else "",
    }


def run_checks(unchecked: Unchecked) -> None:
    """One by one in the background, for as long as this tab stays open at its address."""
    tab = this_tab()
    place = tab.page, dict(tab.address)

    def check() -> None:
        time.sleep(_HEAD_START)
        for asked in unchecked:
            played(tr("Trying other tables and open cards"), checked_verdict, *asked, workers=Workers(1))

    def is_wanted() -> bool:
        is_open: bool = time.monotonic() - tab.memory["checks-watched"] < _ABANDONED
        return is_open and (tab.page, tab.address) == place

    tab.memory["checks-watched"] = time.monotonic()
    _watch(unchecked, background.start((id(tab), *unchecked), session.user(), check, is_wanted))


@st.fragment(run_every=2)
@page_part()
def _watch(unchecked: Unchecked, checks: background.Task) -> None:
    this_tab().memory["checks-watched"] = time.monotonic()
    # Drawing the page again puts the checks into the captions, but would close the dialog of an export.
    if checks.finished.is_set() and not checks.error and "export-size" not in st.session_state:
        st.rerun()
    share_done = checks.share_done  # of the first that is not done
    for asked, place in unchecked.items():
        with place:
            if verdict := checked_verdict.kept(*asked):
                prose(" ".join(words.elsewhere(verdict)))
            elif checks.error:
                prose(str(checks.error), "small")
            else:
                st.progress(share_done, tr("Trying other tables and open cards"))
                share_done = 0
