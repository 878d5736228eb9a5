"""A fault in words: where it is, what is wrong, and what would cure it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

import numpy as np

from trickbook.engine.checking.faults import Fault, Wrong
from trickbook.engine.checking.replay import check_deals
from trickbook.engine.core.calls import CALLS, call_label
from trickbook.engine.core.cards import SUIT_NAMES, SUIT_WIDTH, card_label, cards_in
from trickbook.engine.core.deal import Deal
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, left_to_right, listed, tr

_MESSAGES = {
    Wrong.NOT_IN_PACK: later("{card} is not in the pack of {game}, which runs from 7 to ace."),
    Wrong.DEALT_TWICE: later("{card} was dealt twice. Every card belongs in one hand."),
    Wrong.HAND_SIZE: later("{player} was dealt {item} cards, but a hand has {allowed}."),
    Wrong.PLAYED_TWICE: later("trick {trick}, {card} was played twice."),
    Wrong.NO_HANDS: later("the hands are missing. Give them, or give every card that was played."),
    Wrong.NO_DEALER: later("the dealer is missing. Give the dealer's seat, 0 to 3."),
    Wrong.NO_MAKER: later("the maker is missing. Give the seat that took the contract, 0 to 3."),
    Wrong.NO_TRUMP: later("trump is missing. Give C, D, H or S."),
    Wrong.NO_BID: later("the bid is missing. Give the number of tricks that were bid."),
    Wrong.CANNOT_PASS_OUT: later("everyone passed, but under these rules someone must take the contract."),
    Wrong.WRONG_OPENER: later(
        "under these rules {player} cannot call first. Check the dealer and the opener."
    ),
    Wrong.ILLEGAL_CALL: later("call {position}, {player} said “{call}” but could only say: {calls}."),
    Wrong.CALLS_RUN_ON: later("call {position} comes when there is nothing left to call for."),
    Wrong.CALLS_STOP_SHORT: later(
        "the calls stop before the contract is settled. Add the rest, or leave them out."
    ),
    Wrong.CALLS_DISAGREE: later(
        "the calls do not lead to the maker, trump and bid that are given. Check the dealer."
    ),
    Wrong.BID_NOT_ALLOWED: later("a bid of {bid} is not possible: bids run from {lowest} to {highest}."),
    Wrong.NO_OFFERS: later("a suit was offered, but these rules offer none. Set trump_source to drawn."),
    Wrong.CLUBS_NOT_FIRST: later(
        "the first deal must offer clubs. Set first_clubs to false if yours does not."
    ),
    Wrong.OFFER_IGNORED: later(
        "trump is not the offered suit. Only the first to call may name another, after four passes."
    ),
    Wrong.WRONG_MAKER: later(
        "under these rules {player} had to take the contract. Check the dealer and the maker."
    ),
    Wrong.WRONG_TEAM: later("the maker does not sit in the makers' team. Team a is seats 0 and 2."),
    Wrong.WRONG_FORCED: later(
        "“forced” does not fit the way that the contract came about. Correct it or leave it out."
    ),
    Wrong.TRUMP_NOT_SHOWN: later("the dealer holds no trump, but the dealer's last card makes trump."),
    Wrong.NO_REVOKES: later("{game} has no score for a revoke. Leave the deal out."),
    Wrong.NOT_HELD: later("trick {trick}, it is the turn of {player}, who does not hold {card}."),
    Wrong.PLAYS_STOP_SHORT: later(
        "the plays stop after {played} of {cards} cards. Add the rest, or name who revoked."
    ),
    Wrong.ROEM_NOT_SHOWN: later("team {team} claims {item} roem, but its tricks hold only {allowed}."),
}
_NO_BIDS = later("there is a bid, but these rules have no auction. Leave it out, or use the rules leiden.")
_PLAY_OPTIONS = ("partner_exempt", "overtrump", "undertrump", "must_trump")
_ORDER_OF_CALLS = (Wrong.WRONG_OPENER, Wrong.CALLS_DISAGREE, Wrong.WRONG_MAKER, Wrong.OFFER_IGNORED)


def explain(rules: Rules, deal: Deal, fault: Fault, players: Sequence[str | None] = ()) -> str:
    """Put into words a fault that `check_deals` or `reach_position` found in `deal`."""
    wrong, seat, item = Wrong(int(fault.wrong)), int(fault.seat) & 3, int(fault.culprit)
    is_card = item in cards_in(-1)
    values = {
        "game": tr(game_of(rules).title),
        "player": (players[seat] if seat < len(players) else None) or tr("seat {seat}", seat=seat),
        "team": "ab"[seat & 1],
        "position": fault.index + 1,
        "trick": fault.index // 4 + 1,
        "item": item,
        "allowed": fault.allowed,
        "card": left_to_right(card_label(item)) if is_card else "",
        "call": call_label(item) if item in CALLS.values() else "",
        "calls": listed(call_label(call) for call in CALLS.values() if int(fault.allowed) >> call & 1),
        "bid": deal.bid,
        "lowest": rulebook(rules).min_bid,
        "highest": rules.tricks,
        "played": deal.cards_played,
        "cards": 4 * rules.tricks,
    }
    if wrong == Wrong.BID_NOT_ALLOWED and not rules.has_bids:
        return tr(_NO_BIDS)
    if wrong in _ORDER_OF_CALLS:
        return f"{tr(_MESSAGES[wrong], **values)} {_legal_under(_other_openers(rules), deal)}".strip()
    if wrong != Wrong.ILLEGAL_CARD:
        return tr(_MESSAGES[wrong], **values)
    led = int(deal.plays[fault.index // 4 * 4]) // SUIT_WIDTH
    duty = broken_duty(item, int(fault.allowed), int(deal.trump), led)
    return f"{tr(duty.broken, suit=tr(SUIT_NAMES[led]), **values)} {_cure(rules, deal, fault)}"


class Duty(NamedTuple):
    """Messages for `tr`: about a card that was played, and to a player who wants to play it."""

    broken: str
    rule: str


def broken_duty(card: int, legal: int, trump: int, led: int) -> Duty:
    """Which rule forbids a card that is held."""
    played, allowed = card // SUIT_WIDTH, {each // SUIT_WIDTH for each in cards_in(legal)}
    if played != led and led in allowed:
        rule = (
            later("You must follow {suit}, or trump.")
            if len(allowed) > 1
            else later("You must follow {suit}.")
        )
        return Duty(later("trick {trick}, {player} played {card} but had to follow {suit}."), rule)
    if played != trump:
        return Duty(
            later("trick {trick}, {player} played {card} but had to trump."),
            later("You cannot follow {suit}, so you must trump."),
        )
    if allowed == {trump}:
        return Duty(
            later("trick {trick}, {player} played {card} but had to overtrump."),
            later("You have a trump that beats the trick, so you must overtrump."),
        )
    return Duty(
        later("trick {trick}, {player} played {card} but may not undertrump."),
        later("You may not undertrump while you have another card to play."),
    )


def _cure(rules: Rules, deal: Deal, fault: Fault) -> str:
    cards = listed(left_to_right(card_label(card)) for card in cards_in(fault.allowed))
    return _legal_under(_other_ways_to_play(rules), deal) or tr("The legal cards were: {cards}.", cards=cards)


def _legal_under(others: Iterable[Rules], deal: Deal) -> str:
    for other in others:
        if not check_deals(other, np.array([deal], cast(np.void, deal).dtype))["wrong"][0]:
            return tr("The deal is legal under `{rules}`.", rules=other.name)
    return ""


def _other_openers(rules: Rules) -> list[Rules]:
    option = game_of(rules).options.get("opener")
    choices = option.choices if option and option.applies(rules.options) else ()
    return [rules.changed({"opener": choice}) for choice in choices if choice != rules.options["opener"]]


def _other_ways_to_play(rules: Rules) -> Iterator[Rules]:
    options = [option for name, option in game_of(rules).options.items() if name in _PLAY_OPTIONS]
    for preset in game_of(rules).presets:
        yield rules.changed({option.name: Rules.of(preset).options[option.name] for option in options})
    for option in options:
        for choice in option.choices:
            yield rules.changed({option.name: choice})
