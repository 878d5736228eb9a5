"""A playbook's strategy card, its costliest mistakes, and what its first rules are worth."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import pandas as pd

from trickbook.dashboard.charts.breakdowns import named
from trickbook.dashboard.charts.chart import Answer, Chart, Method, Request, whole_option
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.listing import Entry, Listing, ListPart
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, lines
from trickbook.engine.bots.settings import DEFAULT_BOT, Bot
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, number, percent, tr
from trickbook.pipelines.documents import InLanguages
from trickbook.pipelines.playbooks import strategy_card as words
from trickbook.pipelines.playbooks.fitting import LearningStep, learning_steps
from trickbook.pipelines.playbooks.naming import find_bot, find_playbook
from trickbook.pipelines.playbooks.report import shipped_card
from trickbook.pipelines.playbooks.testing import (
    MOST_DEALS,
    USUAL_DEALS,
    PlaybookResult,
    try_playbook,
    usual_matches,
)
from trickbook.pipelines.playbooks.wording import glossary, minuses, term_text
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.wording import lead_in_words, points, with_and
from trickbook.pipelines.words.playbook import Playbook

# Without a playbook, the card of the nearest preset.
OPTIONS = {"playbook": "", "against": DEFAULT_BOT, "deals": str(USUAL_DEALS), "seed": "1"}
_WORTH = later("points a deal")
_FIRST_RULES = 3


@dataclass(frozen=True, kw_only=True)
class _TestedPlaybook(Statistic):
    result: PlaybookResult


def _result(answer: Answer) -> PlaybookResult:
    assert isinstance(answer.statistic, _TestedPlaybook)
    return answer.statistic.result


def shipped_result(
    playbook: Playbook, rules: Rules, against: Bot, deals: int, seed: int
) -> PlaybookResult | None:
    """The figures that came with a preset's card, if this is that test."""
    found = shipped_card(rules).result
    own = found.playbook, found.rules, found.against, USUAL_DEALS, found.seed
    asked = replace(playbook, title=found.playbook.title), rules, against.name, deals, seed
    return replace(found, playbook=playbook) if asked == own else None


def untitled(result: PlaybookResult) -> PlaybookResult:
    """As it is cached, so that a playbook with a new title is not played again."""
    return replace(result, playbook=replace(result.playbook, title=""))


def steps_at_hand(result: PlaybookResult) -> tuple[LearningStep, ...] | None:
    shipped = shipped_card(result.rules)
    if replace(shipped.result, playbook=result.playbook) == result:
        return shipped.steps
    return learning_steps.kept(untitled(result))


def _query(
    table: Callable[[PlaybookResult], pd.DataFrame], group: Group, options: Mapping[str, str]
) -> Statistic:
    rules = group.rules[0]
    # Saved playbooks arrive written out. A look-up here would show a visitor those of the site's owner.
    playbook = find_playbook(None, options["playbook"] or rules.preset)
    deals = whole_option(options, "deals", range(1, MOST_DEALS + 1))
    seed = whole_option(options, "seed", range(2**63 - 1))
    if deals < ENOUGH:
        cause = later("There are too few deals to test a playbook.")
        return Statistic(pd.DataFrame(), Basis((rules,), ()), deals, cause=cause)
    test = replace(playbook, title=""), rules, find_bot(None, options["against"]), deals
    result = shipped_result(*test, seed) or try_playbook(*test, usual_matches(rules, deals), seed)
    return _statistic(table, replace(result, playbook=playbook))


def _statistic(table: Callable[[PlaybookResult], pd.DataFrame], result: PlaybookResult) -> Statistic:
    # Rounded as the shipped figures are, so that a guide finds the same ones when it has to play the test itself.
    basis = Basis((result.rules,), (result.playbook.base,), seeds=(result.seed,))
    cause = later("This playbook has no rules for that yet.")
    return _TestedPlaybook(table(result).round(4), basis, result.deals, cause=cause, result=result)


def playbook_answer(
    chart: Chart, result: PlaybookResult, options: Mapping[str, str], house_rules: Mapping[str, Rules]
) -> Answer:
    """The chart of a test that is at hand. `options` are those that would give it again."""
    request = Request(chart.name, Filters(result.rules.game, result.rules.name), {**OPTIONS, **options})
    return Answer(chart, request, _statistic(_TABLES[chart.name], result), house_rules)


