"""Writes the example guides to data/guides/, each around the strategy card of a preset.

Run it as `python tools/make_guides.py [GAME ...]` after `make_playbooks.py`. The prose is in tools/guides/: a guide for each
game, with the card as its first chart and the item "RULES" where the card's rules go, and the words for those in words.toml.
"""

import argparse
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from trickbook.dashboard.guide.spec import EXAMPLES, GUIDE, ChartSource, Guide, GuideChart
from trickbook.engine.bots.settings import DEFAULT_BOT, DEFAULT_BOTS, Lineup
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import number, percent, speaking, spoken
from trickbook.pipelines.documents import Document, InLanguages
from trickbook.pipelines.experiments import words
from trickbook.pipelines.experiments.design import read_experiment
from trickbook.pipelines.experiments.examples import examples_of
from trickbook.pipelines.experiments.verdict import Verdict, plain_verdict
from trickbook.pipelines.languages import LANGUAGES, language
from trickbook.pipelines.playbooks.report import shipped_card
from trickbook.pipelines.playbooks.strategy_card import lesson, parts_of, places_in
from trickbook.pipelines.playbooks.testing import PlaybookResult
from trickbook.pipelines.playbooks.watching import Side
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.wording import points, with_and
from trickbook.pipelines.words.conditions import Condition, meeting, simplified
from trickbook.pipelines.words.playbook import Playbook, PlaybookRule
from trickbook.pipelines.words.vocabulary import SUIT_AT_HAND
from trickbook.pipelines.words.written_bots import write_bots

SOURCES = Path(__file__).with_name("guides")
WORDS = tomllib.loads((SOURCES / "words.toml").read_text("utf-8"))
SITUATIONS = 4000
_WATCHED_MATCHES = range(1, 101)
_MOST_ADDED_CONDITIONS = 2


def guide_for(game: str) -> Guide:
    source = GUIDE.read((SOURCES / f"{game}.toml").read_bytes(), game)
    first = next(item for item in source.items if isinstance(item, GuideChart))
    card = shipped_card(Rules.of(first.source.filters.rules or "")).result
    items: list[GuideChart | str] = []
    for item in source.items:
        if item == "RULES":
            items += _chapters(card)
        elif isinstance(item, GuideChart) and item.source.chart.startswith(("strategy-card", "playbook-")):
            kept = (("playbook", _written(card.playbook)),)
            items.append(replace(item, source=replace(item.source, options=kept)))
        else:
            items.append(item)
    return Document(source.title, tuple(items))


def _chapters(card: PlaybookResult) -> Iterator[GuideChart | str]:
    playbook, reasons = card.playbook, set[str]()
    done = {place for place, rule in enumerate(playbook.rules) if rule.is_default}
    for part in parts_of(playbook):
        places = [place for place in places_in(playbook, part) if place not in done]
        done.update(places)
        for place in places:
            reason = _reason(playbook.rules[place])
            yield from _section(card, place, part * (place == places[0]), reason * (reason not in reasons))
            reasons.add(reason)


def _reason(rule: PlaybookRule) -> str:
    """Its key in words.toml."""
    if not rule.is_for_cards:
        role = next((each.value for each in rule.when if each.feature == "role"), "first")
        return f"call {rule.then if rule.then == 'play' else role}"
    key = f"{'lead' if rule.decisions == ('lead',) else 'follow'} {rule.then}"
    return key if key in WORDS["why"] else rule.then


def _section(
    card: PlaybookResult, place: int, opens: tuple[str, ...], reason: str
) -> Iterator[GuideChart | str]:
    """`opens` is the part of the card that starts here, if any."""
    rule = card.playbook.rules[place]
    asked, earlier = (
        _card_experiment(card, place) if rule.is_for_cards else (_call_experiment(card, place), [])
    )
    options = asked | {"situations": str(SITUATIONS), "seed": "1"}
    verdict = plain_verdict(read_experiment(card.rules, options), None)

    def chart(name: str, **more: str) -> ChartSource:
        return ChartSource(name, Filters(rules=card.rules.name), tuple(sorted((options | more).items())))

    def text() -> str:
        chapter = f"## {parts_of(card.playbook)[opens]}\n\n" if opens else ""
        return chapter + _text(card, place, verdict, earlier, reason)

    yield _in_languages(text)
    experiment = verdict.result.experiment
    assert verdict.advice, f"The situation of rule {place + 1} did not arise: {options}"
    plain = replace(experiment, when=tuple(each for each in experiment.when if each.feature != "choices"))
    caption = _in_languages(lambda: words.situation(plain))
    yield GuideChart(chart("experiment", checks="no"), caption=caption)
    usual = [each for each in examples_of(verdict) if not each.is_exception]
    if usual:
        shown = next((at for at, each in enumerate(usual, 1) if each.finding.best == 0), 1)
        yield GuideChart(chart("experiment-example", example=str(shown)))


