"""A playbook as a player learns it: its rules by the moment of the deal, each with what to do first."""

from typing import NamedTuple

from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, number, percent, tr
from trickbook.engine.state import offers_a_suit
from trickbook.pipelines.experiments.phrases import as_sentence, rule_clause
from trickbook.pipelines.playbooks.testing import PlaybookResult
from trickbook.pipelines.playbooks.wording import rule_text
from trickbook.pipelines.stats.paired import Estimate
from trickbook.pipelines.wording import digits_apart, digits_for, points, rounded
from trickbook.pipelines.words.conditions import Condition
from trickbook.pipelines.words.playbook import CALL_DECISIONS, Playbook
from trickbook.pipelines.words.vocabulary import CHOICES

_MAY_BE_LACKING = ("side-ace", "side-master", "side-ten", "singleton", "sure-winner", "top-of-sequence")


class Lesson(NamedTuple):
    """A rule as one sentence."""

    text: str
    order: str = ""  # the part of it that says what to do, such as "lead your highest trump"


def lesson(playbook: Playbook, place: int, part: tuple[str, ...] = ()) -> Lesson:
    """`part` has the decisions that a heading has named already."""
    rule = playbook.rules[place]
    if rule.is_default or not rule.decisions or (rule.decisions == ("trump",) and rule.then == "play"):
        return Lesson(rule_text(playbook, rule))
    is_named = bool(part) and set(part) <= set(rule.decisions)
    moment = [Condition("decision", "=", ",".join(part if is_named else rule.decisions))]
    when = [each for each in rule.when if each.feature != "decision" or not is_named]
    clause, order = rule_clause(when, rule.then, moment * is_named), rule_clause((), rule.then, moment)
    if clause == order and rule.then in _MAY_BE_LACKING:
        clause = tr("{order} if you have one").format(order=order)
    if Condition("bid", "=", str(CHOICES[rule.then].tricks or "")) in rule.when:
        clause = tr("{order} if your suit ranks higher").format(order=clause)
    text = as_sentence(clause)
    return Lesson(text, text[: len(order)] if clause.startswith(order) else order)


def parts_of(playbook: Playbook) -> dict[tuple[str, ...], str]:
    """The card's headings, by their decisions. Following and discarding are one part if they share a rule."""
    parts: dict[tuple[str, ...], str] = {CALL_DECISIONS: tr("Your call"), ("lead",): tr("When you lead")}
    if any(rule.decisions == ("follow", "discard") and not rule.is_default for rule in playbook.rules):
        return parts | {("follow", "discard"): tr("When another player has led")}
    return parts | {("follow",): tr("When you follow suit"), ("discard",): tr("When you cannot follow suit")}


def places_in(playbook: Playbook, part: tuple[str, ...]) -> list[int]:
    return [place for place, rule in enumerate(playbook.rules) if set(rule.decisions) & set(part)]


def how_to_count(rules: Rules) -> str:
    if not game_of(rules).has_calls:
        return tr("Add up your hand.")
    if offers_a_suit(rules):
        return tr("Add up your hand with the offered suit as trump.")
    return tr("Add up your hand with each suit as trump, and take the highest.")


def how_to_use(playbook: Playbook, rules: Rules) -> str:
    may_call = game_of(rules).has_calls and bool(rules.options.get("may_pass", True))
    decisions = ["lead", "follow", "discard", *["call"] * may_call]
    closed = {each for rule in playbook.rules if rule.is_default for each in rule.decisions}
    said = tr("In each part, follow the first rule that fits and that you may play.")
    if closed.issuperset(decisions):
        return said
    return f"{said} {tr('Where none fits, {bot} decides.', bot=playbook.base)}"


def is_clear(estimate: Estimate) -> bool:
    return estimate.low > 0 or estimate.high < 0


def worth_text(result: PlaybookResult, place: int) -> str:
    """In brackets if it could be chance. A default has none, since without it the base would decide."""
    each = result.worths[place]
    if not each.decisions:
        return tr("never")
    if result.playbook.rules[place].is_default:
        return ""
    text = number(each.worth.value, game_of(result.rules).scale.decimals + 1)
    return text if is_clear(each.worth) else f"({text})"


def price(result: PlaybookResult) -> str:
    """Of the whole playbook, against its rival."""
    gain, says = result.points.value, later("It is level with {bot}: the difference could be chance.")
    if is_clear(result.points):
        says = (
            later("It beats {bot} by {points} a deal.")
            if gain > 0
            else later("It loses {points} a deal to {bot}.")
        )
    reach = result.points.high - gain
    rival = tr("the strong bot veteran") if result.against == "veteran" else result.against.partition("@")[0]
    size = tr(
        "{points} (± {reach})",
        points=points(abs(gain)),
        reach=rounded(reach, digits_apart(reach, 0, digits_for(gain))),
    )
    said = tr(says, bot=rival, points=size)
    if result.match_wins is None:
        return said
    return f"{said} {tr('It wins {share} of their matches.', share=percent(result.match_wins.value))}"
