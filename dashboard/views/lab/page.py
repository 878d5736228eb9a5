from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trickbook.dashboard.charts.catalogue import example
from trickbook.dashboard.charts.catalogue.experiments import verdict_answer
from trickbook.dashboard.charts.catalogue.playbooks import CARD
from trickbook.dashboard.runtime import address, experiments, session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.background import Task
from trickbook.dashboard.runtime.chart_answers import answer_to
from trickbook.dashboard.runtime.experiments import Asked
from trickbook.dashboard.views.lab.builder import (
    PARAMETERS,
    asked_options,
    builder,
    chosen_rules,
    open_experiment,
)
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.controls import problem_switch, switch
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.dashboard.widgets.playbook_library import add_to_playbook
from trickbook.dashboard.widgets.progress import bare_bar
from trickbook.dashboard.widgets.prose import heading, label, notice, page_top, paragraph, prose
from trickbook.dashboard.widgets.text_table import text_table
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, tr
from trickbook.pipelines.experiments import words
from trickbook.pipelines.experiments.claims import CLAIMS, asked_for
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.findings import Finding
from trickbook.pipelines.experiments.result_table import result_rows
from trickbook.pipelines.experiments.verdict import FAILS, HOLDS, UNCLEAR, Verdict
from trickbook.pipelines.house_rules import house_rules
from trickbook.pipelines.playbooks.from_verdict import rules_from
from trickbook.pipelines.playbooks.plans import PLANS, Plan
from trickbook.pipelines.playbooks.strategy_card import lesson
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.words.reading import choice_names
from trickbook.pipelines.words.vocabulary import FEATURES
from trickbook.pipelines.words.written_bots import write_bots

_DEALS_FOR_A_PLAN = 5000
_TO_START_FROM = {"when": "decision=lead role=maker", "try": "highest-trump lowest-trump"}


class _Waiting(NamedTuple):
    """A chart whose checks are still running, and the place under it that tells of them."""

    asked: Asked
    place: DeltaGenerator


def show() -> None:
    page_top(
        tr("Lab"),
        tr(
            "Test a rule of thumb. Bots play until the situation arises, and then make each choice on the same cards. "
            "A bar shows what a choice costs against the best one."
        ),
    )
    waiting: list[_Waiting] = []
    if any(map(session.parameter, PARAMETERS)):
        _experiment(waiting)
    else:
        _claims(waiting)
    if waiting:
        _watch(waiting, experiments.start_checks([each.asked for each in waiting]))


def _claims(waiting: list[_Waiting]) -> None:
    games = {claim.game: tr(game_of(claim.game).title) for claim in CLAIMS.values()}
    game = next(
        each for each in (session.parameter("claims"), session.usual_rules().game, *games) if each in games
    )
    address.pin({"claims": game})
    with st.container(horizontal=True, vertical_alignment="bottom"):
        switch(tr("Game"), "claims", games, game, lambda chosen: session.set_parameter("claims", chosen))
        start = action(open_experiment, _TO_START_FROM | {"under": game_of(game).default_preset})
        st.button(tr("Build your own experiment"), type="primary", icon=":material/science:", on_click=start)
    claims, cards = (
        [claim for claim in CLAIMS.values() if claim.game == game and claim.is_current],
        st.grid(2, min_column_width=430),
    )
    with bare_bar(tr("Trying the choices")) as progress, cards:
        for index, claim in enumerate(claims):
            progress(index, len(claims))
            with _chart(Rules.of(claim.rules), {"name": claim.name}, claim.name, waiting):
                opened = action(open_experiment, {"name": claim.name})
                st.button(tr("Examples and settings"), f"open-{claim.name}", on_click=opened, size="small")
        for plan in (each for each in PLANS.values() if each.game == game):
            _plan(plan)


def _plan(plan: Plan) -> None:
    """A claim about several tricks, which is tested as one playbook against another."""
    ours, theirs = (write_bots(Lineup(each.bot, each.bot)) for each in (plan.playbook, plan.rival))
    options = {"playbook": ours, "against": theirs, "deals": str(_DEALS_FOR_A_PLAN)}
    found = answer_to(CARD.name, Filters(rules=plan.rules), options)
    if found.table.empty:
        card(found, key=plan.name)
        return
    whole = found.table.iloc[-1]
    standing = HOLDS if whole["low"] > 0 else FAILS if whole["high"] < 0 else UNCLEAR
    says = later("Against the plan “{title}”: {rule}")
    lead = paragraph(tr(says, title=plan.rival.title, rule=lesson(plan.rival, 0).text), "intro")
    lead += paragraph(tr(words.STANDINGS[standing]), f"verdict tb-{standing}") + paragraph(found.sentence)
    chart = replace(
        found.chart, own_title=lambda answer: tr("{title}, as a whole plan", title=tr(plan.title))
    )
    card(replace(found, chart=chart), True, plan.name, lead)


