"""An experiment and its verdict as a player reads them."""

from collections.abc import Callable, Sequence
from functools import partial
from math import isfinite

from trickbook.engine.core.calls import PASS, call_label
from trickbook.engine.core.cards import card_label
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, left_to_right, listed, number, percent, tr
from trickbook.pipelines.experiments.design import Condition, Experiment
from trickbook.pipelines.experiments.examples import Example
from trickbook.pipelines.experiments.runner import ExperimentResult
from trickbook.pipelines.experiments.sums import ChoiceSums, Estimate
from trickbook.pipelines.experiments.verdict import (
    FAILS,
    HOLDS,
    MOST_GROUPS,
    OPEN_CARDS,
    PARTLY,
    UNCLEAR,
    Verdict,
    direction,
    exceptions_in,
    sums_of,
)
from trickbook.pipelines.experiments.vocabulary import CHOICES, FEATURES
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.strategy.words import chance_text, contract_label

SIGNS = {
    "=": later("is"),
    "!=": later("is not"),
    ">=": later("at least"),
    "<=": later("at most"),
    ">": later("more than"),
    "<": later("less than"),
}
STANDINGS = {
    HOLDS: later("The claim holds."),
    PARTLY: later("The claim holds only in part."),
    FAILS: later("The claim does not hold."),
    UNCLEAR: later("The claim is neither borne out nor refuted."),
}
_SAME, _SO_FAR = (
    "same",
    "so far",
)  # the second: a check bears out some points, and is too small for the others
_ELSEWHERE = {
    _SAME: later("The verdict is the same {where}."),
    _SO_FAR: later("As far as can be told, it is the same {where}."),
    HOLDS: later("The claim holds {where}."),
    PARTLY: later("The claim holds in part {where}."),
    FAILS: later("The claim does not hold {where}."),
    UNCLEAR: later("It is too close to tell {where}."),
}
_WITHOUT_A_CLAIM = {
    HOLDS: later("It does {where}."),
    PARTLY: later("It holds in part {where}."),
    FAILS: later("It is the other way round {where}."),
}
_CHECKS = {
    "careful": later("at a careful table"),
    "usual": later("at a usual table"),
    "bold": later("at a bold table"),
    "basic": later("among basic bots"),
    OPEN_CARDS: later("with open cards ({count} situations)"),
}
_OPPOSITE = {"=": "!=", "!=": "=", ">=": "<", "<=": ">", ">": "<=", "<": ">="}
_SPEAK_FOR_THEMSELVES = ("decision", "role", "holds")


def title(verdict: Verdict) -> str:
    return tr(verdict.claim.title) if verdict.claim else question(verdict.result.experiment.choices)


def question(choices: Sequence[str]) -> str:
    *first, last = (CHOICES[name].label for name in choices)
    return tr("Which is best: {first} or {last}?", first=listed(first), last=last)


def _value_text(condition: Condition) -> str:
    values = FEATURES[condition.feature].values
    if not values:
        text = number(int(condition.value))
    else:
        text, *others = (tr(values[word]) for word in condition.value.split(","))
        for other in others:
            text = tr("{one} or {other}", one=text, other=other)
    if condition.feature == "holds":
        return tr("with {cards}", cards=text) if condition.sign == "=" else tr("without {cards}", cards=text)
    if condition.sign in ("=", "!="):
        return text if condition.sign == "=" else tr("not {value}", value=text)
    return f"{tr(SIGNS[condition.sign])} {text}"


def situation(experiment: Experiment) -> str:
    """Conditions on one feature are said together."""
    parts = [
        _about(name, listed(_value_text(each) for each in experiment.when if each.feature == name))
        for name in dict.fromkeys(each.feature for each in experiment.when)
    ]
    if experiment.score:
        ours, theirs, before = experiment.score
        parts += [_about("our_score", number(ours)), _about("their_score", number(theirs))]
        if not experiment.rules.options["target"]:
            parts.append(_about("deals_left", number(int(experiment.rules.options["deals"] or 0) - before)))
    return " · ".join(parts) or tr("Any moment at which the choices are legal")


