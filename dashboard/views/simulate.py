from dataclasses import dataclass, field

import streamlit as st

from trickbook.dashboard.charts.answers import prepare_charts
from trickbook.dashboard.runtime import session
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.progress import progress_bar
from trickbook.dashboard.widgets.prose import heading, notice, page_top, paragraph
from trickbook.dashboard.widgets.rules_picker import remembered_rules
from trickbook.engine.bots.settings import SETTINGS, Bot, Lineup
from trickbook.engine.core.records import Array
from trickbook.engine.games.options import spell
from trickbook.engine.language import number, percent, tr
from trickbook.engine.simulation import Run
from trickbook.pipelines.batch import join_deals
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.playing import choose_seed, play_deals
from trickbook.pipelines.simulation.simulate import Simulation, keep
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers

# A trial waits in memory until it is kept. Longer runs are for the command line.
_MOST_DEALS, _PUBLIC_DEALS = 500_000, 20_000


@dataclass
class _Trial:
    run: Run
    wanted: int
    parts: list[Array] = field(default_factory=list)


def show() -> None:
    page_top(tr("Simulate"), tr("Let the bots play under any rules. Nothing is stored until you keep it."))
    with st.container(border=True, key="card-simulate"):
        rules = remembered_rules(tr("Rules"), "simulated-rules")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            bots = Lineup(_bot(tr("Team a"), "a"), _bot(tr("Team b"), "b"))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            most = _PUBLIC_DEALS if session.is_public() else _MOST_DEALS
            deals = st.number_input(tr("Deals"), 1, most, 200 if bots.is_slow else 20_000, 1000, width=150)
            seed = st.number_input(tr("Seed"), 0, 2**53 - 1, None, placeholder=tr("random"), width=150)
            started = st.button(tr("Simulate"), type="primary", icon=":material/play_arrow:")
    if started:
        st.session_state.pop("kept", None)
        st.session_state["trial"] = _Trial(Run(rules, bots, choose_seed(seed)), deals)
        _play(st.session_state["trial"])
    if (trial := st.session_state.get("trial")) and trial.parts:
        _offer(trial)
    elif source_id := st.session_state.get("kept"):
        notice(tr("Kept as source {id}.", id=source_id), "success")
        link("overview", tr("See it in the charts"), Filters(source=source_id))


def _bot(title: str, key: str) -> Bot:
    kinds = [kind for kind in SETTINGS if kind != "expert" or not session.is_public()]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", width="content"):
        kind = st.selectbox(title, kinds, kinds.index("basic"), key=f"bot-{key}", width=150)
        words = [kind]
        with st.popover(
            tr("Settings"), icon=":material/tune:", disabled=not SETTINGS[kind], key=f"bot-{key}-settings"
        ):
            for name, option in SETTINGS[kind].items():
                label, meaning, its_key = tr(option.label), tr(option.meaning), f"bot-{key}-{kind}-{name}"
                if isinstance(option.default, bool):
                    value: object = st.toggle(label, option.default, key=its_key, help=meaning)
                else:
                    low, high = (int(option.choices[end] or 0) for end in (0, -1))
                    value = st.number_input(
                        label, low, high, int(option.default or 0), key=its_key, help=meaning
                    )
                words.append(f"{name}={spell(value)}")
    return Bot.of(":".join(words))


def _play(trial: _Trial) -> None:
    cancel = st.empty()
    cancel.button(tr("Cancel"), icon=":material/stop:")
    with progress_bar(tr("Simulating")) as progress:
        for part in play_deals(trial.run, trial.wanted, Workers(1) if session.is_public() else ALL_CORES):
            trial.parts.append(part)
            progress(sum(map(len, trial.parts)), trial.wanted)
    cancel.empty()


def _offer(trial: _Trial) -> None:
    run, result = trial.run, Simulation(trial.run.rules.name, trial.run.bots.name, trial.run.seed)
    for part in trial.parts:
        result.count(part)
    with st.container(border=True, key="card-trial"):
        told = {
            "new": number(result.new_deals),
            "rules": run.rules.title,
            "bots": run.bots.name,
            "seed": run.seed,
        }
        heading(tr("Played {new} deals of {rules} with {bots} bots, seed {seed}.", **told))
        if result.new_deals < trial.wanted:
            notice(tr("Cancelled. You can still keep the deals that were played."), "warning")
        figures = {
            tr("Contracts made"): percent(result.made / max(1, result.contracts), 1),
            tr("Score per deal, team a"): number(result.score_a / result.new_deals, 1),
            tr("Score per deal, team b"): number(result.score_b / result.new_deals, 1),
        }
        with st.container(horizontal=True):
            for name, figure in figures.items():
                st.html(paragraph(figure, "big") + paragraph(name, "small"), width=170)
        with st.container(horizontal=True):
            kept = st.button(tr("Keep"), type="primary", icon=":material/save:")
            st.button(tr("Discard"), icon=":material/delete:", on_click=st.session_state.pop, args=("trial",))
    if kept:
        _keep(trial)


def _keep(trial: _Trial) -> None:
    store = session.own_store()
    session.check_room(sum(map(len, trial.parts)))
    with st.spinner(tr("Preparing charts")):
        source_id = keep(store, trial.run, join_deals(trial.parts))
        prepare_charts(store, source_id)
    st.session_state["kept"] = source_id
    del st.session_state["trial"]
    session.show_own_data()
    st.rerun()
