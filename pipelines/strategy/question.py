"""Reading what a player asks: the hand, the seat, what has been called and played, and the match score."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from trickbook.engine.bots.settings import DEFAULT_BOTS, Lineup
from trickbook.engine.core.calls import PASS, PLAY, SUIT_CALL, parse_call
from trickbook.engine.core.cards import (
    SUIT_NAMES,
    SUIT_WIDTH,
    SUITS,
    card_text,
    cards_in,
    mask_of,
    parse_card,
    parse_cards,
    parse_suit,
)
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.errors import IllegalError, UsageError
from trickbook.engine.games.match import is_finished
from trickbook.engine.games.options import bad_choice
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, listed, tr
from trickbook.engine.public import check_distinct
from trickbook.engine.state import State, offers_a_suit
from trickbook.engine.trials.sample_hands import ODD_CALL
from trickbook.engine.trials.situation import Situation, dice_for
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.strategy.tables import read_bots

SEATS = (later("forehand"), later("second"), later("third"), later("dealer"))
DEALER = 3
NO_PLAYS = "none"  # asks for the opening lead where an empty text cannot
_SCORE = re.compile(r"(?P<ours>-?[0-9]{1,5})[, ]+(?P<theirs>-?[0-9]{1,5})(?:[, ]+(?P<deal>[0-9]{1,3}))?")


@dataclass(frozen=True)
class AdviceRequest:
    """Seat 0 is forehand, and the player who asks is in turn. Equal questions share an answer."""

    state: State = field(compare=False, repr=False)
    bots: Lineup = DEFAULT_BOTS
    for_match: bool = False  # the measure is the chance of winning the match, and not this deal's score
    _identity: object = field(init=False)  # all that the player sees, as plain values

    def __post_init__(self) -> None:
        table = self.state.table
        seen = table.turn, table.offered, table.shown, table.trump, table.deals_played, *table.totals
        identity = self.rules, self.state.hands, *self.state.calls, *self.state.plays, tuple(map(int, seen))
        object.__setattr__(self, "_identity", identity)

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def situation(self) -> Situation:
        return Situation(self.state, self.bots)

    def fitting_deals(self, count: int, dice: Dice) -> Array:
        """Up to `count`. Those that do not fit the calls are used only where hardly any do."""
        trials = self.situation.draw(count, dice)
        fitting = trials[trials["misfit"] < ODD_CALL]
        return fitting if len(fitting) >= max(ENOUGH, len(trials) // 4) else trials


def fit_the_calls(trials: Array) -> bool:
    """False if some of these deals only come near to fitting the calls."""
    return bool((trials["misfit"] < ODD_CALL).all())


def ask(
    rules: Rules,
    hand: str,
    seat: str = "",
    calls: str = "",
    offered: str = "",
    *,
    trump: str = "",
    plays: str | None = None,
    score: str = "",
    bots: str = "",
) -> AdviceRequest:
    """Without calls, those before the seat have passed. With a trump or plays, the question is about a card."""
    held = mask_of(check_distinct(rules, parse_cards(hand)))
    if plays is None and not trump:
        question = take_seat(rules, seat, calls, read_offered(rules, offered), score, bots)
        return replace(question, state=_with_hand(question.state, question.state.turn, held))
    lead = first_lead(after_calls(rules, calls, read_offered(rules, offered)), trump)
    cards, names = read_plays(rules, plays or ""), list(map(tr, SEATS))
    state = lead.after(*cards, players=names)
    if state.is_over:
        raise UsageError(tr("The deal is over."))
    if read_seat(seat) not in (None, state.turn):
        raise UsageError(
            tr("After these cards the turn is with another seat: {seat}.", seat=names[state.turn])
        )
    # The player's own cards among the plays may be left out of the hand.
    held |= int(state.table.gone_from[state.turn])
    state = _with_hand(lead, state.turn, held).after(*cards, players=names)
    return AdviceRequest(_at_score(state, score), read_bots(bots), bool(score))


def ask_by_options(rules: Rules, options: Mapping[str, str]) -> AdviceRequest:
    """From a chart's options, in which empty `plays` ask about a call."""
    named = {key: options[key] for key in ("seat", "calls", "offered", "trump", "score", "bots")}
    return ask(rules, options["hand"], **named, plays=options["plays"] or None)


