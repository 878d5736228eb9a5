"""The Lab's front page: a card for each ready experiment."""

from dataclasses import replace

import streamlit as st

from trickbook.dashboard.charts.catalogue.playbooks import CARD
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.runtime import address, session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.chart_answers import answer_in
from trickbook.dashboard.views.lab.builder import open_experiment
from trickbook.dashboard.views.lab.verdicts import Asked, Unchecked, verdict_card, verdict_chart, verdict_of
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.controls import button, url_switch
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.plot import drawing_of
from trickbook.dashboard.widgets.progress import bare_bar
from trickbook.dashboard.widgets.prose import paragraph, title
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, tr
from trickbook.pipelines.experiments import words
from trickbook.pipelines.experiments.claims import CLAIMS, Claim, asked_for
from trickbook.pipelines.experiments.verdict import FAILS, HOLDS, UNCLEAR, plain_verdict
from trickbook.pipelines.playbooks.plans import PLANS, Plan
from trickbook.pipelines.playbooks.strategy_card import lesson
from trickbook.pipelines.progress import part_of
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.words.written_bots import write_bots

_DEALS_FOR_A_PLAN = 5000
_TO_START_FROM = {"when": "decision=lead role=maker", "try": "highest-trump lowest-trump"}


def show_claims(unchecked: Unchecked) -> None:
    """Every claim is listed at once. Those that the bots have yet to play are then filled in, one by one."""
    games = {claim.game: tr(game_of(claim.game).title) for claim in CLAIMS.values()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        game = url_switch(tr("Game"), "claims", games, session.usual_rules().game)
        start = action(open_experiment, _TO_START_FROM | {"under": game_of(game).default_preset})
        button(tr("Build your own experiment"), start, icon="science", type="primary")
    address.pin({"claims": game})
    above, cards, unplayed = st.container(), st.grid(2, min_column_width=430), {}
    for claim in _claims(game):
        with cards:
            if plain_verdict.kept(*_asked(claim)):
                _claim_card(claim, unchecked)
            else:
                unplayed[claim] = st.empty()
                with unplayed[claim].container(border=True):
                    st.html(title(tr(claim.title)) + paragraph(f"{tr('Trying the choices')}…", "intro"))
                    link("lab", tr("Examples and settings"), name=claim.name)
    if unplayed:
        with above, bare_bar(tr("Trying the choices")) as progress:
            for index, (claim, place) in enumerate(unplayed.items()):
                verdict_of(
                    _asked(claim), part_of(progress, index / len(unplayed), (index + 1) / len(unplayed))
                )
                with place:
                    _claim_card(claim, unchecked)
    with cards:
        for plan in _plans(game):
            _plan_card(plan)


def is_played(game: str) -> bool:
    return all(plain_verdict.kept(*_asked(claim)) for claim in _claims(game))


def precompute(store: Store, game: str) -> None:
    for claim in _claims(game):
        drawing_of(verdict_chart(store, Rules.of(claim.rules), {"name": claim.name}).answer)
    for plan in _plans(game):
        _tested(store, plan)


def _claims(game: str) -> list[Claim]:
    return [claim for claim in CLAIMS.values() if claim.game == game and claim.is_current]


def _plans(game: str) -> list[Plan]:
    return [plan for plan in PLANS.values() if plan.game == game]


def _asked(claim: Claim) -> Asked:
    return asked_for(Rules.of(claim.rules), {"name": claim.name})


def _claim_card(claim: Claim, unchecked: Unchecked) -> None:
    with verdict_card(Rules.of(claim.rules), {"name": claim.name}, claim.name, unchecked):
        opened = action(open_experiment, {"name": claim.name})
        button(tr("Examples and settings"), opened, f"open-{claim.name}", size="small")


def _tested(store: Store, plan: Plan) -> Answer:
    """A claim about several tricks is tested as one playbook against another."""
    ours, theirs = (write_bots(Lineup(each.bot, each.bot)) for each in (plan.playbook, plan.rival))
    options = {"playbook": ours, "against": theirs, "deals": str(_DEALS_FOR_A_PLAN)}
    return answer_in(store, CARD.name, Filters(rules=plan.rules), options)


def _plan_card(plan: Plan) -> None:
    found = _tested(session.store(), plan)
    if found.table.empty:
        card(found, key=plan.name)
        return
    whole = found.table.iloc[-1]
    standing = HOLDS if whole["low"] > 0 else FAILS if whole["high"] < 0 else UNCLEAR
    says = later("Against the plan “{title}”: {rule}")
    lead = paragraph(tr(says, title=plan.rival.title, rule=lesson(plan.rival, 0).text), "intro")
    lead += paragraph(tr(words.STANDINGS[standing]), f"verdict tb-{standing}") + paragraph(found.sentence)
    heading = tr("{title}, as a whole plan", title=tr(plan.title))
    card(replace(found, chart=replace(found.chart, own_title=lambda answer: heading)), True, plan.name, lead)
