"""Writes the example guides to data/guides/, each around the strategy card of a preset.

Run it as `python tools/make_guides.py [GAME ...]` after `make_playbooks.py`. The prose is in tools/guides/. A game's file has the
item "RULES" where the card's rules go, and names in capitals the other texts that it takes from words.toml.
"""

import argparse
import tomllib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from trickbook.dashboard.guide.spec import EXAMPLES, GUIDE, ChartSource, Guide, GuideChart
from trickbook.engine.bots.settings import DEFAULT_BOTS, Lineup
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import number, percent, speaking, spoken
from trickbook.pipelines.documents import Document, InLanguages
from trickbook.pipelines.experiments import words
from trickbook.pipelines.experiments.design import read_experiment
from trickbook.pipelines.experiments.example_words import move_label, score_text
from trickbook.pipelines.experiments.examples import Example, examples_of
from trickbook.pipelines.experiments.phrases import rule_clause
from trickbook.pipelines.experiments.sums import ChoiceSums
from trickbook.pipelines.experiments.verdict import Verdict, plain_verdict
from trickbook.pipelines.languages import LANGUAGES, language
from trickbook.pipelines.playbooks.report import shipped_card
from trickbook.pipelines.playbooks.strategy_card import is_clear, lesson, parts_of, places_in
from trickbook.pipelines.playbooks.testing import PlaybookResult
from trickbook.pipelines.playbooks.watching import Side
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.wording import points
from trickbook.pipelines.words.conditions import column
from trickbook.pipelines.words.playbook import PlaybookRule
from trickbook.pipelines.words.vocabulary import SUIT_AT_HAND
from trickbook.pipelines.words.written_bots import write_bots

SOURCES = Path(__file__).with_name("guides")
WORDS = tomllib.loads((SOURCES / "words.toml").read_text("utf-8"))
# A trial grows until its interval is less than half its cost, but no larger than a public site allows.
_SITUATIONS = 1000, 4000, 10_000
_RARE = 0.05  # of the deals: only such a rule starts with the fewest situations
_JUST_SHORT = 3  # a call is also tried with counts up to so far under its line


class _Skipped(NamedTuple):
    fallback: int  # the place of the rule that mostly decides without this one
    halfway: int  # the trick by which about half of those turns have come


def guide_for(game: str) -> Guide:
    source = GUIDE.read((SOURCES / f"{game}.toml").read_bytes(), game)
    first = next(item for item in source.items if isinstance(item, GuideChart))
    card = shipped_card(Rules.of(first.source.filters.rules or "")).result
    items: list[GuideChart | str] = []
    for item in source.items:
        if item == "RULES":
            items += _chapters(card)
        elif isinstance(item, str):
            items.append(InLanguages.of(WORDS[item]) if item in WORDS else item)
        elif item.source.chart.startswith(("strategy-card", "playbook-")):
            kept = (("playbook", write_bots(Lineup(card.playbook.bot, card.playbook.bot))),)
            items.append(replace(item, source=replace(item.source, options=kept)))
        else:
            items.append(item)
    return Document(source.title, tuple(items))


def _chapters(card: PlaybookResult) -> Iterator[GuideChart | str]:
    for part in parts_of(card.playbook):
        places = [place for place in places_in(card.playbook, part) if place in card.ranking]
        for place in places:
            yield from _section(card, place, part * (place == places[0]))


def _section(card: PlaybookResult, place: int, opens: tuple[str, ...]) -> Iterator[GuideChart | str]:
    """`opens` is the part of the card that starts here, if any."""
    notes, skipped = _notes(card.playbook.game, card.playbook.rules[place]), _without(card, place)
    options, verdict = _trial(card, place, skipped.halfway)

    def chart(name: str, **more: str) -> ChartSource:
        return ChartSource(name, Filters(rules=card.rules.name), tuple(sorted((options | more).items())))

    def text() -> str:
        exceptions = _exceptions(verdict)
        evidence = [
            *_evidence(card, place, verdict, skipped.fallback),
            _say("no-exception") * (not exceptions),
        ]
        parts = [
            f"## {parts_of(card.playbook)[opens]}" if opens else "",
            f"### {_say('rule', number=number(place + 1))}",
            f"> **{lesson(card.playbook, place).text}**",
            str(notes[spoken().code]),
            " ".join(filter(None, evidence)),
            exceptions,
        ]
        return "\n\n".join(filter(None, parts))

    yield _in_languages(text)
    yield GuideChart(chart("experiment", checks="no"), title="", caption="")
    usual = enumerate((each for each in examples_of(verdict) if not each.is_exception), 1)
    at, example = next(
        (at, each) for at, each in usual if each.finding.best == 0 and at >= notes.get("example", 1)
    )
    caption = _in_languages(lambda: _caption(verdict, example))
    yield GuideChart(chart("experiment-example", example=str(at)), caption=caption)


def _without(card: PlaybookResult, place: int) -> _Skipped:
    """From the first turn of each deal in which the rule makes a difference."""
    side = Side(card.rules, card.playbook.bot, DEFAULT_BOTS.a)
    turns, _ = side.watch(card.seed, range(1, 101))
    instead, moves = side._replace(bot=card.playbook.without(place).bot).ask(turns)
    changed = np.flatnonzero(moves != turns.trials["move"])
    first = changed[np.unique(turns.deal_numbers[changed], return_index=True)[1]]
    tricks = turns.tables["cards_played"][first] // 4 + 1
    halfway = min(range(1, card.rules.tricks), key=lambda trick: abs(np.mean(tricks <= trick) - 0.5))
    return _Skipped(int(np.bincount(instead[first]).argmax()) + 1, halfway)


