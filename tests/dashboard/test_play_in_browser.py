"""The card table, in a real browser of a phone's size."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import browsing, free_port, new_page, press, serving, settle, visit
from support.card_table import own_moves, play_to_the_end, tap
from support.runs import one, rows, run_of
from trickbook.dashboard.widgets.table_frames import contract_of, face
from trickbook.engine.core.cards import card_label, card_text, cards_in
from trickbook.engine.simulation import play_matches
from trickbook.pipelines.export import export_deals
from trickbook.pipelines.importing import import_file
from trickbook.pipelines.play.matches import recent_matches
from trickbook.pipelines.play.open_deal import open_deal
from trickbook.pipelines.store.database import Store

pytestmark = pytest.mark.slow
PHONE = 360, 740


def start(page, url):
    visit(page, url)
    page.get_by_role("button", name="Deal", exact=True).dblclick()
    expect(own_moves(page).first).to_be_visible()


def now(store):
    return open_deal(store, recent_matches(store)[0])


def cards_told(received, contract=""):
    """In any of the ways that Trickbook spells a card. A contract of 7♥ is spelt as a card is."""
    text = b" ".join(each if isinstance(each, bytes) else each.encode() for each in received).decode(
        errors="replace"
    )
    text = re.sub(r"\\u([0-9a-f]{4})", lambda found: chr(int(found[1], 16)), text)
    text = text.replace(contract, "")
    words = set(re.findall(r"(?<=[\"' =+])[2-9TJQKA][CDHS](?=[\"' &+])", text))
    return {
        card
        for card in cards_in(-1)
        if card_text(card) in words or card_label(card) in text or face(card)["name"] in text
    }


def play_a_deal(page, address, store, rules, received):
    start(page, f"{address}/play?rules={rules}")
    reloaded = double_tapped = False
    while (moves := own_moves(page)).count():
        deal = now(store)
        state, turns = deal.state, len(deal.own_moves)
        public = {*cards_in(state.hands[0] | state.table.gone), int(state.table.shown)} - {-1}
        assert cards_told(received, contract_of(state) if state.is_playing else "") == public
        assert not any(str(deal.match.seed).encode() in each for each in received if isinstance(each, bytes))
        assert moves.count() == len(state.legal_moves)
        if turns == 3 and not reloaded:
            page.reload()
            reloaded = True
        elif state.is_playing and not double_tapped:
            tap(moves.last, twice=True)
            own_moves(page)
            assert len(now(store).own_moves) == turns + 1
            double_tapped = True
        elif state.is_playing and (
            forbidden := [card for card in cards_in(state.held(0)) if state.rule_against(card)]
        ):
            page.get_by_role("button", name=face(forbidden[0])["name"]).click(
                force=True, position={"x": 12, "y": 20}
            )
            expect(page.locator(".tb-says")).to_have_text(state.rule_against(forbidden[0]))
            moves.first.press("Enter")
        else:
            tap(
                moves.first
                if state.is_playing or state.table.maker >= 0
                else moves.nth(int(moves.count() > 1))
            )
    assert reloaded and double_tapped
    assert cards_told(received) == set(cards_in(sum(now(store).state.hands)))
    expect(page.get_by_text("With veteran in your seat")).to_be_visible()
    assert page.locator('[data-testid="stMain"]').evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_deal_of_each_game_is_stored_once_and_no_hidden_card_is_sent(store, dashboard, tmp_path):
    with browsing() as browser:
        page, received = new_page(browser, *PHONE), []
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda payload: received.append(payload))
        )
        for rules in ("rotterdam", "kruisjassen", "tarneeb"):
            page.goto("about:blank")
            received.clear()
            play_a_deal(page, dashboard, store, rules, received)
        expect(page.locator(".tb-seat.tb-right .tb-card").first).to_have_accessible_name(
            re.compile("|".join(face(card)["name"] for card in cards_in(now(store).state.hands[1])))
        )
        page.get_by_role("link", name="Your score against the bots").click()
        expect(page.get_by_text(re.compile("Against a bot with the same cards, you end"))).to_be_visible()
    stored = rows(store, "SELECT game, origin, detail, helped FROM deals ORDER BY deal_id")
    assert stored == [(game, "played", "cards", False) for game in ("klaverjassen", "kruisjassen", "tarneeb")]
    assert one(store, "SELECT count(*) FROM sources") == 3
    export_deals(store, tmp_path / "out.jsonl")
    assert import_file(Store.at(tmp_path / "other.duckdb"), tmp_path / "out.jsonl").imported == 3


def test_a_hint_a_restart_a_take_back_and_the_review(store):
    port = free_port()
    with browsing() as browser:
        page = new_page(browser, *PHONE)
        with serving(store.path, port=port) as address:
            start(page, f"{address}/play?rules=rotterdam")
            while own_moves(page).count() == 1:
                tap(own_moves(page).first)
            press(page, "Hint")
            expect(page.get_by_text(re.compile("On average you (win|lose) the deal"))).to_be_visible()
            tap(own_moves(page).and_(page.locator(".tb-marked")))
            own_moves(page)
            before, hand = now(store), page.locator(".tb-moves").inner_html()
        with serving(store.path, port=port):
            page.reload()
            own_moves(page)
            assert page.locator(".tb-moves").inner_html() == hand
            press(page, "Take back")
            assert len(now(store).moves) < len(before.moves)
            play_to_the_end(page)
            page.get_by_role("link", name="Full review").click()
            expect(page.get_by_text("It was played with a hint")).to_be_visible()
            page.go_back()
            press(page, "Next deal")
            expect(page.get_by_text("deal 2 of 16")).to_be_visible()
    assert rows(store, "SELECT helped FROM deals") == [(True,)]


def test_a_visitor_enters_a_deal_in_a_hurry_and_only_its_link_opens_for_another(store):
    [deal] = play_matches(run_of("rotterdam"), range(1, 2), 1)
    store.revision()
    with serving(store.path, "--public") as address, browsing() as browser:
        page, other = new_page(browser, *PHONE), new_page(browser)
        visit(page, f"{address}/enter")
        group = page.get_by_role("group", name="Your move")
        group.get_by_role("button").nth(int(deal.dealer)).click()
        for call in deal.calls[: deal.calls_made].tolist():
            own_moves(page).nth(max(0, call - 1) - (own_moves(page).count() == 4)).click()
        own_moves(page).last.click()
        own_moves(page)
        press(page, "Undo")
        for card in deal.plays[: deal.cards_played]:
            group.get_by_role("button", name=face(card)["name"]).click()
        page.get_by_label("South", exact=True).fill("<b>Anna</b>")
        page.get_by_role("button", name="Store and review").dblclick()
        expect(page.get_by_role("heading", name="Deal 1 · Rotterdam")).to_be_visible()
        score = f"Score: {deal.score[0]} for <b>Anna</b> & North, {deal.score[1]} for West & East."
        expect(page.get_by_text(score)).to_be_visible()
        settle(page)
        press(page, "Share")
        visit(other, page.get_by_role("textbox", name="Link").input_value())
        expect(other.get_by_text(score)).to_be_visible()
        visit(other, page.url)
        expect(other.get_by_role("alert")).to_have_text("There is no deal 1.")

        start(page, f"{address}/play")
        settle(page)
        visit(other, page.url)
        expect(other.get_by_text("There is no match")).to_be_visible()
    assert rows(store, "FROM sources") == [] and not list(store.path.parent.glob("*.play"))
