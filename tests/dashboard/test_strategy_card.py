"""The strategy card, and the pages that use it."""

import json
import re
from dataclasses import replace
from itertools import cycle

import pytest

from support.pages import as_visitor, figures_of, labelled, opened, press, text_of
from support.pictures import faults_in, lines_in
from support.runs import run_of
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.export import as_svg, chart_file
from trickbook.dashboard.charts.picture import Finish, picture
from trickbook.dashboard.runtime import background
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.language import speaking
from trickbook.pipelines.experiments.claims import asked_for
from trickbook.pipelines.experiments.verdict import plain_verdict
from trickbook.pipelines.languages import LANGUAGES, language
from trickbook.pipelines.playbooks import testing
from trickbook.pipelines.playbooks.naming import save_playbook, saved_playbooks
from trickbook.pipelines.playbooks.report import shipped_card
from trickbook.pipelines.playbooks.strategy_card import lesson, parts_of, places_in
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.words.playbook import Playbook
from trickbook.pipelines.words.playbook_file import read_rule

pytestmark = pytest.mark.slow


def written(title, *rules, game="klaverjassen"):
    return Playbook(title, game, rules=tuple(read_rule(game, *each) for each in rules))


def card_of(store, playbook, **options):
    text = playbook if isinstance(playbook, str) else json.dumps(playbook.table)
    return answer(store, Request("strategy-card", options={"playbook": text, **options}))


def letters(text):
    return re.sub(r"\W", "", text)


@pytest.mark.parametrize(("preset", "code"), list(zip(PRESETS, cycle(LANGUAGES))))
def test_a_shipped_card_fits_one_a5_sheet_with_every_rule(store, preset, code):
    playbook = shipped_card(Rules.of(preset)).playbook
    with speaking(language(code)):
        svg = as_svg(picture(card_of(store, preset), Finish("a5", "print")))
        rules = [
            lesson(playbook, place, part).text
            for part in parts_of(playbook)
            for place in places_in(playbook, part)
        ]
    lines = lines_in(svg)
    assert (svg.width, svg.height) == (559, 793) and faults_in(svg) == []
    printed = letters("".join(line["text"] for line in lines))
    assert len(rules) >= len(playbook.rules) and all(letters(each) in printed for each in rules)
    assert min(line["size"] for line in lines) * 0.75 >= 6.5  # points
    colours = re.findall(r"rgb\((\d+), (\d+), (\d+)\)", svg.text)
    assert colours and all(red == green == blue for red, green, blue in colours)


def test_the_longest_playbook_still_fits_and_its_title_stays_text(store):
    rules = [
        (f"decision=follow,discard trick={1 + each % 8} trumps={each // 8}", "highest") for each in range(32)
    ]
    found = card_of(store, written("<b>Mine</b>", *rules), deals="40")
    assert [
        each for each in faults_in(as_svg(picture(found, Finish("a5")))) if not each.startswith("tiny")
    ] == []
    assert b"<b>Mine" not in chart_file(found, "html").partition(b"<script>")[0]


def test_a_card_shows_its_test(store):
    playbook = written("Mine", ("decision=lead", "lowest-trump"), ("decision=lead trumps>=2", "lowest-trump"))
    found = card_of(store, playbook, deals="400")
    rules = Rules.of("rotterdam")
    result = testing.try_playbook(playbook, rules, run_of("rotterdam", bots="veteran").bots.a, 400, 0)
    assert found.table["value"].tolist() == pytest.approx(
        [result.worths[0].worth.value, 0, result.points.value], abs=1e-4
    )
    assert found.title == "Mine" and found.sentence.startswith(f"It loses {-result.points.value:.0f} points")
    assert (
        found.as_html.count("<bdi>never</bdi>") == 1 and "Where none fits, veteran decides." in found.as_html
    )


@pytest.mark.parametrize(("rules", "has_count"), [("tarneeb", True), ("rotterdam trump_source=drawn", False)])
def test_the_overview_opens_with_lessons_and_plays_nothing(store, monkeypatch, rules, has_count):
    simulate(store, run_of(rules), 40)
    monkeypatch.setattr(testing, "_play_both_ways", None)
    text, result = text_of(opened("overview")), shipped_card(Rules.of(rules)).result
    best = next(place for place in result.ranking if result.playbook.rules[place].is_for_cards)
    assert letters(lesson(result.playbook, best).text) in letters(re.sub("<[^>]*>", "", text))
    assert ("Your count" in text) == has_count != ("need a count of their own" in text)


def test_a_finding_goes_into_a_playbook_once_with_its_exceptions_first(store):
    save_playbook(store, other := written("Other game", ("decision=lead", "lowest")))
    words = {"when": "decision=call role=partner trumps=6", "try": "cheapest-bid pass", "situations": "3000"}
    verdict = plain_verdict(*asked_for(Rules.of("tarneeb-standard"), {"name": "", **words}))
    page = opened("lab", under="tarneeb-standard", **words)
    for _ in range(2):
        press(page, "Add to playbook")
    mine, untouched = saved_playbooks(store)
    assert untouched == other and len(mine.rules) == len(verdict.exceptions) + 1 > 1
    assert str(mine.rules[-1]) == f"{words['when']} → pass" and mine.rules[0].then == "cheapest-bid"
    assert set(mine.rules[0].when) > set(mine.rules[-1].when)


def test_stop_shows_that_it_was_pressed_while_the_search_winds_down(store, monkeypatch):
    monkeypatch.setattr(background, "start", lambda key, user, work: background.Task(user, lambda: True))
    page = opened("playbook", under="utrecht")
    press(page, "Start the search")
    press(page, "Stop")
    assert labelled(page.button, "Stop").disabled


def test_a_visitor_stops_a_search_and_then_finds_a_playbook(store, monkeypatch):
    visitor, tasks, start = as_visitor(monkeypatch, fitted_deals=2000), [], background.start
    monkeypatch.setattr(type(visitor), "is_here", True)
    monkeypatch.setattr(background, "start", lambda *given: tasks.append(start(*given)) or tasks[-1])
    page = opened("playbook", under="utrecht", deals="200000")
    assert labelled(page.selectbox, "Deals").value == "20000"
    labelled(page.number_input, "Card rules").set_value(2).run()
    press(page, "Start the search")
    press(page, "Stop")
    assert tasks[0].finished.wait(60) and not page.run().exception
    assert saved_playbooks(visitor.own_store()) == []

    press(page, "Start the search")
    assert tasks[1].finished.wait(200) and not page.run().exception
    [found] = saved_playbooks(visitor.own_store())
    assert found.title == "Playbook for Utrecht" and saved_playbooks(store) == []
    assert "Which mistakes cost most?" in figures_of(
        page
    ) and "What are the first rules worth?" in figures_of(page)


def test_a_new_title_keeps_the_test_and_other_rules_do_not(store):
    save_playbook(store, replace(shipped_card(Rules.of("rotterdam")).playbook, title="Ours"))
    assert "tb-listing" in figures_of(opened("playbook"))
    assert "Press Test" in text_of(opened("playbook", under="amsterdam"))
    assert "This playbook is for Klaverjassen." in text_of(opened("playbook", under="tarneeb"))


def test_a_chart_never_looks_up_a_saved_playbook(store):
    save_playbook(store, written("Secret", ("decision=lead", "lowest")))
    with pytest.raises(UsageError) as refusal:
        card_of(store, "unknown")
    assert "secret" not in str(refusal.value)