def _call_experiment(card: PlaybookResult, place: int) -> dict[str, str]:
    """The call against a pass, on both sides of its count."""
    rule = card.playbook.rules[place]
    when = [each for each in rule.when if each.feature != "count"]
    return {
        "when": " ".join(map(str, when)),
        "try": f"{rule.then} {'play' if rule.then == 'pass' else 'pass'}",
        "by": next((str(each) for each in rule.when if each not in when), ""),
        "bots": write_bots(Lineup(replace(card.playbook.only(cards=False), title="").bot, DEFAULT_BOTS.a)),
    }


def _card_experiment(card: PlaybookResult, place: int) -> tuple[dict[str, str], list[int]]:
    """The rule's card against the one that is most often played without the rule, and the rules that come before it."""
    playbook, rule = card.playbook, card.playbook.rules[place]
    side, rest = Side(card.rules, playbook.bot, DEFAULT_BOTS.a), playbook.without(place)
    turns, _ = side.watch(card.seed, _WATCHED_MATCHES)
    deciding, moves = side.ask(turns)
    instead, other_moves = side._replace(bot=rest.bot).ask(turns)
    changed = instead[(deciding == place) & (moves != other_moves) & (instead != UNKNOWN)]
    others = Counter(rest.rules[each].then for each in changed if rest.rules[each].then != rule.then)
    # Leave out the turns at which an earlier rule decides, as far as a few conditions can.
    alone = side._replace(bot=replace(playbook, rules=(rule,)).bot).ask(turns)[0] == 0
    features, deciding = side.describe(turns)[alone], deciding[alone]
    earlier = [at for at in range(place) if np.mean(deciding == at) > 0.02]
    opposites = [
        each.opposite
        for at in earlier
        for each in playbook.rules[at].when
        if each.feature not in SUIT_AT_HAND
    ]
    added: list[Condition] = []

    def fit(conditions: list[Condition]) -> int:
        own, kept = deciding == place, meeting(conditions, features)
        return int(np.where(own, 1, -1)[kept].sum()) if kept[own].mean() >= 0.5 else -len(own)

    for _ in range(_MOST_ADDED_CONDITIONS):
        added = max([added, *([*added, each] for each in opposites)], key=fit)
    when = " ".join(map(str, simplified([*rule.when, *added])))
    other = others.most_common(1)[0][0] if others else "bot"
    return {"when": f"{when} choices=differ", "try": f"{rule.then} {other}", "bots": DEFAULT_BOT}, earlier


def _text(card: PlaybookResult, place: int, verdict: Verdict, earlier: list[int], reason: str) -> str:
    worth = card.worths[place]
    figures = {"share": percent(worth.share, int(worth.share < 0.01)), "worth": points(worth.worth.value)}
    evidence = [_say("worth" if worth.worth.low > 0 else "no-worth", **figures)]
    evidence += [_say("tried"), *words.findings(verdict)]
    if not any(each.best == 0 and each.is_clear for each in verdict.advice):
        evidence.append(_say("not-borne-out"))
    none = f"**{_say('exceptions')}** {_say('no-exception', count=number(verdict.result.situations))}"
    exceptions = ["**" + each.replace(":", ":**", 1) for each in words.exceptions(verdict)] or [none]
    if earlier:
        numbers = with_and(number(each + 1) for each in earlier)
        exceptions.append(_say("rules-first" if earlier[1:] else "rule-first", numbers=numbers))
    parts = [
        f"### {_say('rule', number=number(place + 1))}",
        f"> **{lesson(card.playbook, place).text}**",
        WORDS["why"].get(reason, {}).get(spoken().code, ""),
        " ".join([f"**{_say('evidence')}**", *evidence]),
        " ".join(exceptions),
    ]
    return "\n\n".join(filter(None, parts))


def _say(key: str, **values: str) -> str:
    return str(WORDS[key][spoken().code].format(**values))


def _in_languages(text: Callable[[], str]) -> InLanguages:
    texts = {}
    for code in LANGUAGES:
        with speaking(language(code)):
            texts[code] = text()
    return InLanguages.of(texts)


def _written(playbook: Playbook) -> str:
    return write_bots(Lineup(playbook.bot, playbook.bot))


def file_for(game: str) -> str:
    heading = "# Made by tools/make_guides.py. The Dutch and Arabic texts are model-translated.\n"
    return heading + GUIDE.write(guide_for(game))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(EXAMPLES))
    for each in parser.parse_args().games:
        EXAMPLES[each].write_text(file_for(each), encoding="utf-8")