def _rule_rows(result: PlaybookResult, places: list[int]) -> pd.DataFrame:
    rules, worths = result.playbook.rules, result.worths
    return pd.DataFrame(
        {"rule": place + 1, "when": rules[place].conditions, "then": rules[place].then}
        | {"share": worths[place].share}
        | ({} if rules[place].is_default else worths[place].worth._asdict())
        for place in places
    )


def _card_table(result: PlaybookResult) -> pd.DataFrame:
    """The rules, then the terms of the count, and then the whole against its rival."""
    if not result.playbook.rules:
        return pd.DataFrame()
    terms = pd.DataFrame({"when": str(term.what), "count": term.points} for term in result.playbook.count)
    whole = pd.DataFrame([{"then": "all", **result.points._asdict()}])
    table = pd.concat([_rule_rows(result, list(range(len(result.worths)))), terms, whole], ignore_index=True)
    return table.astype({name: "Int64" for name in ("rule", "count") if name in table})


def _how_worth(result: PlaybookResult) -> str:
    said = tr("A rule's figure is what ignoring it costs you a deal.")
    is_clear = all(words.is_clear(result.worths[place].worth) for place in result.ranking)
    return said if is_clear else f"{said} {tr('One in brackets could be chance.')}"


def _entry(result: PlaybookResult, place: int, part: tuple[str, ...] = ()) -> Entry:
    worths = {each: result.worths[each].worth.value for each in result.ranking}
    share = worths.get(place, 0) / max([1e-9, *worths.values()])
    text, order = words.lesson(result.playbook, place, part)
    return Entry(number(place + 1), text, order, words.worth_text(result, place), share)


def _count(result: PlaybookResult) -> list[ListPart]:
    terms = sorted(result.playbook.count, key=lambda term: -term.points)
    entries = [Entry(number(term.points, signed=True), term_text(term)) for term in terms]
    note = " ".join([words.how_to_count(result.rules), *minuses(result.playbook)])
    return [ListPart(tr("Your count"), "", entries, note, is_boxed=True)] * bool(terms)


def first_lessons(result: PlaybookResult, *, with_calls: bool) -> Listing:
    """The count, the first calls, and the few card rules that are worth most, in the card's order."""
    rules, parts = result.playbook.rules, _count(result) * with_calls
    for title, for_cards, most in (
        (later("Your call"), False, 3 * with_calls),
        (later("Your cards"), True, 4),
    ):
        places = [place for place in result.ranking if rules[place].is_for_cards == for_cards]
        if places := (places if for_cards else sorted(places))[:most]:
            entries = [_entry(result, place)._replace(mark="•") for place in sorted(places)]
            parts.append(ListPart(tr(title), tr(_WORTH), entries))
    return Listing(parts, "")


def _card(answer: Answer) -> Listing:
    result = _result(answer)
    playbook, parts, seen = result.playbook, _count(result), set[int]()
    for part, title in words.parts_of(playbook).items():
        entries = []
        for place in words.places_in(playbook, part):
            entry, rule = _entry(result, place, part), playbook.rules[place]
            if rule.is_default and len(rule.decisions) > len(part):
                entry = entry._replace(mark="")  # it closes several parts
            # A rule for several parts has one worth.
            entries.append(entry._replace(figure="", bar=0) if place in seen else entry)
            seen.add(place)
        if entries:
            parts.append(ListPart(title, tr(_WORTH) * any(each.figure for each in entries), entries))
    return Listing(
        parts, "\n".join([words.how_to_use(playbook, result.rules), *glossary(playbook), _how_worth(result)])
    )


def _card_title(answer: Answer) -> str:
    title = _result(answer).playbook.title
    return InLanguages.of(title.by_language) if isinstance(title, InLanguages) else title


def _mistakes(answer: Answer) -> Listing:
    result = _result(answer)
    entries = []
    for place in result.ranking:
        entry, share = _entry(result, place), result.worths[place].share
        often = tr("(in {share} of the deals)", share=percent(share, int(0 < share < 0.01)))
        entries.append(entry._replace(text=f"{entry.text} {often}"))
    return Listing([ListPart(tr("The rule that is ignored"), tr(_WORTH), entries)], _how_worth(result))


