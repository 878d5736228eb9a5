from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from trickbook.dashboard.runtime import playbooks, session
from trickbook.dashboard.runtime.actions import action, check_boxes
from trickbook.dashboard.runtime.heavy_work import turn
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.widgets.controls import button, choice, number_box, option_box, optional_number_box
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.progress import progress_bar
from trickbook.dashboard.widgets.prose import heading, notice, page_top, paragraph
from trickbook.dashboard.widgets.rules_picker import remembered_rules
from trickbook.engine.bots.settings import DEFAULT_BOT, SETTINGS, Bot, Lineup
from trickbook.engine.core.records import Array
from trickbook.engine.errors import UsageError
from trickbook.engine.games.options import Value, spell
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import number, percent, tr, trn
from trickbook.engine.simulation import Run
from trickbook.pipelines.batch import join_deals
from trickbook.pipelines.playbooks.naming import find_bot
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.jobs import choose_seed, play_deals
from trickbook.pipelines.simulation.simulate import Simulation, keep, stored_run
from trickbook.pipelines.simulation.workers import ALL_CORES

_SEEDS = range(2**53)  # the whole numbers that a browser can hold


@dataclass
class _Trial:
    """A simulation that is held in memory until the user keeps or discards it."""

    run: Run
    wanted: int
    parts: list[Array] = field(default_factory=list)
    stopped: bool = False

    @property
    def played(self) -> int:
        return sum(map(len, self.parts))

    def take_over(self) -> list[Array]:
        """Continue in a copy of the list, since an interrupted run of the page may still append to the old one."""
        self.parts = list(self.parts)
        return self.parts

    def stop(self) -> None:
        self.take_over()
        self.stopped = True


class _Kept(NamedTuple):
    source_id: int
    deals: int
    earlier: int  # deals of this run that were stored already


def _chosen() -> dict[str, Any]:
    """What the form holds, and the trial."""
    chosen: dict[str, Any] = this_tab().memory.setdefault("simulate", {})
    return chosen


def show() -> None:
    page_top(tr("Simulate"), tr("Let the bots play under any rules. Nothing is stored until you keep it."))
    chosen = _chosen()
    with st.container(border=True, key="card-simulate"):
        rules = remembered_rules(tr("Rules"), "simulated-rules")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _choose_bot(tr("Team a"), "a")
            _choose_bot(tr("Team b"), "b")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            with st.container(width=150, gap="xxsmall"):
                sizes, change = range(1, session.limits().simulated_deals + 1), chosen.__setitem__
                number_box(
                    tr("Deals"), "simulated-deals", _deals(), sizes, partial(change, "deals"), step=1000
                )
            with st.container(width=150, gap="xxsmall"):
                seed, change_seed = chosen.get("seed"), partial(change, "seed")
                optional_number_box(
                    tr("Seed"), "simulated-seed", seed, _SEEDS, change_seed, placeholder=tr("random")
                )
            button(tr("Simulate"), action(_start, rules), icon="play_arrow", type="primary")
    trial: _Trial | None = chosen.get("trial")
    if trial and not trial.stopped:
        _play(trial)
    if trial and trial.parts:
        _offer(trial)
    elif kept := chosen.get("kept"):
        _tell_of(kept)


def _bot_name(team: str) -> str:
    """A bot with its settings, or a playbook that is still saved."""
    name: str = _chosen().get(team, DEFAULT_BOT)
    return name if name.partition(":")[0] in SETTINGS or name in playbooks.playbook_titles() else DEFAULT_BOT


def _bots() -> Lineup:
    """A playbook is looked up each time, since it may have been edited."""
    return Lineup(*(find_bot(session.own_store(), _bot_name(team)) for team in "ab"))


def _deals() -> int:
    return _chosen().get("deals") or (200 if _bots().is_slow else 20_000)


