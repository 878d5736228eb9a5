"""An experiment's verdict in a player's words."""

from collections.abc import Sequence

from trickbook.engine.language import later, listed, number, percent, tr
from trickbook.pipelines.experiments.checks import BEST_TABLE, OPEN_CARDS
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.findings import Finding
from trickbook.pipelines.experiments.phrases import (
    any_of,
    as_sentence,
    placed,
    rule_clause,
    situation_text,
    where,
)
from trickbook.pipelines.experiments.runner import ExperimentResult
from trickbook.pipelines.experiments.splits import SplitGroup, either_of
from trickbook.pipelines.experiments.verdict import FAILS, HOLDS, PARTLY, UNCLEAR, Verdict
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.wording import points, rounded, with_and
from trickbook.pipelines.words.conditions import Condition, simplified
from trickbook.pipelines.words.vocabulary import CHOICES, FEATURES

STANDINGS = {
    HOLDS: later("The claim holds."),
    PARTLY: later("The claim holds only in part."),
    FAILS: later("The claim does not hold."),
    UNCLEAR: later("The claim is neither borne out nor refuted."),
}
# "So far": a check bears out some points, and is too small to judge the others.
_SAME, _SO_FAR = "same", "so far"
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
    BEST_TABLE: later("at the table that scores best under these rules"),
    OPEN_CARDS: later("with open cards ({count} situations)"),
}
_PARTS = {
    1: later("It is right {where}."),
    -1: later("It is wrong {where}."),
    0: later("It is unproven {where}."),
}


def title(verdict: Verdict) -> str:
    return tr(verdict.claim.title) if verdict.claim else question(verdict.result.experiment.choices)


def question(choices: Sequence[str]) -> str:
    *first, last = (CHOICES[name].label for name in choices)
    return tr("Which is best: {first} or {last}?", first=listed(first), last=last)


def situation(experiment: Experiment) -> str:
    text = situation_text(experiment.when, experiment.choices) or tr("whenever you have this choice")
    if not experiment.scores:
        return as_sentence(text)
    says = later("{ours} against {theirs}")
    if not experiment.rules.options["target"]:
        says = later("{ours} against {theirs} before deal {deal}")
    scores = [
        tr(says, ours=number(each.ours), theirs=number(each.theirs), deal=number(each.deals_before + 1))
        for each in experiment.scores
    ]
    return f"{as_sentence(text)} {tr('In the match you have {score}.', score=any_of(scores))}"


def exact_conditions(experiment: Experiment, further: Sequence[Condition] = ()) -> str:
    """As `--when` takes them."""
    return " ".join(map(str, simplified([*experiment.when, *further])))


def place(experiment: Experiment, when: Sequence[Condition]) -> str:
    """Further conditions, for a reader who knows the experiment's own."""
    return where(when, experiment.when, experiment.choices)


def instruction(experiment: Experiment, finding: Finding) -> str:
    return as_sentence(_instruction(experiment, finding))


def _instruction(experiment: Experiment, finding: Finding) -> str:
    if finding.is_clear:
        return rule_clause(finding.when, experiment.choices[finding.best], experiment.when)
    if finding.sums.situations < ENOUGH:
        return tr("there are too few situations to tell")
    choices = with_and([CHOICES[name].label for name in dict.fromkeys(experiment.choices)])
    return placed(
        place(experiment, finding.when), tr("{choices} are too close to tell apart", choices=choices)
    )


def findings(verdict: Verdict) -> list[str]:
    """The verdict at the experiment's own table, apart from its exceptions. A claim's standing comes first."""
    if verdict.result.whole is None:
        return []
    if not verdict.advice:
        return [tr("The choices were the same move in every situation.")]
    said = [tr(STANDINGS[verdict.standing()]), *_which_part(verdict)] if verdict.claim else []
    for finding in verdict.advice:
        clause = _instruction(verdict.result.experiment, finding)
        if verdict.exceptions and not finding.when:
            clause = placed(tr("as a rule") if finding.is_clear else tr("on average"), clause)
        others = [each for each in finding.sums.ranking if each != finding.best and finding.is_clear]
        said.append(" ".join([as_sentence(clause), *_costs(verdict.result, finding, others)]))
    return said


def exception_text(result: ExperimentResult, finding: Finding) -> str:
    start = tr("Exception ({share} of the cases):", share=percent(finding.share))
    return " ".join(
        [start, instruction(result.experiment, finding), *_costs(result, finding, [finding.worse])]
    )


