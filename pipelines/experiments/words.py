"""An experiment's verdict in a player's words."""

from collections.abc import Sequence

from trickbook.engine.language import later, listed, number, percent, tr
from trickbook.pipelines.experiments.checks import BEST_TABLE, OPEN_CARDS
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.experiments.findings import Finding
from trickbook.pipelines.experiments.phrases import as_sentence, placed, rule_clause, situation_text, where
from trickbook.pipelines.experiments.runner import ExperimentResult
from trickbook.pipelines.experiments.splits import SplitGroup, either_of
from trickbook.pipelines.experiments.verdict import FAILS, HOLDS, PARTLY, UNCLEAR, Verdict
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.wording import points, rounded, with_and, with_or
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
_WORTH_A_RANGE = 1.3  # how many times the least cost the greatest must be
_PARTS = {
    1: later("It is right {where}."),
    -1: later("It is wrong {where}."),
    0: later("It is unproven {where}."),
}
_BETWEEN = {
    1: later("{choice} pays more {here} than {there}"),
    -1: later("{choice} pays less {here} than {there}"),
    0: later("{choice} does not clearly pay more {here} than {there}"),
}


def title(verdict: Verdict) -> str:
    return tr(verdict.claim.title) if verdict.claim else question(verdict.result.experiment.choices)


def question(choices: Sequence[str]) -> str:
    *first, last = (CHOICES[name].label for name in choices)
    return tr("Which is best: {first} or {last}?", first=listed(first), last=last)


def situation(experiment: Experiment) -> str:
    text = situation_text(experiment.when, experiment.choices) or tr("whenever you have this choice")
    measure = [tr("What counts is your chance of winning the match.")] * experiment.for_match
    return " ".join([as_sentence(text), *_match_scores(experiment), *measure])


def _match_scores(experiment: Experiment) -> list[str]:
    says = later("{ours} against {theirs}")
    if not experiment.rules.options["target"]:
        says = later("{ours} against {theirs} before deal {deal}")
    scores = [
        tr(says, ours=number(each.ours), theirs=number(each.theirs), deal=number(each.deals_before + 1))
        for each in experiment.scores
    ]
    return [tr("In the match you have {score}.", score=with_or(scores))] if scores else []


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
        said.append(" ".join([as_sentence(clause), *_evidence(verdict, finding)]))
    return said


def _evidence(verdict: Verdict, finding: Finding) -> list[str]:
    """What the other choices cost: on fresh situations, if the experiment's own could not tell."""
    retest = next(filter(None, map(verdict.settled.get, finding.groups)), None)
    if retest and finding.sums.direction(finding.best, finding.worse) <= 0:
        return [tr("That took further deals to show."), *_costs(verdict.result, retest, [retest.worse])]
    others = [each for each in finding.sums.ranking if each != finding.best and finding.is_clear]
    return _costs(verdict.result, finding, others)


def exception_text(result: ExperimentResult, finding: Finding) -> str:
    start = tr("Exception ({share} of the cases):", share=percent(finding.share))
    return " ".join(
        [start, instruction(result.experiment, finding), *_costs(result, finding, [finding.worse])]
    )


def exceptions(verdict: Verdict) -> list[str]:
    return [exception_text(verdict.result, each) for each in verdict.exceptions]


def _which_part(verdict: Verdict) -> list[str]:
    experiment = verdict.result.experiment
    if any(point.than for point in verdict.points):
        return _between_groups(verdict)
    if verdict.standing() != PARTLY:
        return []
    if verdict.on_average() != PARTLY:
        usual = {
            HOLDS: later("It is right on average, but there are exceptions."),
            FAILS: later("It is wrong on average, but there are exceptions."),
            UNCLEAR: later("It depends on the case."),
        }
        return [tr(usual[verdict.on_average()])]
    signs: dict[str, int] = {}  # a group is as good as its weakest point
    for point, sign in zip(verdict.points, verdict.signs(), strict=True):
        signs[point.group] = min(sign, signs.get(point.group, 1))
    said, judged = [], sorted(group for finding in verdict.advice for group in finding.groups)
    for sign, says in _PARTS.items():
        if groups := [group for group in judged if signs.get(group.name) == sign]:
            said.append(tr(says, where=_in_groups(experiment, groups)))
    return said


def _between_groups(verdict: Verdict) -> list[str]:
    """For a claim that a choice gains more in one group than in others."""
    experiment, groups = verdict.result.experiment, {group.name: group for group in verdict.result.groups}
    first, said = verdict.points[0], []
    signs = {point.than: sign for point, sign in zip(verdict.points, verdict.signs(), strict=True)}
    for sign, says in _BETWEEN.items():
        if first.group in groups and (others := [groups[name] for name in groups if signs.get(name) == sign]):
            here, there = place(experiment, groups[first.group].when), _in_groups(experiment, others)
            said.append(as_sentence(tr(says, choice=CHOICES[first.better].label, here=here, there=there)))
    return said


def _in_groups(experiment: Experiment, groups: list[SplitGroup]) -> str:
    is_run = groups[-1].position - groups[0].position == len(groups) - 1
    by = experiment.by
    if by and not by.splits_in_two and (is_run or FEATURES[by.feature].values):
        return place(experiment, either_of(groups))
    return with_and([place(experiment, group.when) for group in groups])


def _costs(result: ExperimentResult, finding: Finding, others: list[int]) -> list[str]:
    names, said = result.experiment.choices, []
    for other in {names[each]: each for each in others if names[each] != names[finding.best]}.values():
        choice = CHOICES[names[other]].label
        if finding.sums.direction(finding.best, other) <= 0:
            said.append(tr("{choice} does about as well", choice=choice))
            continue
        said.append(tr("{choice} costs {amount}", choice=choice, amount=_cost(result, finding, other)))
    return [as_sentence(with_and(said))] if said else []


def _cost(result: ExperimentResult, finding: Finding, other: int) -> str:
    """A range, if the cost differs much between the groups of the split."""
    scale = 100 if result.experiment.for_match else 1
    parts = [result.groups[group] for group in finding.groups]
    usual = scale * finding.sums.gain(finding.best, other).value
    clear = [
        scale * each.gain(finding.best, other).value
        for each in parts
        if each.direction(finding.best, other) > 0
    ]
    least = min(clear) if clear and len(clear) == len(parts) else usual
    if max(clear, default=0) < _WORTH_A_RANGE * least:
        return _amount(result.experiment, usual)
    most = _amount(result.experiment, max(clear))
    if len(clear) == len(parts):
        return tr("{low} to {high}", low=rounded(least), high=most)
    return tr("up to {amount}", amount=most)


def _amount(experiment: Experiment, cost: float) -> str:
    return tr("{count} percentage points", count=rounded(cost)) if experiment.for_match else points(cost)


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
