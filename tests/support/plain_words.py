"""A plain restatement of every feature and choice, which is given only what the player can see."""

from functools import cached_property
from itertools import combinations

from support import plain_rules
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text, cards_in
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import game_of

_TRUMPS = dict(zip("J9ATKQ", ("jack", "nine", "ace", "ten", "king", "queen"), strict=True))


def those_with_least(items, key):
    least = min(map(key, items), default=None)
    return [each for each in items if key(each) == least]


def yes_or_no(answer):
    return "yes" if answer else "no"


def true_ones(**facts):
    return {name.replace("_", "-") for name, is_so in facts.items() if is_so}


class View:
    """Cards are texts, such as `JH`. Before the first card, `trump` is the suit that the player has in mind."""

    def __init__(self, state, trump=None):
        self.state, self.table, self.game, self.seat = state, state.table, game_of(state.rules), state.turn
        self.trump = trump or SUITS[self.table.trump]
        self.partner, self.opponents = self.seat ^ 2, [(self.seat + 1) % 4, (self.seat + 3) % 4]
        self.held = list(map(card_text, cards_in(state.held(self.seat))))
        self.plays = [(seat, card_text(card)) for seat, card in state.plays]
        self.trick = self.plays[len(self.plays) // 4 * 4 :]
        self.cards = [card for _, card in self.trick]
        seen = [card for _, card in self.plays] + self.held
        self.unseen = [card for card in map(card_text, cards_in(self.game.pack)) if card not in seen]
        self.side_suits = [self.suit(suit) for suit in SUITS if suit != self.trump]
        self.legal = list(map(card_text, state.legal_moves)) if state.is_playing else []
        self.winner, self.best = max(self.trick, key=lambda play: self.power(play[1]), default=(None, None))

    def suit(self, suit, cards=None):
        return [card for card in (self.held if cards is None else cards) if card[1] == suit]

    def ranks(self, card):
        return self.game.trump_ranks if card[1] == self.trump else self.game.plain_ranks

    def points(self, card):
        return self.ranks(card)[card[0]]

    def height(self, card):
        return -list(self.ranks(card)).index(card[0])

    def worth(self, card):
        return card[1] == self.trump, self.points(card), self.height(card)

    def power(self, card):
        return plain_rules.power(self.state.rules, self.trump, self.cards[0][1], card)

    def above(self, card, cards=None):
        cards = self.unseen if cards is None else cards
        return [each for each in self.suit(card[1], cards) if self.height(each) > self.height(card)]

    def is_master(self, card):
        return not self.above(card, self.unseen + self.cards)

    def strength(self, cards):
        """Of cards that are all taken to be trumps, where that changes their points."""
        if self.game.has_card_points:
            return sum(self.game.trump_ranks[card[0]] for card in cards)
        return sum("JQKA".find(card[0]) + 1 for card in cards)

    def longest(self, cards):
        """Of two suits as long the stronger, and then the first."""
        return max((self.suit(suit, cards) for suit in SUITS), key=lambda own: (len(own), self.strength(own)))

    def suits_to_name(self):
        suits = list(map(self.suit, SUITS))
        return {
            "longest-suit": self.longest(self.held),
            "strongest-suit": max(suits, key=lambda own: (self.strength(own), len(own))),
            "suit-with-jack": self.longest([card for card in self.held if "J" + card[1] in self.held]),
        }

    def answers(self, seat):
        """The seat's cards that were no lead, each with the cards before it in its trick."""
        cards = [card for _, card in self.plays]
        return [
            (cards[at // 4 * 4 : at], card)
            for at, (who, card) in enumerate(self.plays)
            if who == seat and at % 4
        ]

    @cached_property
    def may_hold(self):
        """By seat, the unseen cards that would not have made one of its plays illegal."""

        def fits(unseen, answers):
            rules, trump = self.state.rules, self.trump
            return all(
                card in plain_rules.legal(rules, trump, trick, [card, unseen]) for trick, card in answers
            )

        answers = {seat: self.answers(seat) for seat in (*self.opponents, self.partner)}
        return {seat: [card for card in self.unseen if fits(card, own)] for seat, own in answers.items()}

    def threats_to(self, card):
        """The next opponent's cards that would beat it. That player follows suit unless known to be void."""
        cards = self.may_hold[self.opponents[0]] if len(self.cards) < 3 else []
        return [
            each
            for each in self.suit(self.cards[0][1], cards) or cards
            if self.power(each) > self.power(card)
        ]

    def winners(self):
        return [card for card in self.legal if self.cards and self.power(card) > self.power(self.best)]

    def roem(self, cards, to_come):
        """The most, with any cards of the suit led."""
        following = self.suit(cards[0][1], to_come)
        endings = (
            cards + list(more) for count in range(5 - len(cards)) for more in combinations(following, count)
        )
        rules = self.state.rules
        return max(
            plain_rules.roem(rules, self.trump, each)
            if len(each) == 4 or len({card[0] for card in each}) > 1
            else 0  # fewer than four of a kind
            for each in endings
        )

    def without_roem(self):
        return [card for card in self.legal if not self.roem([*self.cards, card], self.unseen)]

    def calls_of(self, *seats):
        return [call_text(call) for seat, call in self.state.calls if seat in seats]

    def called(self, *seats):
        calls = set(self.calls_of(*seats))
        return "bid" if calls - {"pass"} else "pass" if calls else "nothing"

    def suits_bid(self, *seats):
        return [call[-1] for call in self.calls_of(*seats) if call[0].isdecimal() and call[-1] in SUITS]

    def features(self):
        """Without those that do not apply at this moment, and those of the suit at hand."""
        found = self.moment() | self.hand() | self.calls()
        return (
            found | (self.deal_so_far() if self.legal else {}) | (self.trick_so_far() if self.trick else {})
        )

    def moment(self):
        state, table, us = self.state, self.table, self.seat % 2
        if state.is_playing:
            decision = "lead" if not self.trick else "follow" if self.suit(self.cards[0][1]) else "discard"
        else:
            may_pass = state.is_calling and (
                state.rules.has_bids or "pass" in map(call_text, state.legal_moves)
            )
            decision = "call" if may_pass else "trump"
        roles = {self.seat: "maker", self.partner: "partner", -1: None}
        return {
            "decision": decision,
            "seat": ["dealer", "forehand", "second", "third"][(self.seat - table.dealer) % 4],
            "role": roles.get(table.maker, "defender"),
            "our_score": table.totals[us],
            "their_score": table.totals[1 - us],
            "ahead": table.totals[us] - table.totals[1 - us],
            "deals_left": rulebook(state.rules).deals - table.deals_played,
        }

    def hand(self):
        trumps, side = (
            {card[0] for card in self.suit(self.trump)},
            [{card[0] for card in own} for own in self.side_suits],
        )
        holds = {f"trump-{_TRUMPS[rank]}" for rank in trumps & _TRUMPS.keys()} | true_ones(
            top_trump=any(map(self.is_master, self.suit(self.trump))),
            most_trumps=len(trumps) > len(self.suit(self.trump, self.unseen)),
            jack_and_nine=trumps >= set("J9"),
            jack_and_two=len(trumps) == 3 and trumps & set("J9") == {"J"},
            stuk=trumps >= set("KQ"),
            side_ace=any("A" in suit for suit in side),
            ace_ten=any(suit >= set("AT") for suit in side),
            ace_king=any(suit >= set("AK") for suit in side),
            bare_ten={"T"} in side,
        )
        return {name.replace("-", "_"): len(cards) for name, cards in self.suits_to_name().items()} | {
            "trumps": len(trumps),
            "holds": holds,
            "trump_honours": len(trumps & set(self.game.honours)),
            "side_aces": sum("A" in suit for suit in side),
            "side_kings": sum("K" in suit for suit in side),
            "side_jacks": sum("J" in suit for suit in side),
            "voids": sum(not suit for suit in side),
            "singletons": sum(len(suit) == 1 for suit in side),
            "strength": sum(map(self.points, self.held))
            if self.game.has_card_points
            else self.strength(self.held) + 2 * max(0, len(trumps) - 4),
        }

    def calls(self):
        return {
            "calls": len(self.state.calls),
            "bid": max(0, self.table.bid),
            "partner_called": self.called(self.partner),
            "opponents_called": self.called(*self.opponents),
            "trump_bid_by": true_ones(
                partner=self.trump in self.suits_bid(self.partner),
                opponent=self.trump in self.suits_bid(*self.opponents),
            ),
            "trumps_out": len(self.suit(self.trump, self.unseen)),
            "opponent_trumps": yes_or_no(
                any(self.suit(self.trump, self.may_hold[each]) for each in self.opponents)
            ),
        }

    def deal_so_far(self):
        table, us = self.table, self.seat % 2
        return {
            "trick": len(self.plays) // 4 + 1,
            "place": len(self.trick) + 1,
            "forced": yes_or_no(table.forced),
            "our_tricks": table.tricks[us],
            "their_tricks": table.tricks[1 - us],
            "our_points": table.points[us] + table.roem[us],
            "their_points": table.points[1 - us] + table.roem[1 - us],
            "tricks_needed": max(0, table.bid - table.tricks[table.maker % 2]),
            "pit": true_ones(ours=not table.tricks[1 - us], theirs=not table.tricks[us]),
        }

    def trick_so_far(self):
        led, safe = self.cards[0][1], min(self.without_roem(), key=self.worth, default=None)
        return {
            "led": "trump" if led == self.trump else "side",
            "winning": "partner" if self.winner == self.partner else "opponent",
            "winning_card": "ruff"
            if self.best[1] != led
            else "beatable"
            if self.above(self.best)
            else "master",
            "safe": yes_or_no(self.winner == self.partner and not self.threats_to(self.best)),
            "can_win": yes_or_no(self.winners()),
            "points": sum(map(self.points, self.cards)),
            "roem_open": self.roem(self.cards, self.unseen + self.held),
            "roem_cost": safe and self.points(safe) - self.points(min(self.legal, key=self.worth)),
        }

    def suit_at_hand(self, suit):
        ranks = {card[0] for card in self.suit(suit)}
        void = [seat for seat, cards in self.may_hold.items() if not self.suit(suit, cards)]
        names = dict.fromkeys(self.opponents, "opponent") | {self.partner: "partner"}
        return {
            "suit_holds": true_ones(
                ace="A" in ranks,
                master=any(map(self.is_master, self.suit(suit))),
                ace_queen=ranks >= set("AQ") and "K" + suit in self.unseen,
                guarded_king=ranks > {"K"} and "A" not in ranks,
                guarded_ten=ranks > {"T"} and "A" not in ranks,
            ),
            "suit_length": len(ranks),
            "suit_rounds": sum(card[1] == suit for _, card in self.plays[: len(self.plays) // 4 * 4 : 4]),
            "suit_void": {names[seat] for seat in void},
            "suit_ruff": {names[seat] for seat in void if self.suit(self.trump, self.may_hold[seat])},
        }

    def cards_for(self, choice, legal=None):
        """Those of `legal` that a choice may come to: several where they are worth the same, or the bot picks."""
        legal = self.legal if legal is None else legal
        trumps = self.suit(self.trump, legal)
        side = [card for card in legal if card not in trumps]
        following = self.suit(self.cards[0][1], legal) if self.cards else []
        winners = [card for card in self.winners() if card in legal]
        aces = [card[1] for card in self.held if card[0] == "A"]
        tens, low = (
            [card for card in side if card[0] == "T"],
            [card for card in side if not self.is_master(card)],
        )

        def lowest(cards):
            return those_with_least(cards, self.worth)

        def dearest(cards):
            return [card for card in cards if self.worth(card) == max(map(self.worth, cards))]

        def highest(cards):
            return those_with_least(cards, lambda card: (card[1] != self.trump, -self.height(card)))

        def from_longest(cards):
            return lowest(self.longest(cards))

        def drawing():
            tops = [card for card in highest(trumps) if not self.above(card)]
            return [] if self.cards else tops or self.sequence_tops(trumps) or lowest(trumps)

        return {
            "bot": lambda: legal,
            "any-trump": lambda: trumps,
            "any-side-card": lambda: side,
            "highest-trump": lambda: highest(trumps),
            "lowest-trump": lambda: lowest(trumps),
            "side-ace": lambda: [card for card in side if card[0] == "A"],
            "side-master": lambda: dearest([card for card in side if card not in low]),
            "side-ten": lambda: [card for card in tens if card in low] or tens,
            "singleton": lambda: lowest([card for card in side if len(self.suit(card[1])) == 1]),
            "low-from-longest": lambda: from_longest(side),
            "low-from-ace": lambda: from_longest(
                [card for card in side if card[1] in aces and self.suit(card[1], low)]
            ),
            "low-without-ace": lambda: from_longest([card for card in side if card[1] not in aces]),
            "low-from-shortest": lambda: lowest(those_with_least(low, lambda card: len(self.suit(card[1])))),
            "partners-suit": lambda: lowest([card for card in legal if card[1] in self.partners_suits()]),
            "cheapest-winner": lambda: lowest(winners),
            "finesse": lambda: lowest(
                [card for card in following if card in winners and self.is_finesse(card)]
            ),
            "best-winner": lambda: lowest(self.hardest_to_beat(winners)),
            "sure-winner": lambda: self.by_gift([card for card in winners if not self.threats_to(card)], 1),
            "smear": lambda: self.by_gift((side or legal) if self.cards else [], 1),
            "spare-card": lambda: self.by_gift(legal, -1),
            "draw-trumps": drawing,
            "top-of-sequence": lambda: highest(self.sequence_tops(side)),
            "most-points": lambda: dearest(following or side or legal),
            "highest": lambda: highest(following or legal),
            "lowest": lambda: lowest(legal),
            "no-roem": lambda: lowest([card for card in self.without_roem() if card in legal]),
        }[choice]()

    def partners_suits(self):
        """Seinen: on our trick a discarded 7, 8 or 9 shows the ace of its suit, and an ace shows the ten."""
        shown = [
            ("T" if card[0] == "A" else "A") + card[1]
            for trick, card in self.answers(self.partner) * rulebook(self.state.rules).has_signals
            if card[0] in "789A"
            and card[1] not in (self.trump, trick[0][1])
            and plain_rules.winning_index(self.state.rules, self.trump, trick) == len(trick) - 2
        ]
        led = [card[1] for seat, card in self.plays[::4] if seat == self.partner]
        others = [suit for suit in led + self.suits_bid(self.partner) if suit != self.trump]
        return [card[1] for card in shown if card in self.unseen + self.held] or others[:1]

    def is_finesse(self, card):
        return len(self.cards) < 3 and len(self.above(card)) == 1 and self.above(*self.above(card), self.held)

    def hardest_to_beat(self, winners):
        best = those_with_least(winners, lambda card: len(self.threats_to(card)))
        is_partners = self.winner == self.partner
        return [
            card
            for card in best
            if not is_partners or len(self.threats_to(card)) < len(self.threats_to(self.best))
        ]

    def sequence_tops(self, cards):
        suits = [sorted(self.suit(suit, cards), key=self.height) for suit in SUITS]
        return [
            own[-1] for own in suits if own[1:] and len(self.above(own[-1])) == len(self.above(own[-2])) <= 2
        ]

    def by_gift(self, cards, sign):
        """Those that add most to the trick, or with -1 least, beside what they are worth to keep. In ninths."""

        def cost(card):
            gift = 9 * self.points(card) + self.likely_roem([*self.cards, card])
            is_trump, points, height = self.worth(card)
            length = len(self.suit(card[1]))
            return 9 * self.worth_keeping(card) - sign * gift, -length, is_trump, points, height

        return those_with_least(cards, cost)

    def likely_roem(self, cards):
        """In ninths. Each card of the suit led that a run or stuk lacks has one chance in three."""
        if len(cards) == 4 or not self.game.has_roem:
            return 9 * plain_rules.roem(self.state.rules, self.trump, cards)
        led, total = cards[0][1], 0
        runs = [
            ("789TJQKA"[low : low + size], led, roem)
            for size, roem in ((3, 20), (4, 10))
            for low in range(9 - size)
        ]
        for ranks, suit, roem in [*runs, ("QK", self.trump, 20)]:
            missing = {rank + suit for rank in ranks} - set(cards)
            if missing <= set(self.suit(led, self.unseen)) and len(missing) <= min(
                4 - len(cards), 2, len(ranks) - 1
            ):
                total += roem * 3 ** (2 - len(missing))
        return total

    def worth_keeping(self, card):
        """A trump is 8 and a master 14, or 4 beside another in a game with points. A guard is 4, and a deep one 2."""
        others, has_points = [each for each in self.suit(card[1]) if each != card], self.game.has_card_points
        above, above_best = len(self.above(card)), min((len(self.above(each)) for each in others), default=9)
        is_trump, depth = card[1] == self.trump, 1 if has_points else 2
        if not above:
            return 22 * is_trump + (4 if has_points and not above_best else 14)
        worth = 8 * is_trump + (0 if has_points else {1: 7, 2: 3}.get(above, 0))
        guards = above_best < above and above_best <= depth and (above_best == len(others) or not self.cards)
        return worth + guards * (2 if above_best == 2 else 4)