def exceptions(verdict: Verdict) -> list[str]:
    return [exception_text(verdict.result, each) for each in verdict.exceptions]


def _which_part(verdict: Verdict) -> list[str]:
    if verdict.standing() != PARTLY:
        return []
    experiment = verdict.result.experiment
    if verdict.on_average() != PARTLY:
        usual = {
            HOLDS: later("It is right on average, but not in the cases below."),
            FAILS: later("It is wrong on average, but right in the cases below."),
            UNCLEAR: later("It depends on the case."),
        }
        return [tr(usual[verdict.on_average()])]
    signs: dict[str, int] = {}  # a group is as good as its weakest point
    for point, sign in zip(verdict.points, verdict.signs(), strict=True):
        signs[point.group] = min(sign, signs.get(point.group, 1))
    said = []
    for sign, says in _PARTS.items():
        if groups := [group for group in verdict.result.groups if signs.get(group.name) == sign]:
            said.append(tr(says, where=_in_groups(experiment, groups)))
    return said


def _in_groups(experiment: Experiment, groups: list[SplitGroup]) -> str:
    is_run = groups[-1].position - groups[0].position == len(groups) - 1
    if (
        experiment.by
        and not experiment.by.splits_in_two
        and (is_run or FEATURES[experiment.by.feature].values)
    ):
        return place(experiment, either_of(groups))
    return with_and([place(experiment, group.when) for group in groups])


def _costs(result: ExperimentResult, finding: Finding, others: list[int]) -> list[str]:
    """What each of the other choices costs: from the least to the most, if that differs between the groups."""
    names, said = result.experiment.choices, []
    for other in {names[each]: each for each in others if names[each] != names[finding.best]}.values():
        choice = CHOICES[names[other]].label
        if finding.sums.direction(finding.best, other) <= 0:
            said.append(tr("{choice} does about as well", choice=choice))
            continue
        parts = [result.groups[group] for group in finding.groups]
        is_clear_in_each = parts and all(each.direction(finding.best, other) > 0 for each in parts)
        costs = [
            each.gain(finding.best, other).value for each in (parts if is_clear_in_each else [finding.sums])
        ]
        said.append(tr("{choice} costs {amount}", choice=choice, amount=_amount(result.experiment, costs)))
    return [as_sentence(with_and(said))] if said else []


def _amount(experiment: Experiment, costs: list[float]) -> str:
    low, high = (end(costs) * (100 if experiment.for_match else 1) for end in (min, max))
    text = tr("{count} percentage points of your chance to win the match", count=rounded(high))
    text = text if experiment.for_match else points(high)
    return text if rounded(low) == rounded(high) else tr("{low} to {high}", low=rounded(low), high=text)


def elsewhere(verdict: Verdict) -> list[str]:
    """The sentences about other tables and open cards."""
    places: dict[str, list[str]] = {}
    for name, result in verdict.checks.items():
        standing = verdict.on_average(result)
        if standing == verdict.on_average() != UNCLEAR and verdict.signs(result) == verdict.signs():
            standing = _SAME
        elif standing != UNCLEAR and _never_differs(verdict.signs(result), verdict.signs()):
            standing = _SO_FAR
        places.setdefault(standing, []).append(tr(_CHECKS[name], count=number(result.situations)))
    templates = _ELSEWHERE if verdict.claim else _ELSEWHERE | _WITHOUT_A_CLAIM
    said = [tr(says, where=with_and(places[key])) for key, says in templates.items() if key in places]
    if said and not verdict.claim and verdict.on_average() == UNCLEAR:
        first, second = (CHOICES[name].label for name in (verdict.points[0].better, verdict.points[0].worse))
        said.insert(0, tr("Does {first} beat {second} elsewhere?", first=first, second=second))
    if said and verdict.exceptions:
        said.append(tr("These checks leave the exceptions aside."))
    if verdict.checks and OPEN_CARDS not in verdict.checks and verdict.result.experiment.judge != "solver":
        said.append(tr("These deals cannot be solved with open cards."))
    return said


def _never_differs(signs: list[int], own: list[int]) -> bool:
    return all(sign in (0, usual) for sign, usual in zip(signs, own, strict=True))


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
    return " ".join(
        [*findings(verdict), *exceptions(verdict), *elsewhere(verdict), how_often(verdict.result)]
    )