def _experiment(waiting: list[_Waiting]) -> None:
    st.button(tr("All ready experiments"), icon=":material/list:", on_click=action(open_experiment, {}))
    rules = chosen_rules()
    with st.grid(2, min_column_width=430):
        # On a phone the answer to a ready claim comes before its settings.
        places = [st.container(), st.container()]
        built, shown = places[::-1] if session.parameter("name") else places
    with built, st.container(border=True, key="card-builder", gap="small"):
        builder(rules)
    options, verdict = asked_options(), None
    with shown, page_part():
        if not options["name"] and len(choice_names(options["try"])) < 2:
            notice(tr("Pick two choices or more."))
            return
        experiments.check_size(options, session.limits())
        with bare_bar(tr("Trying the choices")) as progress:
            verdict = experiments.run(Asked(*asked_for(rules, options)), progress)
        if verdict.result.whole is None:
            notice(words.how_often(verdict.result), "warning")
            return
        _chart(rules, options, "experiment", waiting)
    if verdict:
        _details(verdict, options)


def _chart(rules: Rules, options: Mapping[str, str], key: str, waiting: list[_Waiting]) -> DeltaGenerator:
    asked = Asked(*asked_for(rules, options))
    checked = experiments.checked(asked)
    verdict = checked or experiments.run(asked)
    # A guide gets the whole verdict, however early the chart is added.
    found = verdict_answer(verdict, {**options, "checks": "yes"}, house_rules(session.store()))
    sentences = words.findings(verdict)
    lead = paragraph(words.situation(asked.experiment), "intro")
    lead += paragraph(sentences.pop(0), f"verdict tb-{verdict.standing()}") if verdict.claim else ""
    for text in (
        "\n".join(sentences),
        "\n".join(words.exceptions(verdict)),
        " ".join(words.elsewhere(verdict)),
    ):
        lead += paragraph(text) if text else ""
    box = card(
        replace(found, chart=replace(found.chart, reading=words.how_often(verdict.result))), True, key, lead
    )
    if found_rules := rules_from(verdict):
        add = action(add_to_playbook, rules.game, found_rules)
        box.button(
            tr("Add to playbook"),
            f"to-playbook-{key}",
            on_click=add,
            size="small",
            icon=":material/checklist:",
        )
    for exception in verdict.exceptions:
        opened = action(open_experiment, _on_its_own(asked.experiment, exception, options))
        title = tr("Test the exception: {where}", where=words.place(asked.experiment, exception.when))
        name = " ".join(map(str, exception.when)).encode().hex()
        box.button(
            label(title), f"exception-{key}-{name}", on_click=opened, size="small", icon=":material/science:"
        )
    if checked is None:
        waiting.append(_Waiting(asked, box.container()))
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


def _details(verdict: Verdict, options: Mapping[str, str]) -> None:
    filters = Filters(rules=verdict.result.experiment.rules.name)
    problem = "yes" if problem_switch() else "no"
    with st.grid(3, min_column_width=350):
        for number in example.NUMBERS:
            found = answer_to(
                example.EXAMPLE.name, filters, {**options, "example": str(number), "problem": problem}
            )
            if not found.table.empty:
                card(found, key=f"example-{number}")
    with st.container(border=True, key="card-figures", gap="xsmall"):
        heading(tr("The figures, with 95% intervals"))
        text_table(result_rows(verdict))


@st.fragment(run_every=2)
@page_part()
def _watch(waiting: list[_Waiting], checks: Task) -> None:
    experiments.want_checks()
    # Drawing the page again puts the checks into the captions, but would close the dialog of an export.
    if checks.finished.is_set() and not checks.error and "export-size" not in st.session_state:
        st.rerun()
    share_done = checks.done / max(1, checks.total)  # of the first that is not done
    for asked, place in waiting:
        with place:
            if verdict := experiments.checked(asked):
                prose(" ".join(words.elsewhere(verdict)))
            elif checks.error:
                prose(str(checks.error), "small")
            else:
                st.progress(share_done, tr("Trying other tables and open cards"))
                share_done = 0
