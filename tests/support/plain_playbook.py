"""A playbook's decision in plain Python, from its TOML table, for the words in WORDS and CHOICES."""

import operator
import re

from support.plain_words import View
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS

OF_THE_HAND = {
    "trumps": range(1, 6),
    "side_aces": range(3),
    "voids": range(2),
    "singletons": range(2),
    "holds": ["trump-jack", "trump-ace", "top-trump", "stuk", "side-ace", "ace-king", "most-trumps"],
    "seat": ["forehand", "second", "third", "dealer"],
    "role": ["maker", "partner", "defender"],
    "trick": range(1, 8),
}
WORDS = OF_THE_HAND | {
    "decision": ["call", "trump", "lead", "follow", "discard"],
    "count": range(-3, 20),
    "place": range(1, 5),
    "trumps_out": range(7),
    "winning": ["partner", "opponent"],
    "can_win": ["yes", "no"],
    "suit_length": range(1, 5),
    "suit_rounds": range(2),
    "suit_holds": ["ace", "master", "guarded-king"],
}
CARDS = (
    "highest-trump lowest-trump side-ace side-master singleton cheapest-winner highest lowest any-side-card"
)
CHOICES = [*CARDS.split(), "bot"]
_SIGNS = {
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}


def decide(playbook, state):
    """The place of the rule that decides, or None, and the moves that it allows, as texts."""
    views = [_View(state, suit, playbook["count"]) for suit in SUITS]
    if state.is_playing:
        view = views[state.table.trump]
    elif state.table.offered >= 0 and state.table.passes < 4:
        view = views[state.table.offered]
    else:
        view = max(views, key=lambda each: (each.count, len(each.suit(each.trump)), each.strength()))
    for place, rule in enumerate(playbook["rule"]):
        if moves := view.moves(rule["when"].split(), rule["then"]):
            return place, moves
    return None, view.every_move


def _holds(condition, features):
    name, sign, wanted = re.fullmatch(r"(\w+)([!<>=]+)(.*)", condition).groups()
    if (value := features.get(name)) is None:
        return False
    if isinstance(value, str | set):
        return bool(({value} if isinstance(value, str) else value) & set(wanted.split(","))) == (sign == "=")
    return _SIGNS[sign](value, int(wanted))


class _View(View):
    def __init__(self, state, trump, count):
        super().__init__(state, trump)
        named = SUITS.__getitem__ if state.is_naming_trump else call_text
        self.every_move = self.legal if state.is_playing else list(map(named, state.legal_moves))
        self.known = known = self._features()
        terms = (
            (_holds(what, known) if "=" in what else known.get(what) or 0, each)
            for what, each in count.items()
        )
        self.count = known["count"] = sum(units * points for units, points in terms)

    def _features(self):
        state, table = self.state, self.table
        may_pass = state.is_calling and (state.rules.has_bids or "pass" in self.every_move)
        known = {
            "decision": "lead" if state.is_playing else "call" if may_pass else "trump",
            "trumps": len(self.suit(self.trump)),
            "side_aces": sum(card[0] == "A" for suit in self.side_suits for card in suit),
            "voids": sum(not suit for suit in self.side_suits),
            "singletons": sum(len(suit) == 1 for suit in self.side_suits),
            "holds": self.holds(),
            "seat": ["dealer", "forehand", "second", "third"][(self.seat - table.dealer) % 4],
            "trumps_out": sum(card[1] == self.trump for card in self.unseen),
        }
        if table.maker >= 0:
            known["role"] = {self.seat: "maker", self.seat ^ 2: "partner"}.get(table.maker, "defender")
        if state.is_playing:
            known |= {"trick": len(self.plays) // 4 + 1, "place": len(self.trick) + 1}
        if self.trick:
            winner, _ = max(self.trick, key=lambda play: self.power(play[1]))
            known["decision"] = "follow" if self.suit(self.cards[0][1]) else "discard"
            known["winning"] = "partner" if winner == self.seat ^ 2 else "opponent"
            known["can_win"] = "yes" if self.winners() else "no"
        return known

    def strength(self):
        if self.game.has_card_points:
            return sum(map(self.points, self.held))
        return sum("JQKA".find(card[0]) + 1 for card in self.held) + 2 * max(
            0, len(self.suit(self.trump)) - 4
        )

    def moves(self, when, then):
        if not self.state.is_playing:
            return self._calls(then) if all(_holds(each, self.known) for each in when) else []

        def fits(card):
            known = self.known | self.suit_at_hand((self.cards or [card])[0][1])
            return all(_holds(each, known) for each in when)

        self.legal = list(filter(fits, self.every_move))
        self.side = [card for card in self.legal if card[1] != self.trump]
        cards, pick = (self.legal, None) if then == "bot" else self.choices().get(then, ([], None))
        return [pick(cards, key=self.worth)] if cards and pick else cards

    def _calls(self, then):
        if then == "bot":
            return self.every_move
        if then == "pass":
            return ["pass"] if "pass" in self.every_move else []
        takes = [
            each
            for each in self.every_move
            if each == "play" or each.isdecimal() or each.endswith(self.trump)
        ]
        if then.startswith("bid-"):
            return [each for each in takes if each.rstrip(SUITS) == then[4:]]
        return takes[:1] if then == "play" else []