def take_seat(
    rules: Rules, seat: str, calls: str, offered: int, score: str = "", bots: str = ""
) -> AdviceRequest:
    """A question about a call, which has no hand yet."""
    place, state = read_seat(seat), after_calls(rules, calls, offered)
    if not game_of(rules).has_calls:
        state = state.with_table(turn=place or 0)
    elif place not in (None, state.turn) and not state.calls:
        if not can_pass(rules):
            message = later("Under these rules only one seat has a choice to make: {seat}.")
            raise UsageError(tr(message, seat=tr(SEATS[state.turn])))
        state = state.after(*[PASS] * passes_before(rules, place or 0))
    if state.is_over or state.is_playing:
        hint = " " + tr("For advice on a card, give the plays so far, or none.") if state.is_playing else ""
        raise UsageError(tr("After these calls there is nothing left to choose.") + hint)
    if state.is_drawing:
        raise UsageError(tr("After four passes a second suit is drawn, so there is nothing to choose."))
    if place not in (None, state.turn):
        message = later(
            "After these calls the turn is with another seat: {seat}. Give every call, from the first on."
        )
        raise UsageError(tr(message, seat=tr(SEATS[state.turn])))
    return AdviceRequest(_at_score(state, score), read_bots(bots), bool(score))


def first_seat(rules: Rules) -> int:
    """The seat that calls first."""
    return State.start(rules, dealer=DEALER).turn


def passes_before(rules: Rules, seat: int) -> int:
    return (seat - first_seat(rules)) % 4


def after_calls(rules: Rules, calls: str, offered: int) -> State:
    """A suit may follow an auction, as the trump that its winner names."""
    state = State.start(rules, dealer=DEALER, offered=offered)
    for position, call in enumerate(map(parse_call, calls.replace(",", " ").split()), 1):
        if state.is_naming_trump and call - SUIT_CALL in range(len(SUITS)):
            state = state.after(call - SUIT_CALL)
        elif state.is_calling:
            state = state.after(call)
        else:
            raise IllegalError(
                tr("Call {position} comes when there is nothing left to call for.", position=position)
            )
    return state


def first_lead(state: State, trump: str) -> State:
    """Finish the calls: the last bid stands, and without an auction the player in turn takes `trump`."""
    rules, shown = state.rules, UNKNOWN
    if not game_of(rules).has_calls and len(trump.strip()) > 1:
        [shown] = check_distinct(rules, [parse_card(trump)])
    suit = shown // SUIT_WIDTH if shown != UNKNOWN else parse_suit(trump) if trump else UNKNOWN
    while state.is_calling and state.table.maker != UNKNOWN:
        state = state.after(PASS)
    if state.is_over or (state.is_calling and rules.has_bids):
        raise UsageError(tr("Nobody has bid, so no card can be played. Give the calls."))
    if not state.is_playing and suit == UNKNOWN:
        raise UsageError(tr("trump is missing. Give C, D, H or S."))
    if not game_of(rules).has_calls:
        state = state.with_table(shown=shown).with_contract(DEALER, suit)
    elif not state.is_playing:
        state = state.after(
            suit if state.is_naming_trump else PLAY if PLAY in state.legal_moves else SUIT_CALL + suit
        )
    if suit not in (UNKNOWN, state.table.trump):
        raise UsageError(tr("The calls make {suit} trump.", suit=tr(SUIT_NAMES[state.table.trump])))
    return state


def random_hand(rules: Rules, seed: int) -> tuple[str, str]:
    """A hand, and a suit to offer if the rules do that."""
    trial = Situation(State.start(rules, dealer=DEALER), DEFAULT_BOTS).draw(1, dice_for(seed))[0]
    return " ".join(map(card_text, cards_in(trial.hands[0]))), SUITS[trial.luck % 4] * offers_a_suit(rules)


