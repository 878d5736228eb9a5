"""Every chart, in every language, with full, tiny and empty data."""

import json
import re
from importlib import import_module
from itertools import cycle
from pathlib import Path

import plotly.graph_objects as go
import pytest
from babel.messages.extract import extract

from support.databases import own_log, sample
from support.reviews import rough_calls
from support.runs import run_of
from trickbook.dashboard.charts.answers import answer, answers, labelled_table
from trickbook.dashboard.charts.catalogue import catalogue
from trickbook.dashboard.charts.catalogue.explore import EXPLORED
from trickbook.dashboard.charts.chart import Method, Request
from trickbook.dashboard.charts.notebook_figure import titled
from trickbook.dashboard.charts.picture import Finish
from trickbook.engine.language import speaking
from trickbook.pipelines.importing import import_file
from trickbook.pipelines.languages import LANGUAGES, language
from trickbook.pipelines.review.job import review
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.stats.dimensions import DIMENSIONS
from trickbook.pipelines.store.database import Store

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("catalogue")]
FINISHES = dict(zip(LANGUAGES, (Finish(), Finish("column", "print"), Finish("slide", "dark")), strict=True))
RELEASED = """
play-or-pass hand-advice make-rate-by-bid nat-rate-by-strength contract-results tricks-against-bid
score-by-bid-and-strength nat-rate-by-seat nat-rate-by-strength-and-seat forced-against-free
margin-around-nat winning-bids bidding-by-seat bidding-by-player nat-rate-by-player deal-diagram explore
luck-adjusted-score luck-or-skill right-calls points-lost-in-play contracts-against-cards bids-against-cards
win-chance-by-score comebacks match-length deals-to-show-skill player-gaps player-results player-contracts
player-scores player-roem player-trumps player-bids player-bids-made player-partners player-head-to-head
club-ratings match-score roem-by-type roem-per-deal roem-by-trick roem-makers-and-defenders
roem-turned-the-result pit-and-tegenpit roem-against-chance outcome-by-trump-holding score-by-trump-holding
outcome-by-side-aces opening-leads outcome-by-trump-split trump-splits outcome-by-partner-trumps
trump-by-suit outcome-by-suit variant-summary variant-differences variant-changes chosen-against-drawn
"""
CAUSE = re.compile(r"\b(best|worst|costs?|helps?|hurts?|earns?)\b", re.IGNORECASE)
# How much the charts that simulate may ask for, by their options' names.
SIZES = {
    "full": {"deals": "2000", "matches": "200", "situations": "200", "checks": "no"},
    "tiny": {"deals": "1", "matches": "1", "situations": "1"},
    "empty": {"deals": "40", "matches": "3", "situations": "3"},
}


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalogue")
    full, tiny, empty = (Store.at(folder / f"{name}.duckdb") for name in SIZES)
    with full.write(), tiny.write():
        for rules in ("rotterdam", "leiden", "kruisjassen", "tarneeb-strict"):
            simulate(full, run_of(rules), 2000)
        simulate(tiny, run_of("kruisjassen"), 1)
    for game in ("klaverjassen", "tarneeb"):
        import_file(full, log := own_log(game, folder))
        log.write_text(json.dumps(sample(game)[0]))
        import_file(tiny, log)
    with rough_calls():
        review(full, Filters(played_by="people", game="klaverjassen"), 48)
        review(full, Filters(played_by="people", game="tarneeb"), 6)
        review(tiny, Filters(played_by="people"), None)
    return {"full": full, "tiny": tiny, "empty": empty}


def assert_it_draws(found, codes=tuple(LANGUAGES)):
    labelled_table(found)
    if found.method == Method.DESCRIBES:
        assert not CAUSE.search(f"{found.title} {found.chart.reading} {found.sentence}")
    for code in codes:
        finish = FINISHES[code]
        with speaking(language(code)):
            assert found.title and found.sentence
            assert not re.search(r"\b(nan|inf|None)\b|[{}]", f"{found.title} {found.sentence} {found.footer}")
            spec = titled(found, finish).to_dict()
    go.Figure(spec)  # Plotly's own check of every property
    assert_it_shows_its_table(found)


