from collections.abc import Mapping

import streamlit as st

from trickbook.dashboard.charts.catalogue import example
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.chart_answers import answer_to
from trickbook.dashboard.runtime.experiments import check_size
from trickbook.dashboard.views.lab.builder import (
    PARAMETERS,
    asked_options,
    builder,
    chosen_rules,
    open_experiment,
)
from trickbook.dashboard.views.lab.front import show_claims
from trickbook.dashboard.views.lab.verdicts import Unchecked, run_checks, verdict_card, verdict_of
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.controls import button, problem_switch
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.dashboard.widgets.progress import bare_bar
from trickbook.dashboard.widgets.prose import notice, page_top, panel
from trickbook.dashboard.widgets.text_table import text_table
from trickbook.engine.language import tr
from trickbook.pipelines.experiments import words
from trickbook.pipelines.experiments.claims import asked_for
from trickbook.pipelines.experiments.result_table import result_rows
from trickbook.pipelines.experiments.verdict import Verdict
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.words.reading import choice_names


def show() -> None:
    page_top(
        tr("Lab"),
        tr(
            "Test a rule of thumb. Bots play until the situation arises, and then make each choice on the same cards. "
            "A bar shows what a choice costs against the best one."
        ),
    )
    unchecked: Unchecked = {}
    (_experiment if any(map(session.parameter, PARAMETERS)) else show_claims)(unchecked)
    if unchecked:
        run_checks(unchecked)


def _experiment(unchecked: Unchecked) -> None:
    button(tr("All ready experiments"), action(open_experiment, {}), icon="list")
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
        check_size(options, session.limits())
        with bare_bar(tr("Trying the choices")) as progress:
            verdict = verdict_of(asked_for(rules, options), progress)
        if verdict.result.whole is None:
            notice(words.how_often(verdict.result), "warning")
            return
        verdict_card(rules, options, "experiment", unchecked)
    if verdict:
        _details(verdict, options)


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
    with panel("figures", tr("The figures, with 95% intervals")):
        text_table(result_rows(verdict))
