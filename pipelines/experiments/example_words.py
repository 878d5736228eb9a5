"""An example deal, as a player reads it."""

from trickbook.engine.core.calls import PASS, call_label
from trickbook.engine.core.cards import SUIT_SYMBOLS
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, left_to_right, number, tr
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.examples import ChoiceLine, Example
from trickbook.pipelines.experiments.words import instruction, situation
from trickbook.pipelines.review.words import question
from trickbook.pipelines.stats.dimensions import KRAKEN
from trickbook.pipelines.strategy.words import contract_label, move_text

# By whether the contract is the chooser's team's, and whether it is made.
_RESULTS = {
    (True, True): later("your side makes {contract}"),
    (True, False): later("your side fails in {contract}"),
    (False, True): later("they make {contract}"),
    (False, False): later("they fail in {contract}"),
}


def move_label(example: Example, line: ChoiceLine) -> str:
    state = example.state
    if line.doubled:
        return tr(KRAKEN[line.doubled]).lower() if line.doubled in KRAKEN else call_label(PASS)
    is_a_bid = not (state.is_playing or state.is_naming_trump) and line.move != PASS
    if is_a_bid and line.trump != UNKNOWN and game_of(state.rules).bids_then_trump:
        return contract_label(line.trump, int(call_label(line.move)))
    return move_text(state, line.move)


def result_text(example: Example, line: ChoiceLine) -> str:
    """What became of the contract, in a game that has one."""
    deal = line.named.deal
    if deal.passed:
        return tr("everyone passed")
    if not game_of(example.state.rules).has_calls:
        return ""
    contract = left_to_right(f"{deal.bid}" * bool(deal.bid != UNKNOWN) + SUIT_SYMBOLS[deal.trump])
    return tr(_RESULTS[bool(deal.maker_team == example.state.turn % 2), bool(deal.made)], contract=contract)


def score_text(line: ChoiceLine) -> str:
    return tr("{ours} against {theirs}", ours=number(line.ours), theirs=number(line.theirs))


def problem_text(experiment: Experiment, example: Example) -> str:
    asked = tr("Do you double?") if example.lines[0].doubled else question(example.state)
    return " ".join([*_match_score(experiment, example), asked])


def example_text(experiment: Experiment, example: Example) -> str:
    """The rule with its situation, and then what each of the two choices comes to on these cards."""
    lines = [example.lines[place] for place in example.compared]
    results = [result_text(example, line) for line in lines]
    said = [*_match_score(experiment, example), *[tr("On these cards that goes wrong.")] * example.goes_wrong]
    said += [
        _outcome(example, line, result * (len(set(results)) > 1))
        for line, result in zip(lines, results, strict=True)
    ]
    winner, loser = reversed(lines) if example.goes_wrong else lines
    if winner.score <= loser.score:
        said.append(
            tr(
                "It is the match that counts, and {move} leaves the better chance in it.",
                move=_in_a_sentence(example, winner),
            )
        )
    return f"{situation(experiment)} {instruction(experiment, example.finding)}\n{' '.join(said)}"


def _outcome(example: Example, line: ChoiceLine, result: str) -> str:
    move, score = _in_a_sentence(example, line), score_text(line)
    if line.named.deal.passed:
        return tr("After {move}, everyone passes.", move=move)
    if result:
        return tr("After {move}, {result}: {score}.", move=move, result=result, score=score)
    return tr("After {move}, you score {score}.", move=move, score=score)


def _in_a_sentence(example: Example, line: ChoiceLine) -> str:
    label = move_label(example, line)
    return label if example.is_about_a_card else tr("“{call}”", call=label)


def _match_score(experiment: Experiment, example: Example) -> list[str]:
    totals, us = example.state.table.totals, example.state.turn % 2
    said = tr(
        "You have {ours}, and they have {theirs}.", ours=number(totals[us]), theirs=number(totals[1 - us])
    )
    return [said] * experiment.for_match
