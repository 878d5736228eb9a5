from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from support import browser
from support.commands import trickbook
from support.pages import as_visitor, figures_of, labelled, opened, press, text_of
from trickbook.dashboard.runtime import background
from trickbook.dashboard.runtime.users import OWNER
from trickbook.dashboard.views.lab import front, verdicts
from trickbook.engine.errors import UsageError
from trickbook.pipelines.experiments.claims import CLAIMS

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("small_charts")]
OWN = {"when": "decision=lead trick=6", "try": "highest-trump lowest-trump", "situations": "200"}


def words_of(page):
    return {key: "".join(page.query_params.get(key, "")) for key in ("name", "when", "try", "by")}


def test_a_ready_experiment_that_is_changed_is_no_longer_its_claim():
    page = opened("lab", name="draw-trumps-first", situations="200")
    assert "Draw trumps first" in figures_of(page) and "The claim" in figures_of(page)
    labelled(page.selectbox, "Value of: Trick").select("3").run()
    assert words_of(page) == {
        "name": "",
        "when": "decision=lead trick=3 role=maker trumps<=7",
        "try": "any-trump side-ace",
        "by": "trumps",
    }
    assert "Which is best: a trump or a side ace?" in figures_of(page) and "The claim" not in figures_of(page)
    press(page, "Remove")
    assert words_of(page)["when"] == "trick=3 role=maker trumps<=7"


def test_one_click_opens_an_exception_as_an_experiment():
    asked = {"when": "decision=call role=partner trumps=6", "try": "cheapest-bid pass", "situations": "1500"}
    page = opened("lab", under="tarneeb-standard", **asked)
    assert "of the cases): Over your partner" in figures_of(page)
    next(button for button in page.button if button.label.startswith("Test the exception")).click().run()
    assert words_of(page) == {"name": "", "when": f"{asked['when']} bid=7", "try": asked["try"], "by": ""}
    assert "Make the cheapest bid. A pass costs" in figures_of(page)


def test_other_rules_drop_the_words_that_they_do_not_have():
    page = opened(
        "lab",
        under="rotterdam",
        when="roem_open>0 trick=6",
        by="points",
        situations="200",
        **{"try": "no-roem lowest highest"},
    )
    labelled(page.selectbox, "Rules").select("tarneeb").run()
    assert words_of(page) == {"name": "", "when": "trick=6", "try": "lowest highest", "by": ""}


@pytest.mark.parametrize(
    ("address", "says"),
    [
        ({"when": "colour=red trick=2"}, "There is no feature “colour”"),
        ({"when": "trumps>8", "bots": "basic"}, "did not arise once"),
        ({"try": "lowest"}, "Pick two choices"),
        ({"name": "nonsense"}, "no ready experiment"),
        ({"score": "1,2,3,4"}, "such as 25,18"),
        ({"under": "bridge", "judge": "me", "seed": "x", "by": "<b>"}, "no rules called"),
        ({"situations": "2000000"}, "up to 1,000,000 situations"),
    ],
)
def test_an_address_that_cannot_be_answered_says_why(address, says):
    assert says in text_of(opened("lab", **OWN | address))


@pytest.mark.parametrize(
    ("address", "says"),
    [({"situations": "10001"}, "up to 10,000"), ({"judge": "solver", "situations": "101"}, "up to 100 ")],
)
def test_a_visitors_experiment_is_capped(address, says, store, monkeypatch):
    store.revision()
    as_visitor(monkeypatch)
    page = opened("lab", **OWN | address)
    assert says in text_of(page) and "Which is best" not in figures_of(page)


def test_the_front_lists_every_claim_before_any_is_played(store, monkeypatch):
    def stop(*given):
        raise UsageError("Stopped before the first.")

    monkeypatch.setattr(front.plain_verdict, "kept", lambda *asked: None)
    monkeypatch.setattr(front, "verdict_of", stop)
    text = unescape(text_of(opened("lab", claims="tarneeb")))
    titles = [claim.title for claim in CLAIMS.values() if claim.game == "tarneeb" and claim.is_current]
    assert titles and all(title in text for title in titles) and "Stopped before the first." in text


def test_a_precomputed_front_makes_no_chart(store, small_charts, monkeypatch):
    monkeypatch.setattr("trickbook.dashboard.views.lab.page.run_checks", lambda unchecked: None)
    task = background.start("front", OWNER, lambda: front.precompute(store, "tarneeb"))
    assert task.finished.wait(200) and not task.error and front.is_played("tarneeb")
    monkeypatch.setattr(verdicts, "verdict_answer", None)
    monkeypatch.setattr("trickbook.dashboard.charts.catalogue.experiments.rows", None)
    page = opened("lab", claims="tarneeb")
    assert 'role="alert"' not in text_of(page) and "Cost against the best" in figures_of(page)


def test_from_the_claims_to_an_experiment_of_ones_own_in_a_guide(store, dashboard):
    with browser.browsing() as chromium:
        page = browser.new_page(chromium)
        browser.visit(page, f"{dashboard}/lab?claims=tarneeb")
        titles = [claim.title for claim in CLAIMS.values() if claim.game == "tarneeb" and claim.is_current]
        expect(page.locator(".tb-title")).to_have_text([*titles, "Draw trumps first, as a whole plan"])
        expect(page.locator(".tb-verdict")).to_have_count(len(titles) + 1)

        browser.press(page, "Build your own experiment")
        browser.pick(page, "Add a condition", "Trick")
        browser.pick(page, "Value of: Trick", "9")
        browser.pick(page, "Split by", "Side aces")
        asked = {key: value for key, [value] in parse_qs(urlsplit(page.url).query).items()}
        assert asked["when"] == "decision=lead role=maker trick=9"
        flags = "--rules", asked["under"], "--when", asked["when"], "--try", asked["try"], "--by", asked["by"]
        finding = trickbook("experiment", *flags, "--situations", 4000, "--no-checks", "--json").json[
            "finding"
        ]
        finding = finding.partition(". ")[0]

        browser.visit(page, page.url)
        shown = page.locator(".st-key-card-experiment")
        expect(shown.locator(".tb-plot")).to_contain_text(finding)
        expect(shown.locator(".tb-plot")).to_contain_text("with open cards (20 situations)")
        assert "highest-trump,lowest-trump,4000" in browser.downloaded(page, "CSV", shown).read_text("utf-8")
        browser.press(page, "Add to guide", shown)
        browser.press(page, "Add to guide", page.locator(".st-key-card-example-1"))
        browser.go_to(page, "Guide")
        expect(page.locator(".st-key-card-item-0")).to_contain_text(finding)
        expect(page.locator(".st-key-card-item-1")).to_contain_text(" against ")
        expect(page.locator(".tb-warning")).to_have_count(0)
