"""What is said after a deal against the bots."""

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.heavy_work import remembered
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.prose import panel, prose
from trickbook.dashboard.widgets.table_frames import Names, contract_of
from trickbook.engine.core.calls import PASS
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import game_of
from trickbook.engine.games.scoring import table_outcome
from trickbook.engine.language import later, number, tr
from trickbook.engine.state import State
from trickbook.pipelines.experiments.phrases import rule_clause
from trickbook.pipelines.play.debrief import BrokenRule, Debrief, Mistake, debrief
from trickbook.pipelines.play.open_deal import OpenDeal
from trickbook.pipelines.playbooks.report import shipped_card
from trickbook.pipelines.playbooks.strategy_card import lesson
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.strategy.words import choice_label, choice_phrase, move_text
from trickbook.pipelines.wording import points

_COSTLIEST_CARD = later(
    "Costliest choice: {made} in trick {trick}. On what you could see, {better} scores {cost} more on average."
)
_COSTLIEST_CALL = later(
    "Costliest choice: your call, {made}. On what you could see, {better} scores {cost} more on average."
)


def outcome(end: State, names: Names) -> str:
    if end.table.maker == UNKNOWN:
        return tr("Everyone passed.")
    game, (ours, theirs) = game_of(end.rules), map(number, end.scores)
    score = tr("We {ours}, they {theirs}.", ours=ours, theirs=theirs)
    if not game.has_calls:
        return score
    made, _, _ = table_outcome(rulebook(end.rules), end.table)
    result = tr("made") if made else tr(game.words.failed) or tr("failed")
    maker = names.seats[end.table.maker]
    said = tr("{name}, {contract}: {result}.", name=maker, contract=contract_of(end), result=result)
    return f"{said} {score}"


def show_debrief(deal: OpenDeal, names: Names) -> None:
    with panel("debrief", tr("With the same cards")):
        with st.spinner(tr("Simulating")):
            found = remembered(tr("With the same cards"), _debrief, session.own_store(), deal)
        of_the_bot = outcome(found.bots, names._replace(seats=(deal.match.bot, *names.seats[1:])))
        prose(tr("With {bot} in your seat: {outcome}", bot=deal.match.bot, outcome=of_the_bot))
        prose(_comparison(found.overall))
        prose(_costliest(found.worst))
        if found.broken_rule is not None:
            prose(rule_of_the_card(found.broken_rule))
        step = str(found.worst.step) if found.worst else ""
        link("review", tr("Full review"), own=True, deal=str(deal.deal_id), step=step)


def _debrief(store: Store, deal: OpenDeal) -> Debrief:
    assert deal.deal_id is not None
    return debrief(store, deal.deal_id, deal.states[0])


def _comparison(gain: int) -> str:
    if gain > 0:
        return tr("You did {points} better than the bot.", points=points(gain))
    return (
        tr("The bot did {points} better.", points=points(-gain))
        if gain
        else tr("You did as well as the bot.")
    )


def rule_of_the_card(broken: BrokenRule) -> str:
    return f"{_rule(broken)} {_move(broken)}".strip()


def _rule(broken: BrokenRule) -> str:
    playbook, place = shipped_card(broken.state.rules).playbook, broken.place
    rule = playbook.rules[place]
    if rule.is_default and rule.decisions != ("trump",):
        says = later("No rule of the strategy card fits there, and then it says: {advice}.")
        return tr(says, advice=rule_clause((), rule.then, rule.when))
    says = later("That goes against rule {number} of the strategy card: {rule}")
    return tr(says, number=number(place + 1), rule=lesson(playbook, place).text)


def _move(broken: BrokenRule) -> str:
    """Unless the rule has named it. It need not be the very best move, which is named before it."""
    _, state, move = broken
    if state.is_calling and (move == PASS or game_of(state.rules).bids_then_trump):
        return ""
    return tr("Here that means {move}.", move=move_text(state, move))


def _costliest(worst: Mistake | None) -> str:
    if worst is None:
        return tr("On what you could see, none of your choices stands out as a mistake.")
    made, better, cost = choice_label(worst.made), choice_phrase(worst.better), points(worst.cost)
    says = _COSTLIEST_CARD if worst.trick else _COSTLIEST_CALL
    return tr(says, made=made, trick=worst.trick, better=better, cost=cost)
