import re

import pytest

from support.pages import figures_of, labelled, opened, press, text_of
from support.runs import run_of
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.guide.spec import GUIDE, ChartSource, GuideChart
from trickbook.pipelines.documents import Document
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.documents import Documents

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("small_charts")]


@pytest.fixture(autouse=True)
def played(store):
    with store.write():
        simulate(store, run_of("rotterdam", seed=1), 300)
        simulate(store, run_of("amsterdam", seed=2), 200)


@pytest.mark.parametrize("name", ["overview", "bids", "roem", "trump", "explore"])
def test_rule_sets_can_be_counted_together(name):
    page = opened(name, game="klaverjassen", pool="true")
    assert "tb-notice tb-error" not in text_of(page) and "500 deals" in figures_of(page)


def test_choosing_to_count_together_and_then_one_rule_set():
    page = opened("explore")
    for choice, deals in (("*", "500 deals"), ("rotterdam", "300 deals"), ("amsterdam", "200 deals")):
        labelled(page.selectbox, "Rules").set_value(choice).run()
        assert deals in figures_of(page)


@pytest.mark.parametrize(
    ("name", "titles"),
    [
        ("bids", ["Play or pass?"]),
        ("trump", ["Which suit is best as trump?", "What is the best opening lead?"]),
    ],
)
def test_a_page_leads_with_the_charts_that_try(name, titles):
    cards = re.findall(
        r"tb-method tb-(\w+).*?tb-title[^>]*>(.*?)<", figures_of(opened(name, rules="rotterdam"))
    )
    assert cards[: len(titles)] == [("tries", title) for title in titles]
    assert cards[len(titles)][0] == "describes"


def test_the_maker_does_better_to_lead_the_jack_than_a_low_trump(store):
    """Stored deals can show the opposite, because each lead is made from other hands."""
    table = answer(store, Request("what-to-lead", Filters(rules="rotterdam"), {"situations": "1000"})).table
    assert table.set_index(["group", "choice"]).loc["yes", "highest-trump"]["low"] > 0


def test_explore_narrows_by_its_boxes_and_its_url():
    page = opened("explore")
    labelled(page.selectbox, "Only").set_value("honours").run()
    labelled(page.multiselect, "Only: Top trumps held").set_value(["jack and nine", "just the jack"]).run()
    labelled(page.selectbox, "Add a condition").set_value("match_lead").run()
    labelled(page.multiselect, "Only: Makers' place in the match").set_value(["level"]).run()
    assert "Only Top trumps held: jack and nine / just the jack " in figures_of(page)
    labelled(page.multiselect, "Only: Top trumps held").set_value([]).run()
    assert "Only Makers&#x27; place in the match: level<" in figures_of(page)
    listed = opened("review", only="side_aces=3")
    assert "Only Maker&#x27;s side aces: 3" in text_of(listed) and 0 < len(listed.dataframe[0].value) < 15
    assert "Only Maker&#x27;s side aces: 2" in figures_of(opened("explore", only="side_aces=2"))
    assert "They have: 0, 1, 2" in text_of(opened("explore", only="side_aces=9"))


def test_an_author_accepts_figures_that_have_changed(store):
    guides = Documents(store, GUIDE)
    saved = guides.add(
        Document("Mine", (GuideChart(ChartSource("roem-by-type", fingerprint="0123456789ab"), "Roem"),))
    )
    page = opened("guide")
    assert "the stored games have changed" in text_of(page)
    press(page, "Accept the new figures")
    [entry] = guides.load(saved).items
    assert "differ" not in text_of(page)
    assert entry.title == "Roem" and entry.source.fingerprint != "0123456789ab"
