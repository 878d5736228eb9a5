"""A playbook's decision in plain Python, from its TOML table."""

import operator
import re

from support.plain_words import View
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS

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
    table, suits = state.table, SUITS
    if state.is_playing or (table.offered >= 0 and table.passes < 4):
        suits = SUITS[table.trump if state.is_playing else table.offered]
    views = [_View(state, suit, playbook["count"]) for suit in suits]
    view = max(views, key=lambda each: (each.count, len(each.suit(each.trump)), each.known["strength"]))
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
        self.known = known = self.features()
        terms = (
            (_holds(what, known) if "=" in what else known.get(what) or 0, each)
            for what, each in count.items()
        )
        self.count = known["count"] = sum(units * points for units, points in terms)

    def moves(self, when, then):
        if not self.state.is_playing:
            return self._calls(then) if all(_holds(each, self.known) for each in when) else []

        def fits(card):
            known = self.known | self.suit_at_hand((self.cards or [card])[0][1])
            return all(_holds(each, known) for each in when)

        is_a_call = then in ("pass", "play", "cheapest-bid", *self.suits_to_name()) or then.startswith("bid-")
        return [] if is_a_call else self.cards_for(then, list(filter(fits, self.legal)))

    def _calls(self, then):
        if then in ("bot", "pass"):
            return [each for each in self.every_move if then in ("bot", each)]
        suit = self.trump
        if (cards := self.suits_to_name().get(then)) is not None:
            suit = cards[0][1] if cards else "no suit"
        elif then not in ("play", "cheapest-bid") and not then.startswith("bid-"):
            return []
        is_offered = self.table.offered >= 0 and suit == SUITS[self.table.offered]
        takes = [
            each
            for each in self.every_move
            if (each == "play" and is_offered) or (each.isdecimal() and suit in SUITS) or each.endswith(suit)
        ]
        if then.startswith("bid-"):
            return [each for each in takes if each.rstrip(SUITS) == then[4:]]
        return takes[:1]
