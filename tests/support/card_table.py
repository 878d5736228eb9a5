"""A person at the card table, with or without a browser."""

from functools import partial

from trickbook.engine.games.rules import Rules
from trickbook.pipelines.play.matches import load_match, start_match
from trickbook.pipelines.play.open_deal import OpenDeal, bots_move, change_deal, open_deal

# A tap on the cloth brings the next card at once. The table ignores what may be half of a double tap.
_HURRY = """async (table) => {
    while (table.ariaBusy !== "false" || performance.now() - table.tappedAt < 410) {
        table.querySelector(".tb-felt").click();
        await new Promise((resume) => setTimeout(resume, 15));
    }
}"""


def own_moves(page, label="Your move"):
    """The enabled buttons, once the bots have played."""
    page.locator(".tb-table").evaluate(_HURRY)
    return page.get_by_role("group", name=label).locator("button:enabled")


def tap(button, *, twice=False):
    """On the part of a card that the next one leaves free."""
    (button.dblclick if twice else button.click)(position={"x": 12, "y": 20})


def play_to_the_end(page):
    while (moves := own_moves(page)).count():
        tap(moves.first)


class Person:
    def __init__(self, store, rules, bot="veteran", name=""):
        self.store, self.source_id = store, start_match(store, Rules.of(rules), bot, name)
        self.match = partial(load_match, store, self.source_id)

    @property
    def deal(self):
        return open_deal(self.store, self.match())

    def do(self, change):
        change_deal(self.store, self.match, change)

    def finish(self, like="veteran"):
        """Play the deal out as this bot would."""

        def play(deal):
            while not deal.state.is_over:
                own = deal.state.turn == 0
                deal = deal.after(bots_move(like if own else deal.match.bot, deal.state))
            return deal

        self.do(play)
        return self.deal

    def play_deals(self, count, like="veteran"):
        for _ in range(count):
            self.do(OpenDeal.next_deal)
            yield self.finish(like)