def condition_text(condition: Condition) -> str:
    return _about(condition.feature, _value_text(condition))


def _about(feature: str, value: str) -> str:
    return tr("{feature}: {value}", feature=tr(FEATURES[feature].title), value=value)


def group_label(experiment: Experiment, group: str) -> str:
    """Without the feature's title."""
    by = experiment.by
    assert by is not None
    if by.splits_in_two:
        return _value_text(by if group == "yes" else by._replace(sign=_OPPOSITE[by.sign]))
    if FEATURES[by.feature].values:
        return _value_text(Condition(by.feature, "=", group))
    low, _, high = group.partition("..")
    return tr("{low} to {high}", low=number(int(low)), high=number(int(high))) if high else number(int(low))


def _in_group(experiment: Experiment, group: str, finding: str) -> str:
    """As a sentence. A word such as "defender" says what it is about, and a number does not."""
    if group and experiment.by:
        feature, label = FEATURES[experiment.by.feature], group_label(experiment, group)
        where = label if feature.name in _SPEAK_FOR_THEMSELVES else f"{tr(feature.title)} ({label})"
        finding = tr("{feature}: {value}", feature=where, value=finding)
    return f"{finding[0].upper()}{finding[1:]}."


def figure(experiment: Experiment, value: float, *, signed: bool = False) -> str:
    """A difference, with a decimal more if it is small."""
    digits, size = (
        (1, 100 * value) if experiment.for_match else (game_of(experiment.rules).scale.decimals, value)
    )
    return number(size, digits + (0 < abs(size) * 10**digits < 9.5), signed=signed)


def _comparison(experiment: Experiment, sums: ChoiceSums, first: int, second: int) -> str:
    if sums.gain(first, second).value < 0:
        first, second = second, first
    gain = sums.gain(first, second)
    names = {
        "first": CHOICES[experiment.choices[first]].label,
        "second": CHOICES[experiment.choices[second]].label,
    }
    if sums.situations < ENOUGH:
        return tr("there are too few situations to tell")
    if not direction(sums, gain):
        return tr("{first} and {second} are too close to tell apart", **names)
    says = (
        later("{first} beats {second} by {gain} percentage points")
        if experiment.for_match
        else later("{first} beats {second} by {gain} points")
    )
    return tr(says, gain=figure(experiment, gain.value), **names)


def findings(verdict: Verdict) -> list[str]:
    """The sentences of the verdict at the experiment's own table."""
    result, experiment = verdict.result, verdict.result.experiment
    if result.whole is None:
        return []
    if not result.whole.differ:
        return [tr("The choices were the same move in every situation.")]
    parts = [tr(STANDINGS[verdict.standing()])] if verdict.claim else []
    said: dict[tuple[str, int, int], None] = {}
    for point in verdict.points:
        pair = experiment.choices.index(point.better), experiment.choices.index(point.worse)
        said |= dict.fromkeys((group, *pair) for group in (point.group, point.than or point.group))
    for group, *places in said:
        if sums := sums_of(result, group):
            parts.append(_in_group(experiment, group, _comparison(experiment, sums, *places)))
    return parts + ([] if any(point.group for point in verdict.points) else _exceptions(result))


def _exceptions(result: ExperimentResult) -> list[str]:
    assert result.whole is not None
    experiment, best, groups = result.experiment, result.whole.ranking[0], result.named_groups
    found = [
        _in_group(experiment, name, _comparison(experiment, groups[name], groups[name].ranking[0], best))
        for name in exceptions_in(result)[:MOST_GROUPS]
    ]
    return [tr("There are exceptions."), *found] if found else []


