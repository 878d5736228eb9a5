"""A position as a chart, so that it exports and goes into a guide like any other."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pandas as pd

from trickbook.dashboard.charts.chart import Answer, Chart, whole_option, yes_or_no
from trickbook.dashboard.charts.diagrams import Diagram
from trickbook.dashboard.charts.figures import Figure
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.panels import panels_figure
from trickbook.dashboard.charts.trick_table import PlayLine, trick_table
from trickbook.engine.bots.settings import DEFAULT_BOTS
from trickbook.engine.core.calls import call_label
from trickbook.engine.core.cards import card_text, cards_in
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.errors import UsageError
from trickbook.engine.language import later, tr
from trickbook.engine.simulation import Run, play_matches
from trickbook.engine.solver import positions
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.review import words
from trickbook.pipelines.review.calls import JudgedCall, judge_calls
from trickbook.pipelines.review.deal_review import JudgedCard, judge_card
from trickbook.pipelines.review.job import obstacle
from trickbook.pipelines.review.positions import NamedDeal, read_one
from trickbook.pipelines.review.scenes import (
    Scene,
    has_cards,
    last_step,
    played_tricks,
    scene_at,
    scene_to_choose_in,
    state_at,
    stored_deal,
)
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Basis, Statistic


class _Shown(NamedTuple):
    named: NamedDeal
    scene: Scene
    card: JudgedCard | None = None
    call: JudgedCall | None = None
    chooser: int | None = None  # of a problem


def _query(group: Group, options: Mapping[str, str]) -> Statistic:
    if options["log"]:
        named = read_one(options["log"], group.rules[0], partial(find_rules, group.store))
        basis = Basis((named.rules,), ())
    elif options["deal"]:
        named = stored_deal(group.store, whole_option(options, "deal", range(1, 2**63 - 1)))
        basis = Basis((named.rules,), ())
        if not has_cards(named):
            cause = later("The log of this deal does not have every card, so it cannot be shown.")
            return Statistic(pd.DataFrame(), basis, 0, cause=cause)
    else:
        run = Run(group.rules[0], DEFAULT_BOTS, 1)
        named, basis = NamedDeal(run.rules, play_matches(run, range(1, 2), 1)[0]), Basis.of_runs(run)
    if not named.deal.hands[0]:
        raise UsageError(tr("the hands are missing. Give them, or give every card that was played."))
    step = (
        whole_option(options, "step", range(last_step(named) + 1)) if options["step"] else _usual_step(named)
    )
    scene = scene_at(named, step)
    if yes_or_no(options, "problem"):
        return _problem(named, step, basis)
    card, call = _judged_card(named, scene), _judged_call(named, scene)
    return Statistic(_table(named, scene, card), basis, 1, details=_Shown(named, scene, card, call))


def _problem(named: NamedDeal, step: int, basis: Basis) -> Statistic:
    state = state_at(named, step)
    if state.is_over:
        return Statistic(pd.DataFrame(), basis, 0, cause=later("The deal is over."))
    scene = scene_to_choose_in(named, step)
    table = _table(named, scene, None)
    seen = table[(table["seat"] == state.turn) | (table["place"] == "trick")]
    return Statistic(seen, basis, 1, details=_Shown(named, scene, chooser=state.turn))


def _usual_step(named: NamedDeal) -> int:
    """Where a log was cut short, and for a whole deal the opening lead's moment."""
    played = int(named.deal.cards_played)
    return last_step(named) - played * (played == 4 * named.rules.tricks)


def _judged_card(named: NamedDeal, scene: Scene) -> JudgedCard | None:
    is_irregular = named.deal.revoke != UNKNOWN or named.deal.doubled != UNKNOWN
    if not scene.trick or is_irregular or obstacle(named.rules):
        return None
    _, card = scene.trick[-1]
    return judge_card(positions(named.rules, named.deal)[scene.cards_played - 1], card)


def _judged_call(named: NamedDeal, scene: Scene) -> JudgedCall | None:
    judged = judge_calls(named.rules, named.deal) if scene.calls and not scene.trick else []
    return judged[len(scene.calls) - 1] if judged else None


def _table(named: NamedDeal, scene: Scene, judged: JudgedCard | None) -> pd.DataFrame:
    held = [(seat, card, "hand") for seat, hand in enumerate(scene.hands) for card in cards_in(hand)]
    return pd.DataFrame(
        {"seat": seat, "player": named.players[seat], "card": card_text(card), "place": place}
        | {"best": judged is not None and card in judged.best}
        for seat, card, place in [*held, *((seat, card, "trick") for seat, card in scene.trick)]
    )


def _figure(answer: Answer, look: Look) -> Figure:
    shown = answer.details(_Shown)
    if shown.chooser is not None:
        return problem_figure(Diagram(shown.named, shown.scene, (), shown.chooser, True), look)
    best = shown.card.best if shown.card and shown.card.cost else ()
    return panels_figure([Diagram(shown.named, shown.scene, best).panel(look)], look)


def problem_figure(diagram: Diagram, look: Look) -> Figure:
    """With the tricks that the player has seen."""
    panels = [diagram.panel(look)]
    if tricks := played_tricks(diagram.named, diagram.bottom, diagram.scene.cards_played // 4 * 4):
        panels.append(trick_table([PlayLine(tr("The tricks so far"), tricks)], look))
    return panels_figure(panels, look)


def _finding(answer: Answer) -> str:
    shown = answer.details(_Shown)
    named, scene = shown.named, shown.scene
    if shown.chooser is not None:
        question = words.question(state_at(named, len(scene.calls) + scene.cards_played))
        return f"{tr('You are {name}.', name=words.player_name(named, shown.chooser))} {question}"
    if scene.trick:
        return " ".join(_about_the_card(shown))
    parts = []
    if scene.calls:
        seat, call = scene.calls[-1]
        parts.append(tr("{name} calls: {call}.", name=words.player_name(named, seat), call=call_label(call)))
        parts += [words.call_verdict(named, shown.call)] if shown.call else []
    if scene.table is not None:
        parts.append(words.contract_text(named))
        parts.append(tr("{name} leads.", name=words.player_name(named, scene.table.turn)))
    return " ".join(parts) or tr("The cards as they were dealt.")


def _about_the_card(shown: _Shown) -> list[str]:
    named, scene = shown.named, shown.scene
    parts = [words.played_text(named, scene.cards_played - 1, *scene.trick[-1])]
    parts += [words.card_verdict(shown.card)] if shown.card else []
    if scene.roem and scene.table is not None:
        parts.append(words.trick_text(words.player_name(named, scene.table.winner), scene.roem))
    return parts


def as_a_problem(chart: Chart, options: Mapping[str, str]) -> Chart:
    if not yes_or_no(options, "problem"):
        return chart
    return replace(
        chart, title=later("A problem"), reading=later("You are at the bottom, and see only your own hand.")
    )


_DIAGRAM: Chart = Chart(
    "deal-diagram",
    "deal",
    later("How did the cards lie?"),
    later(
        "The arrow points at the lead, and a thick edge takes the trick. A card that was better in hindsight is underlined."
    ),
    _query,
    _figure,
    _finding,
    scope="rules",
    options={"deal": "", "log": "", "step": "", "problem": "no"},
    specialise=lambda options: as_a_problem(_DIAGRAM, options),
)
CHARTS = (_DIAGRAM,)
