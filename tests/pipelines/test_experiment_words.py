"""Every feature and choice against a plain restatement, which is given only what the player can see."""

from dataclasses import replace
from itertools import combinations

import pytest

import trickbook
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text, cards_in
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.state import State
from trickbook.engine.words import features
from trickbook.pipelines.experiments.design import read_experiment
from trickbook.pipelines.experiments.jobs import run_job
from trickbook.pipelines.words.conditions import Condition
from trickbook.pipelines.words.vocabulary import CHOICES, FEATURES, choices_for, features_for

RULES = list(map(Rules.of, ["rotterdam trump_source=drawn", "leiden", "kruisjassen", "tarneeb"]))
FIRST_LEAD = (Condition("trick", "=", "1"), Condition("place", "=", "1"))


def found(rules, most=40, **options):
    experiment = read_experiment(rules, {"try": "bot bot", "bots": "basic", **options})
    job = run_job(experiment, range(1, 1 + most // 4), most)
    for table, row, (trial, _) in zip(job.tables, job.features, job.trials, strict=True):
        case = dict(zip(features.FEATURES, row, strict=True)) | {"move": trial.move, "named": trial.named}
        yield case, View(State(rules, table, tuple(trial.hands.tolist())).seen_by(table.turn))


class View:
    """Cards are texts, such as `JH`."""

    def __init__(self, state):
        self.state, self.table, self.game, self.seat = state, state.table, game_of(state.rules), state.turn
        self.trump, self.held = SUITS[self.table.trump], list(map(card_text, cards_in(state.held(self.seat))))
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
        return restated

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
            "most-points": (following or self.side or self.legal, max),
            "highest": (following or self.legal, max),
            "lowest": (self.legal, min),
            "no-roem": (self.safe() if self.game.has_roem else [], min),
        }


def lowest_of_longest(view, cards):
    suits = [[card for card in cards if card[1] == suit] for suit in SUITS]
    return [min(suit, key=view.worth) for suit in suits if suit and len(suit) == max(map(len, suits))]


def test_the_vocabulary_names_what_the_engine_works_out():
    assert set(FEATURES) == set(features.FEATURES)
    for name, bits in (("holds", features.Holds), ("suit_holds", features.SuitHolds)):
        assert [word.replace("-", "_") for word in FEATURES[name].values] == list(bits._fields)


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES, ids=str)
def test_features_are_what_the_player_sees(rules):
    seen = [each for first in (1, 2, 4) for each in found(rules, 80, when=f"place=3 trick>={first}")]
    assert len(seen) == 240
    for case, view in seen:
        restated = view.features() | view.deal_so_far() | view.suit_at_hand(view.cards[0][1])
        for name in features_for(rules).keys() & restated.keys():
            wanted, words = restated[name], FEATURES[name].values
            got = {word for bit, word in enumerate(words) if case[name] >> bit & 1} if words else case[name]
            assert got == ({wanted} if isinstance(wanted, str) else wanted), (name, view.held, view.cards)
    assert features_for(rules).keys() - restated.keys() <= {
        "strength",
        "strongest_suit",
        "roem_cost",
        "suit_void",
    }


def test_on_a_lead_the_suit_at_hand_is_that_of_the_first_side_card():
    seen = list(
        found(Rules.of("tarneeb"), 200, when="decision=lead trick>=6", **{"try": "lowest highest-trump"})
    )
    for case, view in seen:
        wanted = view.suit_at_hand(card_text(case["move"])[1])
        assert (case["suit_length"], case["suit_rounds"]) == (wanted["suit_length"], wanted["suit_rounds"])
        assert case["suit_void"] == ("opponent" in wanted["suit_void"]) + 2 * (
            "partner" in wanted["suit_void"]
        )
    assert {case["suit_void"] for case, _ in seen} == {0, 1, 2, 3}


@pytest.mark.parametrize("kraken", ["all", "points"])
def test_a_kraak_is_a_defenders_and_changes_only_the_score(kraken):
    experiment = read_experiment(Rules.of(f"rotterdam kraken={kraken}"), {"try": "double pass"})
    job = run_job(experiment, range(1, 9), 200)
    doubled, plain = job.trials.T
    assert ((job.tables["turn"] - job.tables["maker"]) % 2 == 1).all() and len(job.tables) == 200
    assert (doubled["tricks"] == plain["tricks"]).all() and 0 < plain["made"].sum() < 200
    undoubled = run_job(replace(experiment, choices=("bot", "bot"), when=FIRST_LEAD), range(1, 9), 100)
    assert (abs(job.values[::2, 1]) == abs(undoubled.values[:, 0])).all()
    if kraken == "all":
        assert (job.values[:, 0] == 2 * job.values[:, 1]).all()
    else:
        assert (abs(job.values[:, 0]) >= 324).all() and not (doubled["ours"] * doubled["theirs"]).any()


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES, ids=str)
@pytest.mark.parametrize("when", ["decision=lead", "place>=2 trick>=2"])
def test_cards_are_those_that_the_choices_name(rules, when):
    [(_, view), *_] = found(rules, when=when)
    for name in view.choices().keys() & choices_for(rules).keys():
        seen = list(found(rules, when=when, **{"try": f"{name} bot"}))
        assert seen or (when == "decision=lead" and name in ("cheapest-winner", "finesse"))
        for case, view in seen:
            (cards, pick), card = view.choices()[name], card_text(case["move"])
            assert card in cards, (name, view.held, view.cards)
            assert pick is None or view.worth(card) == pick(map(view.worth, cards)), (name, view.held)


@pytest.mark.parametrize("rules", list(map(Rules.of, ["utrecht", "leiden", "tarneeb"])), ids=str)
def test_calls_are_the_cheapest_for_the_suit_that_the_choices_name(rules):
    honours = (
        game_of(rules).trump_ranks
        if game_of(rules).has_card_points
        else dict(zip("AKQJ", (4, 3, 2, 1), strict=True))
    )
    measures = {
        "longest-suit": len,
        "strongest-suit": lambda cards: sum(honours.get(card[0], 0) for card in cards),
        "suit-with-jack": lambda cards: len(cards) * any(card[0] == "J" for card in cards),
    }
    for name in measures.keys() & choices_for(rules).keys():
        seen = list(found(rules, **{"try": f"{name} bot"}))
        assert len(seen) == 40
        for case, view in seen:
            suit = SUITS[case["named"]]
            assert measures[name](view.suit(suit)) == max(measures[name](view.suit(each)) for each in SUITS)
            if view.state.is_calling:
                calls = [call_text(call) for call in view.state.legal_moves]
                assert call_text(case["move"]) == next(
                    call for call in calls if call.isdecimal() or call.endswith(suit)
                )


def test_a_bid_is_for_its_tricks_and_partners_suit_is_one_that_partner_showed():
    assert {call_text(case["move"]) for case, _ in found(Rules.of("tarneeb"), **{"try": "9 pass"})} == {"9"}
    seen = list(found(Rules.of("tarneeb"), **{"try": "partners-suit bot"}))
    assert len(seen) == 40 and CHOICES["bid-9"].label == "a bid of 9"
    for case, view in seen:
        led = [card[1] for seat, card in view.plays[::4] if seat == view.seat ^ 2 and card[1] != view.trump]
        assert card_text(case["move"])[1] == led[0]
