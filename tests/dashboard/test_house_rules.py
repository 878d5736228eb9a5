import pytest

from support.pages import labelled, opened
from support.runs import run_of
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.runs import usual_rival
from trickbook.dashboard.guide.pins import rebuild, source_of
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.house_rules import NameTakenError, house_rules, rules_title, save_house_rules
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.simulate import simulate

OURS = Rules.of("rotterdam may_pass=false")


def headings(found):
    return [text.replace("<br>", "").strip("\u200b") for text in found.figure().layout.xaxis.ticktext]


@pytest.mark.slow
def test_charts_call_house_rules_by_their_saved_name(store):
    save_house_rules(store, "Our club", OURS)
    simulate(store, run_of("rotterdam"), 300)
    simulate(store, run_of(OURS), 300)
    assert headings(answer(store, Request("variant-summary"))) == ["Rotterdam", "our-club"]
    options = {"against": "our-club", "deals": "500"}
    paired = answer(store, Request("variant-differences", Filters(rules="rotterdam"), options))
    assert headings(paired)[:2] == ["Rotterdam", "our-club"]
    assert paired.sentence.startswith("Under our-club, against Rotterdam")

    found = answer(store, Request("roem-by-type", Filters(rules="our-club")))
    assert found.footer.startswith(f"our-club: {OURS.title} · ")
    pinned = source_of(store, found)
    simulate(store, run_of(OURS), 400)
    assert rebuild(store, pinned).footer == found.footer


def test_a_preset_that_was_saved_under_a_name_keeps_its_own_too():
    assert rules_title(Rules.of("leiden"), {"ours": Rules.of("leiden"), "other": OURS}) == "ours: Leiden"


def test_a_used_name_is_replaced_only_when_asked(store):
    for _ in range(2):
        assert save_house_rules(store, "Our club", OURS) == "our-club"
    with pytest.raises(NameTakenError, match="our-club is in use for other rules: Rotterdam"):
        save_house_rules(store, "OUR CLUB", Rules.of("leiden"))
    assert house_rules(store) == {"our-club": OURS}
    save_house_rules(store, "our-club", Rules.of("leiden"), replace=True)
    assert house_rules(store) == {"our-club": Rules.of("leiden")}


@pytest.mark.slow
def test_changing_an_option_of_the_first_rules_leaves_against_alone(store):
    page = opened("variants", view="compare", first="rotterdam", deals="5000")
    against = labelled(page.selectbox, "Against").value
    next(each for each in page.toggle if "first-klaverjassen-may_pass" in each.key).set_value(False).run()
    assert labelled(page.selectbox, "Rules").value == OURS.name
    assert labelled(page.selectbox, "Against").value == against != usual_rival(OURS).name
