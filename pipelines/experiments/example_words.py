"""An example deal in a player's words."""

from trickbook.engine.core.calls import PASS, call_label
from trickbook.engine.core.cards import card_label
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, left_to_right, number, tr
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.examples import Example
from trickbook.pipelines.experiments.vocabulary import CHOICES
from trickbook.pipelines.strategy.words import contract_label
from trickbook.pipelines.wording import with_and


def move_label(example: Example, place: int) -> str:
    state, move, trump = example.state, example.moves[place], example.trumps[place]
    if state.is_playing:
        return left_to_right(card_label(move))
    if state.is_naming_trump:
        return contract_label(move, None)
    if move == PASS or trump == UNKNOWN or not game_of(state.rules).bids_then_trump:
        return left_to_right(call_label(move))
    return contract_label(trump, int(call_label(move)))


def example_text(experiment: Experiment, example: Example) -> str:
    scores = []
    for place, name in enumerate(experiment.choices):
        move, choice = move_label(example, place), CHOICES[name].label
        said = choice if name == "pass" or move == left_to_right(tr("play")) else f"{choice} ({move})"
        scores.append(
            tr("{choice} scores {score}", choice=said, score=number(example.scores[place], signed=True))
        )
    start = later("An exception: {scores}.") if example.is_exception else later("On these cards {scores}.")
    if not experiment.for_match:
        return tr(start, scores=with_and(scores))
    totals, us = example.state.table.totals, example.state.turn & 1
    match = tr(
        "You have {ours}, and they have {theirs}.", ours=number(totals[us]), theirs=number(totals[1 - us])
    )
    return f"{match} {tr(start, scores=with_and(scores))}"