def _choose_bot(title: str, team: str) -> None:
    def change(name: str, value: Value) -> None:
        if _bot_name(team).partition(":")[0] == kind:
            settings = Bot.of(_bot_name(team)).settings | {
                name: options[name].default if value is None else value
            }
            _chosen()[team] = ":".join([kind, *(f"{key}={spell(each)}" for key, each in settings.items())])

    kinds = {kind: kind for kind in SETTINGS if session.limits().slow_bots or not Lineup.of(kind).is_slow}
    kinds |= playbooks.playbook_titles()
    chosen = _bot_name(team)
    kind = chosen if chosen in kinds else chosen.partition(":")[0]
    options = SETTINGS.get(kind, {})
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", width="content"):
        choice(title, f"bot-{team}", kinds, kind, partial(_chosen().__setitem__, team), 150)
        with st.popover(tr("Settings"), icon=":material/tune:", disabled=not options, key=f"settings-{team}"):
            for name, option in options.items():
                value = Bot.of(chosen).settings[name]
                option_box(f"bot-{team}-{kind}-{name}", option, value, partial(change, name), spell)


def _start(rules: Callable[[], Rules]) -> None:
    check_boxes()
    run = Run(rules(), _bots(), choose_seed(_chosen().get("seed")))
    run.bots.check_game(run.rules)
    if run.bots.is_slow and not session.limits().slow_bots:
        raise UsageError(tr("A visitor cannot let {bots} play here.", bots=run.bots.name))
    _chosen().update(trial=_Trial(run, _deals()), kept=None)


def _play(trial: _Trial) -> None:
    """Any click interrupts this, and the page then goes on from where it was."""
    cancel, parts = st.empty(), trial.take_over()
    cancel.button(tr("Cancel"), icon=":material/stop:", on_click=action(trial.stop))
    after = (int(parts[-1][-1].match_no), int(parts[-1][-1].deal_no)) if parts else (1, 0)
    with progress_bar(tr("Simulating")) as progress:
        for part in play_deals(trial.run, trial.wanted - trial.played, ALL_CORES, after):
            parts.append(part)
            progress(trial.played, trial.wanted)
    trial.stop()
    cancel.empty()


def _offer(trial: _Trial) -> None:
    run, result = trial.run, Simulation(trial.run.rules.name, trial.run.bots.name, trial.run.seed)
    for part in trial.parts:
        result.count(part)
    with st.container(border=True, key="card-trial"):
        told = {"rules": session.rules_title(run.rules), "bots": run.bots.name, "seed": run.seed}
        heading(
            trn(
                "Played {count} deal of {rules} with {bots} bots, seed {seed}.",
                "Played {count} deals of {rules} with {bots} bots, seed {seed}.",
                trial.played,
                **told,
            )
        )
        if trial.played < trial.wanted:
            notice(tr("Cancelled. You can still keep the deals that were played."), "warning")
        figures = {
            tr("Contracts made"): percent(result.made / max(1, result.contracts), 1),
            tr("Score per deal, team a"): number(result.score_a / trial.played, 1),
            tr("Score per deal, team b"): number(result.score_b / trial.played, 1),
        }
        with st.container(horizontal=True):
            for name, figure in figures.items():
                st.html(paragraph(figure, "big") + paragraph(name, "small"), width=170)
        with st.container(horizontal=True):
            button(tr("Keep"), action(_keep, trial), icon="save", type="primary")
            button(tr("Discard"), action(_chosen().update, trial=None), icon="delete")


def _keep(trial: _Trial) -> None:
    store, chosen = session.own_store(), _chosen()
    if chosen.get("trial") is not trial:  # an interrupted run of the page has stored it already
        return
    with turn(tr("Keep")):
        earlier = place.played if (place := stored_run(store, trial.run)) else 0
        session.check_room(max(0, trial.played - earlier))
        source_id = keep(store, trial.run, join_deals(trial.parts))
        chosen.update(trial=None, kept=_Kept(source_id, trial.played, earlier))
        session.show_own_data()


def _tell_of(kept: _Kept) -> None:
    now = max(kept.deals, kept.earlier)
    has = trn(
        "Source {id} now has {count} deal.", "Source {id} now has {count} deals.", now, id=kept.source_id
    )
    if kept.earlier >= kept.deals:
        known = tr("Nothing was added, since source {id} has these deals already.", id=kept.source_id)
        longer = tr("It is the same run, played on to {count} deals.", count=number(now))
        notice(f"{known} {longer}" if now > kept.deals else known)
    else:
        notice(has if kept.earlier else tr("Kept as source {id}.", id=kept.source_id), "success")
    link("overview", tr("See it in the charts"), Filters(source=kept.source_id), own=True)
