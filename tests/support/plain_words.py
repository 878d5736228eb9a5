"""A plain restatement of the features and choices, which is given only what the player can see."""

from itertools import combinations

import trickbook
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text, cards_in
from trickbook.engine.games.rules import game_of


class View:
    """Cards are texts, such as `JH`."""

    def __init__(self, state, trump=None):
        self.state, self.table, self.game, self.seat = state, state.table, game_of(state.rules), state.turn
        self.trump = trump or SUITS[self.table.trump]
        self.held = list(map(card_text, cards_in(state.held(self.seat))))
        self.plays = [(seat, card_text(card)) for seat, card in state.plays]
        self.trick = self.plays[len(self.plays) // 4 * 4 :]
        self.cards = [card for _, card in self.trick]
        gone = [card for _, card in self.plays]
        self.unseen = [
            card for card in map(card_text, cards_in(self.game.pack)) if card not in gone + self.held
        ]
        self.side_suits = [self.suit(suit) for suit in SUITS if suit != self.trump]
        self.legal = list(map(card_text, state.legal_moves)) if state.is_playing else []
        self.side = [card for card in self.legal if card[1] != self.trump]

    def suit(self, suit):
        return [card for card in self.held if card[1] == suit]

    def ranks(self, card):
        return self.game.trump_ranks if card[1] == self.trump else self.game.plain_ranks

    def points(self, card):
        return self.ranks(card)[card[0]]

    def height(self, card):
        return -list(self.ranks(card)).index(card[0])

    def worth(self, card):
        return card[1] == self.trump, self.points(card), self.height(card)

    def power(self, card):
        return card[1] == self.trump, card[1] == self.cards[0][1], self.height(card)

    def is_master(self, card):
        rivals = [each for each in self.unseen + self.cards if each[1] == card[1]]
        return all(self.height(each) <= self.height(card) for each in rivals)

    def winners(self):
        return [
            card for card in self.legal if self.cards and self.power(card) > max(map(self.power, self.cards))
        ]

    def roem(self, cards, to_come):
        """The most, with any cards of the suit led."""
        following = [card for card in to_come if card[1] == cards[0][1]]
        endings = (
            cards + list(more) for count in range(5 - len(cards)) for more in combinations(following, count)
        )
        return max(self.roem_of(each) for each in endings)

    def roem_of(self, cards):
        if len(cards) == 4:
            return trickbook.roem(self.state.rules, cards, trump=self.trump).points
        run = any(
            {rank + cards[0][1] for rank in "789TJQKA"[low : low + 3]} == set(cards) for low in range(6)
        )
        return 20 * run + 20 * ({"K" + self.trump, "Q" + self.trump} <= set(cards))

    def safe(self):
        return [card for card in self.legal if not self.roem([*self.cards, card], self.unseen)]

    def called(self, seats):
        calls = {call_text(call) for seat, call in self.state.calls if seat in seats}
        return "bid" if calls - {"pass"} else "pass" if calls else "nothing"

    def holds(self):
        trumps, side = (
            {card[0] for card in self.suit(self.trump)},
            [{card[0] for card in suit} for suit in self.side_suits],
        )
        named = dict(zip("J9ATKQ", ("jack", "nine", "ace", "ten", "king", "queen"), strict=True))
        facts = {f"trump-{name}": rank in trumps for rank, name in named.items()} | {
            "top-trump": any(map(self.is_master, self.suit(self.trump))),
            "most-trumps": len(trumps) > sum(card[1] == self.trump for card in self.unseen),
            "jack-and-nine": trumps >= set("J9"),
            "jack-and-two": len(trumps) == 3 and trumps & set("J9") == {"J"},
            "stuk": trumps >= set("KQ"),
            "side-ace": any("A" in suit for suit in side),
            "ace-ten": any(suit >= set("AT") for suit in side),
            "ace-king": any(suit >= set("AK") for suit in side),
            "bare-ten": {"T"} in side,
        }
        return {name for name, is_so in facts.items() if is_so}

    def features(self):
        """At the third card of a trick."""
        (winner, best), table, us = (
            max(self.trick, key=lambda play: self.power(play[1])),
            self.table,
            self.seat % 2,
        )
        lengths = [len(self.suit(suit)) for suit in SUITS]
        return {
            "decision": "follow" if self.suit(self.cards[0][1]) else "discard",
            "trick": len(self.plays) // 4 + 1,
            "seat": ["dealer", "forehand", "second", "third"][(self.seat - table.dealer) % 4],
            "place": len(self.trick) + 1,
            "role": {self.seat: "maker", self.seat ^ 2: "partner"}.get(table.maker, "defender"),
            "trumps": len(self.suit(self.trump)),
            "holds": self.holds(),
            "side_aces": sum(card[0] == "A" for suit in self.side_suits for card in suit),
            "side_kings": sum(card[0] == "K" for suit in self.side_suits for card in suit),
            "trump_honours": sum(card[0] in "AKQ" for card in self.suit(self.trump)),
            "side_jacks": sum(card[0] == "J" for suit in self.side_suits for card in suit),
            "voids": sum(not suit for suit in self.side_suits),
            "singletons": sum(len(suit) == 1 for suit in self.side_suits),
            "longest_suit": max(lengths),
            "suit_with_jack": max(
                length * ("J" + suit in self.held) for suit, length in zip(SUITS, lengths, strict=True)
            ),
            "calls": len(self.state.calls),
            "bid": table.bid,
            "partner_called": self.called([self.seat ^ 2]),
            "opponents_called": self.called([1 - us, 3 - us]),
            "forced": "yes" if table.forced else "no",
            "trumps_out": sum(card[1] == self.trump for card in self.unseen),
            "led": "trump" if self.cards[0][1] == self.trump else "side",
            "winning": "partner" if winner % 2 == us else "opponent",
            "winning_card": "ruff"
            if best[1] != self.cards[0][1]
            else "master"
            if self.is_master(best)
            else "beatable",
            "can_win": "yes" if self.winners() else "no",
            "points": sum(map(self.points, self.cards)),
            "roem_open": self.game.has_roem and self.roem(self.cards, self.unseen + self.held),
            "our_score": table.totals[us],
            "their_score": table.totals[1 - us],
            "ahead": table.totals[us] - table.totals[1 - us],
            "deals_left": 16 - table.deals_played,
            "choices": "same",
        }

    def deal_so_far(self):
        table, us = self.table, self.seat % 2
        return {
            "our_tricks": table.tricks[us],
            "their_tricks": table.tricks[1 - us],
            "our_points": table.points[us] + table.roem[us],
            "their_points": table.points[1 - us] + table.roem[1 - us],
            "tricks_needed": max(0, table.bid - table.tricks[table.maker % 2]),
            "pit": {side for side, other in (("ours", 1 - us), ("theirs", us)) if not table.tricks[other]},
        }

    def suit_at_hand(self, suit):
        ranks, tricks = {card[0] for card in self.suit(suit)}, range(0, len(self.plays), 4)
        rounds = [self.plays[start : start + 4] for start in tricks if self.plays[start][1][1] == suit]
        holds = {
            "ace": "A" in ranks,
            "master": any(map(self.is_master, self.suit(suit))),
            "ace-queen": ranks >= set("AQ") and "K" + suit in self.unseen,
            "guarded-king": ranks > {"K"} and "A" not in ranks,
            "guarded-ten": ranks > {"T"} and "A" not in ranks,
        }
        void = {seat for trick in rounds for seat, card in trick if card[1] != suit}
        void |= set() if any(card[1] == suit for card in self.unseen) else set(range(4))
        restated = {
            "suit_holds": {name for name, is_so in holds.items() if is_so},
            "suit_length": len(ranks),
            "suit_rounds": sum(len(trick) == 4 for trick in rounds),
        }
        if not self.game.has_card_points:  # a duty to trump tells more than who failed to follow suit
            others = void - {self.seat}
            restated["suit_void"] = {"partner" if seat == self.seat ^ 2 else "opponent" for seat in others}
            ruffers = [seat for seat in others if self.may_hold(seat, self.trump)]
            restated["suit_ruff"] = {"partner" if seat == self.seat ^ 2 else "opponent" for seat in ruffers}
            opponents = (self.seat + 1) % 4, (self.seat + 3) % 4
            restated["opponent_trumps"] = (
                "yes" if any(self.may_hold(each, self.trump) for each in opponents) else "no"
            )
            if self.trick:
                winner, best = max(self.trick, key=lambda play: self.power(play[1]))
                restated["safe"] = "yes" if winner == self.seat ^ 2 and self.is_safe(best) else "no"
        return restated

    def may_hold(self, seat, suit):
        """The unseen cards of a suit, unless the seat has failed to follow it."""
        leads = [self.plays[index // 4 * 4][1][1] for index in range(len(self.plays))]
        failed = any(
            who == seat and led == suit != card[1] for led, (who, card) in zip(leads, self.plays, strict=True)
        )
        return [] if failed else [card for card in self.unseen if card[1] == suit]

    def is_safe(self, card):
        following, ruffs = (
            self.may_hold((self.seat + 1) % 4, suit) for suit in (self.cards[0][1], self.trump)
        )
        return len(self.cards) == 3 or all(self.power(each) < self.power(card) for each in following or ruffs)

    def sequence_tops(self):
        def above(card):
            return sum(each[1] == card[1] and self.height(each) > self.height(card) for each in self.unseen)

        suits = [sorted((card for card in self.side if card[1] == suit), key=self.worth) for suit in SUITS]
        return [suit[-1] for suit in suits if suit[1:] and above(suit[-1]) == above(suit[-2]) <= 2]

    def in_shortest(self):
        low = [card for card in self.side if not self.is_master(card)]
        return [
            card for card in low if len(self.suit(card[1])) == min(len(self.suit(each[1])) for each in low)
        ]

    def finesses(self):
        def above(card, cards):
            return [each for each in cards if each[1] == card[1] and self.height(each) > self.height(card)]

        following = [card for card in self.winners() if card[1] == self.cards[0][1] and len(self.cards) < 3]
        missing = {card: above(card, self.unseen) for card in following}
        return [card for card in following if len(missing[card]) == 1 and above(missing[card][0], self.held)]

    def choices(self):
        """For each, the cards that it may be, and whether it is the cheapest or the dearest of those."""
        trumps, aces = (
            [card for card in self.legal if card[1] == self.trump],
            {card[1] for card in self.held if card[0] == "A"},
        )
        following = [card for card in self.legal if self.cards and card[1] == self.cards[0][1]]
        return {
            "highest-trump": (trumps, max),
            "lowest-trump": (trumps, min),
            "any-trump": (trumps, None),
            "any-side-card": (self.side, None),
            "side-ace": ([card for card in self.side if card[0] == "A"], min),
            "side-master": (list(filter(self.is_master, self.side)), max),
            "side-ten": ([card for card in self.side if card[0] == "T"], min),
            "singleton": ([card for card in self.side if len(self.suit(card[1])) == 1], min),
            "low-from-longest": (lowest_of_longest(self, self.side), None),
            "low-from-ace": (
                lowest_of_longest(
                    self,
                    [
                        card
                        for card in self.side
                        if card[1] in aces and not all(map(self.is_master, self.suit(card[1])))
                    ],
                ),
                None,
            ),
            "low-without-ace": (
                lowest_of_longest(self, [card for card in self.side if card[1] not in aces]),
                None,
            ),
            "cheapest-winner": (self.winners(), min),
            "finesse": (self.finesses(), min),
            "best-winner": (self.winners(), None),
            "top-of-sequence": (self.sequence_tops(), max),
            "low-from-shortest": (self.in_shortest(), min),
            "sure-winner": (
                [card for card in self.winners() if self.game.has_card_points or self.is_safe(card)],
                None,
            ),
            "most-points": (following or self.side or self.legal, max),
            "highest": (following or self.legal, max),
            "lowest": (self.legal, min),
            "no-roem": (self.safe() if self.game.has_roem else [], min),
        }


def lowest_of_longest(view, cards):
    suits = [[card for card in cards if card[1] == suit] for suit in SUITS]
    return [min(suit, key=view.worth) for suit in suits if suit and len(suit) == max(map(len, suits))]