def usual_rules(hand: str) -> str:
    """Those of the first game whose hands come nearest in size."""
    size = len(parse_cards(hand))
    return min(GAMES.values(), key=lambda game: abs(game.tricks - size)).default_preset


def can_pass(rules: Rules) -> bool:
    return rules.has_bids or bool(rules.options.get("may_pass"))


def may_choose_later(state: State) -> bool:
    """Whether a suit is on offer, and the team in turn may name any other if all four pass."""
    options, offered = state.rules.options, state.table.offered != UNKNOWN
    openers_team = len(state.calls) in (0, 2)
    return offered and openers_team and bool(options["may_pass"]) and options["after_passes"] == "choose"


def read_seat(text: str) -> int | None:
    names = {name: seat for seat, word in enumerate(SEATS) for name in (word, str(seat))}
    if text and text.lower() not in names:
        raise bad_choice("seat", text, listed([*SEATS, tr("{low} to {high}", low=0, high=DEALER)]))
    return names.get(text.lower())


def read_offered(rules: Rules, text: str) -> int:
    if offers_a_suit(rules) and not text:
        raise UsageError(tr("These rules offer a suit as trump. Say which was offered: C, D, H or S."))
    if text and not offers_a_suit(rules):
        raise UsageError(tr("These rules offer no suit. Leave it out, or set trump_source to drawn."))
    return parse_suit(text) if text else UNKNOWN


def read_plays(rules: Rules, text: str) -> list[int]:
    return [] if text.strip().lower() == NO_PLAYS else check_distinct(rules, parse_cards(text))


def _with_hand(state: State, seat: int, hand: int) -> State:
    game, table = game_of(state.rules), state.table
    if hand.bit_count() != game.tricks:
        message = later("A hand in {game} has {size} cards, but this one has {count}.")
        raise IllegalError(tr(message, game=tr(game.title), size=game.tricks, count=hand.bit_count()))
    if state.is_playing and not game.has_calls:
        trumps = [card for card in cards_in(game.pack) if card // SUIT_WIDTH == table.trump]
        turned_up = mask_of(trumps if table.shown == UNKNOWN else [table.shown])
        if not turned_up & (hand if seat == DEALER else ~hand):
            raise IllegalError(
                tr("The card that was turned up as trump must be the dealer's. Check the seat and the hand.")
            )
    return state.with_hand(seat, hand)


def _at_score(state: State, score: str) -> State:
    """`score` is the player's own team's total, the other's, and in a match of so many deals this deal's number."""
    if not score:
        return state
    target, deals = state.rules.options["target"], state.rules.options.get("deals")
    found = _SCORE.fullmatch(score.strip().replace("−", "-"))
    if not found:
        raise UsageError(
            tr(
                "Write the score as your total and theirs, such as 25,18. In a boom, add this deal's number: 900,1050,13."
            )
        )
    ours, theirs, deal_no = int(found["ours"]), int(found["theirs"]), int(found["deal"] or 1)
    knows_the_deal = (found["deal"] or ours == theirs == 0) and 1 <= deal_no <= int(deals or 0)
    if not (target or knows_the_deal):
        message = later("Add this deal's number to the score, from 1 to {deals}, such as 900,1050,{deals}.")
        raise UsageError(tr(message, deals=deals))
    if min(ours, theirs) < 0 and not game_of(state.rules).longest_match:
        raise UsageError(tr("A total in {game} cannot be below 0.", game=tr(game_of(state.rules).title)))
    if is_finished(rulebook(state.rules), deal_no - 1, ours, theirs):
        raise UsageError(tr("At this score the match is over: it is played to {target}.", target=target))
    totals = (theirs, ours) if state.turn & 1 else (ours, theirs)
    return state.with_table(totals=totals, deals_played=max(0, deal_no - 1))