def elsewhere(verdict: Verdict) -> list[str]:
    """The sentences about other tables and open cards."""
    places: dict[str, list[str]] = {}
    for name, result in verdict.checks.items():
        standing = verdict.standing(result)
        if standing == verdict.standing() != UNCLEAR:
            standing = _SAME
        elif verdict.standing() == HOLDS and verdict.signs(result) == {0, 1}:
            standing = _SO_FAR
        places.setdefault(standing, []).append(tr(_CHECKS[name], count=number(result.situations)))
    templates = _ELSEWHERE if verdict.claim else _ELSEWHERE | _WITHOUT_A_CLAIM
    parts = [tr(says, where=_with_and(places[key])) for key, says in templates.items() if key in places]
    if parts and not verdict.claim and verdict.standing() == UNCLEAR:
        better, worse = (CHOICES[name].label for name in verdict.points[0][:2])
        parts.insert(0, tr("Does {first} beat {second} elsewhere?", first=better, second=worse))
    if verdict.checks and OPEN_CARDS not in verdict.checks and verdict.result.experiment.judge != "solver":
        parts.append(tr("These deals cannot be solved with open cards."))
    return parts


def _with_and(items: list[str]) -> str:
    return tr("{first} and {last}", first=listed(items[:-1]), last=items[-1]) if items[1:] else items[0]


def how_often(result: ExperimentResult) -> str:
    if result.whole is None:
        never = tr("This situation did not arise once in {count} deals.", count=number(result.deals))
        hint = (
            tr("The conditions did hold, but never with all the choices legal.")
            if result.near_misses
            else tr("Leave out a condition, or loosen one.")
        )
        return f"{never} {hint}"
    if result.is_short:
        return tr(
            "This situation is rare: it arose in {found} of {count} deals, and the search stopped there.",
            found=number(result.whole.deals),
            count=number(result.deals),
        )
    if result.share > 0.15:
        return tr("It arises in {share} of the deals.", share=percent(result.share))
    return tr("It arises in one deal in {count}.", count=number(1 / result.share))


def sentence(verdict: Verdict) -> str:
    return " ".join([*findings(verdict), *elsewhere(verdict), how_often(verdict.result)])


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
        return tr(start, scores=_with_and(scores))
    totals, us = example.state.table.totals, example.state.turn & 1
    match = tr(
        "You have {ours}, and they have {theirs}.", ours=number(totals[us]), theirs=number(totals[1 - us])
    )
    return f"{match} {tr(start, scores=_with_and(scores))}"


def result_rows(result: ExperimentResult) -> list[dict[str, str]]:
    """A table of text, under headings: all the situations, and then each group."""
    experiment, rows = result.experiment, []
    measure = tr("Chance of winning the match") if experiment.for_match else tr("Expected score")
    for group, sums in ({"": result.whole} | result.named_groups if result.whole else {}).items():
        for place in sums.ranking:
            score, behind, made = sums.score(place), sums.gain(sums.ranking[0], place), sums.chance(place)
            row = {
                tr("Situations"): number(sums.situations),
                tr("Choice"): CHOICES[experiment.choices[place]].label,
                measure: _estimate(
                    score, partial(percent, digits=1) if experiment.for_match else partial(figure, experiment)
                ),
                tr("Behind the best"): "–"
                if place == sums.ranking[0]
                else _estimate(behind, partial(figure, experiment)),
                tr("Contract made"): _estimate(made, chance_text) if made else "–",
            }
            if experiment.by:
                row = {
                    tr(FEATURES[experiment.by.feature].title): group_label(experiment, group)
                    if group
                    else tr("all")
                } | row
            rows.append(row)
    return rows


def _estimate(estimate: Estimate, show: Callable[[float], str]) -> str:
    if not isfinite(estimate.low):
        return show(estimate.value)
    return (
        f"{show(estimate.value)} ({tr('{low} to {high}', low=show(estimate.low), high=show(estimate.high))})"
    )
