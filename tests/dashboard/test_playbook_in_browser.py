"""An author writes a playbook from lists, tests it, and takes its card."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from support.browser import browsing, downloaded, go_to, new_page, pick, press, settle, visit
from trickbook.engine.bots.settings import Bot
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.playbooks.naming import saved_playbooks
from trickbook.pipelines.playbooks.strategy_card import price
from trickbook.pipelines.playbooks.testing import try_playbook, usual_matches

pytestmark = pytest.mark.slow
WRITTEN = [
    {"when": "decision=call count>=10", "then": "play"},
    {"when": "decision=lead role=maker", "then": "highest-trump"},
    {"when": "decision=lead", "then": "side-ace"},
]


def test_three_rules_are_written_tested_reloaded_and_printed(store, dashboard):
    with browsing() as browser:
        page = new_page(browser)
        visit(page, f"{dashboard}/playbook?deals=400")
        press(page, "New")
        pick(page, "Give points for", "each trump")
        points = page.get_by_role("spinbutton", name="each trump")
        points.fill("3")
        points.press("Enter")
        settle(page)
        press(page, "Add a rule for the cards")
        pick(page, "Add a condition", "Role")
        press(page, "Add a rule for the cards")
        pick(page, "Then choose", "a side ace")
        press(page, "Add a rule for the calls")
        expect(page.locator(".st-key-card-strategy-card")).to_have_count(0)

        press(page, re.compile(r"Test$"))
        [playbook], rules = saved_playbooks(store), Rules.of("rotterdam")
        assert playbook.table["rule"] == WRITTEN and playbook.table["count"] == {"trumps": 3}
        result = try_playbook(playbook, rules, Bot.of("veteran"), 400, usual_matches(rules, 400))
        card = page.locator(".st-key-card-strategy-card")
        expect(card).to_contain_text(price(result))

        page.reload()
        settle(page)
        expect(card).to_contain_text("As the maker, lead your highest trump.")
        expect(page.locator(".st-key-card-playbook-steps")).to_be_visible()
        picture = downloaded(page, "SVG", card).read_text("utf-8")
        assert all(
            words in picture for words in ("My playbook", "each trump", "Lead a side ace", price(result)[:30])
        )
        assert tomllib.loads(downloaded(page, "Save as file").read_text("utf-8"))["rule"] == WRITTEN

        # The guide keeps the playbook as it was.
        press(page, "Add to guide", card)
        press(page, "Edit", page.locator(".st-key-card-rules [class*='st-key-rule-']").last)
        press(page, "Remove the rule")
        expect(card).to_have_count(0)
        go_to(page, "Guide")
        expect(page.locator(".tb-listing")).to_contain_text("Lead a side ace")
        expect(page.locator(".tb-warning")).to_have_count(0)