def _mistakes_finding(answer: Answer) -> str:
    result = _result(answer)
    worst = result.worths[place := result.ranking[0]]
    if worst.worth.low <= 0:
        return tr("No rule is shown to be worth anything.")
    says = later("Ignoring rule {number} costs most: {points} a deal. It decides in {share} of the deals.")
    return tr(says, number=number(place + 1), points=points(worst.worth.value), share=percent(worst.share))


def _steps_table(result: PlaybookResult) -> pd.DataFrame:
    steps = steps_at_hand(result) or learning_steps(untitled(result))
    rows = (
        {"card_rules": known, "rule": None if step.rule is None else step.rule + 1, **step.points._asdict()}
        for known, step in enumerate(steps)
    )
    return pd.DataFrame(rows).astype({"rule": "Int64"}) if steps[1:] else pd.DataFrame()


def _steps_figure(answer: Answer, look: Look) -> Figure:
    table = answer.table
    marks = table.assign(
        label=named(table["card_rules"], number), series=pd.Categorical([""] * len(table)), count=ENOUGH
    )
    scale = AxisScale(tr("Points a deal against {bot}", bot=_result(answer).playbook.base))
    return lines(marks, Axes(scale, tr("Card rules learnt"), reference=0, counted=""), look)


def _steps_finding(answer: Answer) -> str:
    values, first = answer.table["value"].tolist(), answer.table["rule"].tolist()[1 : _FIRST_RULES + 1]
    said = tr("Without a card rule you end a deal {result}.", result=lead_in_words(values[0]))
    if len(values) > _FIRST_RULES + 1:
        says = later("With only rules {numbers} it is {result}.")
        said += " " + tr(
            says, numbers=with_and(map(number, sorted(first))), result=lead_in_words(values[_FIRST_RULES])
        )
    return f"{said} {tr('With them all it is {result}.', result=lead_in_words(values[-1]))}"


def _for_its_game(chart: Chart, options: Mapping[str, str]) -> Chart:
    """Where no rules are asked for, a card is tested under its preset, and any other playbook under its game's usual one."""
    if not options["playbook"]:
        return chart
    playbook = find_playbook(None, options["playbook"])
    presets = GAMES[playbook.game].presets
    own = next((name for name in presets if shipped_card(Rules.of(name)).playbook == playbook), "")
    return replace(chart, applies=lambda rules: rules.game == playbook.game, usual_rules=own)


def _chart(
    name: str,
    title: str,
    reading: str,
    figure: Callable[[Answer, Look], Figure],
    finding: Callable[[Answer], str],
) -> Chart:
    query = partial(_query, _TABLES[name])
    chart = Chart(
        name, "playbook", title, reading, query, figure, finding, method=Method.TRIES, scope="rules"
    )
    return replace(chart, options=OPTIONS, specialise=lambda options: _for_its_game(_BY_NAME[name], options))


_TABLES: dict[str, Callable[[PlaybookResult], pd.DataFrame]] = {
    "strategy-card": _card_table,
    "playbook-mistakes": lambda result: _rule_rows(result, result.ranking),
    "playbook-steps": _steps_table,
}
CARD = replace(
    _chart(
        "strategy-card",
        later("Strategy card"),
        later("Every deal and match was played twice, with the seats swapped."),
        lambda answer, look: _card(answer).as_figure(look),
        lambda answer: words.price(_result(answer)),
    ),
    as_html=lambda answer: _card(answer).as_html(),
    own_title=_card_title,
    wide=True,
)
MISTAKES = replace(
    _chart(
        "playbook-mistakes",
        later("Which mistakes cost most?"),
        later(
            "Each rule is left out in turn, so that the rules after it decide, and the same cards are played again."
        ),
        lambda answer, look: _mistakes(answer).as_figure(look),
        _mistakes_finding,
    ),
    as_html=lambda answer: _mistakes(answer).as_html(),
)
STEPS = _chart(
    "playbook-steps",
    later("What are the first rules worth?"),
    later("The card rules are added one by one, the most useful first. Both teams call alike."),
    _steps_figure,
    _steps_finding,
)
CHARTS = (CARD, MISTAKES, STEPS)
_BY_NAME = {chart.name: chart for chart in CHARTS}
