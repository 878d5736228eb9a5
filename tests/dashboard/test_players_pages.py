import json

import pytest
from playwright.sync_api import expect

from support.browser import browsing, new_page, settle, visit
from support.club import AWKWARD, FOUR, add_matches
from support.pages import as_visitor, opened, text_of
from trickbook.dashboard.charts.answers import answer, labelled_table
from trickbook.dashboard.charts.catalogue import charts_in
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.pipelines.importing import Options, Upload, import_file
from trickbook.pipelines.players.names import merged_spellings
from trickbook.pipelines.selection import Filters

pytestmark = pytest.mark.slow

CHARTS = [*charts_in("players"), *charts_in("match")]


def drawn(store, **filters):
    """Every chart that has data."""
    with store.read():
        found = [answer(store, Request(chart.name, Filters(**filters))) for chart in CHARTS]
    for each in found:
        assert each.sentence and "nan" not in each.sentence.lower()
        each.figure()
    return {each.chart.name: each for each in found if not each.table.empty}


def test_every_chart_is_drawn_and_names_stay_text(store):
    add_matches(store, [AWKWARD[:4], AWKWARD[2:], AWKWARD[3::-1]] * 8, "leiden", "basic,random")
    add_matches(store, [(AWKWARD[0], AWKWARD[1], AWKWARD[4], AWKWARD[2])] * 12, "leiden", "basic,random", 8)
    found = drawn(store, player="<b>x</b>")
    assert found.keys() == {chart.name for chart in CHARTS}
    for each in found.values():
        assert "<b>" not in json.dumps(each.figure().to_dict())
        assert ",=1+1" not in table_as_csv(labelled_table(each))
    assert "&lt;b&gt;x&lt;/b&gt;" in " ".join(found["club-ratings"].figure().layout.yaxis.ticktext)


def test_charts_cope_with_no_played_deal_and_with_no_player_chosen(store):
    line = {"rules": "tarneeb", "match": "m", "players": FOUR}
    import_file(store, Upload("passed.jsonl", json.dumps(line | {"passed": True}).encode()), Options())
    assert drawn(store).keys() <= {"club-ratings", "match-score"}
    import_file(
        store, Upload("one.jsonl", json.dumps(line | {"match": "n", "score": [8, 0]}).encode()), Options()
    )
    found = drawn(store)
    assert "player Anna" in found["player-results"].footer and "Too few" in found["club-ratings"].sentence
    assert not drawn(store, player="Nobody")


def test_visitors_of_a_public_server_cannot_merge_its_names(store, monkeypatch):
    add_matches(store, [FOUR, ("anna", *FOUR[1:])])
    assert "Merge" in [button.label for button in opened("players").button]
    as_visitor(monkeypatch)
    app = opened("players")
    assert "Club table" in text_of(app) and "Merge" not in [button.label for button in app.button]


@pytest.mark.parametrize(("parameters", "text"), [({"match": "7"}, "no match 7"), ({"page": "x"}, "1 match")])
def test_a_wrong_address_gets_a_message_or_the_first_page(store, parameters, text):
    add_matches(store, [FOUR])
    assert text in text_of(opened("matches", **parameters))


def test_a_secretary_merges_a_spelling_and_finds_the_score_sheet(store, dashboard):
    deals = add_matches(store, [AWKWARD[:4], AWKWARD[:4], (*AWKWARD[:3], "o'brien")])
    add_matches(store, [FOUR] * 21, "tarneeb")
    with browsing() as browser:
        page = new_page(browser)
        visit(page, f"{dashboard}/players?game=klaverjassen")
        page.get_by_role("button", name="Merge", exact=True).first.click()
        expect(page.get_by_text("o'brien counts as O'Brien.")).to_be_visible()
        assert merged_spellings(store) == [("o'brien", "O'Brien")]
        assert set(page.locator("td.tb-words").all_inner_texts()) == {f"{name} *" for name in AWKWARD[:4]}
        visit(page, f"{dashboard}/matches?game=tarneeb")
        page.locator('[data-testid="stPagination"]').get_by_text("2", exact=True).click()
        expect(page.get_by_role("link", name="Anna & Cor against")).to_have_count(1)
        page.get_by_text("Klaverjassen", exact=True).click()
        page.get_by_role("link", name="=1+1 & ![x](y) against <b>x</b> & O'Brien").first.click()
        expect(page.locator(".tb-sum").last).to_contain_text(f"{deals['score'][32:, 0].sum():,}")
        settle(page)
        expect(page.locator('[data-testid="stMain"]').locator("b, img[src]")).to_have_count(0)