def _trial(card: PlaybookResult, place: int, halfway: int) -> tuple[dict[str, str], Verdict]:
    """The chooser's team plays by the card. A call that has a count is tried against a pass, on both sides of its line."""
    rule = card.playbook.rules[place]
    when = " ".join(str(each) for each in rule.when if each.feature not in ("count", *SUIT_AT_HAND))
    options = {"when": f"{when} choices=differ", "try": f"rule-{place + 1} skip-{place + 1}"}
    options |= {"by": f"trick<={halfway}"} if rule.is_for_cards else {}
    for line in (each for each in rule.when if each.feature == "count"):
        lowest = int(line.value) - _JUST_SHORT
        options = {"when": f"{when} count>={lowest}", "try": f"{rule.then} pass", "by": str(line)}
    options |= {"bots": write_bots(Lineup(replace(card.playbook, title="").bot, DEFAULT_BOTS.a)), "seed": "1"}
    for situations in _SITUATIONS[card.worths[place].share > _RARE :]:
        options["situations"] = str(situations)
        verdict = plain_verdict(read_experiment(card.rules, options), None)
        if (cost := _own(verdict).gain(0, 1)).low > cost.value / 2:
            break
    if cost.value <= 0:
        raise SystemExit(f"Its own trial goes against this rule: {rule}")
    return options, verdict


def _has_a_line(verdict: Verdict) -> bool:
    return "count" in verdict.result.experiment.features


def _own(verdict: Verdict) -> ChoiceSums:
    """The situations in which the rule decides."""
    assert verdict.result.whole
    return verdict.result.named_groups["yes"] if _has_a_line(verdict) else verdict.result.whole


def _notes(game: str, rule: PlaybookRule) -> dict[str, Any]:
    key = str(rule._replace(when=tuple(each for each in rule.when if each.feature != "count")))
    if key not in WORDS["why"][game]:
        raise SystemExit(f'Give this rule its reason in words.toml, as [why.{game}."{key}"].')
    return dict(WORDS["why"][game][key])


def _evidence(card: PlaybookResult, place: int, verdict: Verdict, fallback: int) -> Iterator[str]:
    (_, share, worth), cost = card.worths[place], points(_own(verdict).gain(0, 1).value)
    if _has_a_line(verdict):
        short = verdict.result.named_groups["no"]
        says = {-1: "under-the-line", 0: "at-the-line", 1: "line-too-high"}[short.direction(0, 1)]
        yield from (_say("over-the-line", cost=cost), _say(says, cost=points(abs(short.gain(0, 1).value))))
    else:
        rule, share = card.playbook.rules[fallback], verdict.result.share
        order = rule_clause((), rule.then, [each for each in rule.when if each.feature == "decision"])
        says = "later-rule" if not rule.is_default else "last-rule" if rule.is_for_cards else "a-pass"
        yield _say("without", instead=_say(says, number=number(fallback + 1), order=order))
        yield _say("cost" if _own(verdict).direction(0, 1) else "cost-unclear", cost=cost)
    amount = points(worth.value, game_of(card.rules).scale.decimals + 1)
    yield _say("worth", share=percent(share, int(share < 0.01)), worth=amount)
    yield _say("worth-unclear") * (not is_clear(worth))


def _exceptions(verdict: Verdict) -> str:
    contrary = [each for each in verdict.advice if each.is_clear and each.best and not _has_a_line(verdict)]
    said = [
        _say(
            "in-cases",
            advice=words.instruction(verdict.result.experiment, each)[:-1],
            share=percent(each.share),
        )
        for each in (*contrary, *verdict.exceptions)
    ]
    return " ".join([_say("exceptions" if said[1:] else "exception"), *said]) if said else ""


def _caption(verdict: Verdict, example: Example) -> str:
    (move, score), (other, other_score) = (
        (move_label(example, line), score_text(line)) for line in example.lines
    )
    if example.is_about_a_card:
        return _say("card-example", move=move, score=score, other=other, other_score=other_score)
    found = next(
        each for each in verdict.result.kept if tuple(each.trials["hands"][0, 0]) == example.state.hands
    )
    count = number(column(found.features, "count")[0])
    key = "call-example-passed" if example.lines[1].named.deal.passed else "call-example"
    return _say(key, count=count, move=move, score=score, other_score=other_score)


def _say(key: str, **values: str) -> str:
    return str(WORDS[key][spoken().code].format(**values))


def _in_languages(text: Callable[[], str]) -> InLanguages:
    texts = {}
    for code in LANGUAGES:
        with speaking(language(code)):
            texts[code] = text()
    return InLanguages.of(texts)


def file_for(game: str) -> str:
    heading = "# Made by tools/make_guides.py. The Dutch and Arabic texts are model-translated.\n"
    return heading + GUIDE.write(guide_for(game))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(EXAMPLES))
    for each in parser.parse_args().games:
        EXAMPLES[each].write_text(file_for(each), encoding="utf-8")