def assert_it_shows_its_table(found):
    """Every bar and dot stands at a value of the table, with that row's interval. test_chart_numbers checks tables."""
    if not {"value", "low", "high"} <= set(found.table):
        return
    table = found.table.dropna(subset="value")
    if "cost_high" in table:  # it draws what each choice costs against the best
        table = table.assign(value=table["cost"], high=table["cost_high"])
    elif "behind_high" in table and table["recommended"].any():  # and so does the advisor
        table = table.assign(value=table["behind"], high=table["behind_high"])
    rows = list(zip(table["value"], table["high"].fillna(table["value"]), strict=True))
    for trace in found.figure().to_dict()["data"]:
        for axis in (axis for axis in "xy" if f"error_{axis}" in trace):
            for value, above in zip(trace[axis], trace[f"error_{axis}"]["array"], strict=True):
                assert pytest.approx((value, value + above)) in rows
    if "deals" in table and found.chart.name != "right-calls":  # whose sample is of calls
        assert (table["deals"] <= found.statistic.deals).all()


@pytest.mark.parametrize("name", catalogue())
def test_every_chart_draws(name, stores, small_charts):
    chart = catalogue()[name]
    for size, store in stores.items():
        options = {key: value for key, value in SIZES[size].items() if key in chart.options}
        if size == "full" and ("playbook" in chart.options or name == "variant-presets"):
            options["deals"] = "300"  # each of which is played once for every rule or preset
        games = chart.games if chart.scope == "rules" and size == "full" else [None]
        requests = [Request(name, Filters(game=game), options) for game in games]
        with store.read():
            found = [each for request in requests for each in answers(store, request)] or [
                answer(store, requests[0])
            ]
        # One answer in every language, and the other games and groups in one each.
        found.sort(key=lambda each: each.table.empty)
        assert_it_draws(found[0])
        for each, code in zip(found[1:], cycle(LANGUAGES)):
            assert_it_draws(each, [code])
        if size == "full" and chart.tallies and not chart.people_only:
            assert {each.game for each in found if not each.table.empty} == set(chart.games)
        if size == "full" and chart.section == "luck":
            assert not found[0].table.empty
        if size == "empty" and chart.tallies:
            assert found[0].table.empty


def test_no_sentence_of_a_module_that_only_describes_speaks_of_cause():
    """Sample data reaches only some of a chart's sentences, so this reads them all."""
    for name in (
        "findings",
        "breakdowns",
        *(
            f"catalogue.{each}"
            for each in ("bids", "roem", "trump", "explore", "matches", "score_sheets", "one_match")
        ),
    ):
        module = import_module(f"trickbook.dashboard.charts.{name}")
        assert {chart.method for chart in getattr(module, "CHARTS", ())} <= {Method.DESCRIBES}
        with Path(module.__file__).open("rb") as source:
            texts = [
                str(text) for _, text, *_ in extract("python", source, dict.fromkeys(("tr", "trn", "later")))
            ]
        assert texts and list(filter(CAUSE.search, texts)) == []


def test_every_released_chart_is_still_there():
    assert set(RELEASED.split()) <= catalogue().keys()


def test_explore_takes_every_measure_and_dimension(stores):
    dimensions = list(DIMENSIONS)
    for index, measure in enumerate(EXPLORED):
        by, split = (
            dimensions[index % len(dimensions)],
            ["", *dimensions][(7 * index + 3) % (len(dimensions) + 1)],
        )
        options = {"measure": measure, "by": by, "split": "" if split == by else split}
        with stores["full"].read():
            found = answer(stores["full"], Request("explore", Filters(), options))
        assert_it_draws(found, ["en"])


def test_a_name_is_text_in_a_figure(store, tmp_path):
    line = sample("klaverjassen")[0]
    (tmp_path / "<a href='x'>.jsonl").write_text(
        json.dumps(line | {"players": [f"<b>x</b>{seat}" for seat in range(4)]})
    )
    import_file(store, tmp_path / "<a href='x'>.jsonl")
    text = json.dumps(titled(answer(store, Request("nat-rate-by-player"))).to_dict(), default=str)
    assert "&lt;b&gt;x&lt;/b&gt;" in text and "<b>x" not in text and "<a " not in text
