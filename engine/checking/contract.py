"""Checking how a contract came about, from the calls where a log has them."""

from trickbook.engine.checking.faults import Fault, Wrong, blame
from trickbook.engine.core.calls import PLAY, SUIT_CALL
from trickbook.engine.core.cards import CLUBS
from trickbook.engine.core.deal import Deal
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.masks import holding, next_seat, team_of
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.core.table import CALLING, PASSED_OUT, Table, clear_table
from trickbook.engine.games.klaverjas.calls import is_drawing
from trickbook.engine.games.play import first_caller, make_call
from trickbook.engine.games.rulebook import (
    AFTER_PASSES_DRAW,
    ALL_PASS_REDEAL,
    DRAWN,
    OPENER_LAST_WINNER,
    ROTATING,
    Rulebook,
)
from trickbook.engine.games.scoring import write_callers
from trickbook.engine.games.switch import legal_calls


@inlined
def _may_pass_out(rules: Rulebook) -> bool:
    return rules.bids_then_trump != 0 and rules.all_pass == ALL_PASS_REDEAL


@inlined
def _agrees(logged: int, found: int) -> bool:
    return (logged == UNKNOWN) | (logged == found)


@compiled
def check_contract(rules: Rulebook, deal: Deal, table: Table, fault: Fault) -> Wrong:
    """Check what is known of the contract, and fill in what follows from it."""
    if deal.passed and not _may_pass_out(rules):
        return Wrong.CANNOT_PASS_OUT
    if deal.offered != UNKNOWN and rules.trump_source != DRAWN and rules.trump_source != ROTATING:
        return Wrong.NO_OFFERS
    if deal.opener != UNKNOWN and deal.dealer != UNKNOWN:
        fault.seat, seats_late = deal.opener, deal.opener - first_caller(rules, deal.dealer) & 3
        if seats_late > (rules.opener == OPENER_LAST_WINNER):
            return Wrong.WRONG_OPENER
    if deal.calls_made:
        wrong = _check_auction(rules, deal, table, fault)
        if wrong != Wrong.NOTHING:
            return wrong
    return Wrong.NOTHING if deal.passed else _check_terms(rules, deal, fault)


@compiled
def _check_terms(rules: Rulebook, deal: Deal, fault: Fault) -> Wrong:
    if deal.bid != UNKNOWN and not (rules.has_bids and rules.min_bid <= deal.bid <= rules.tricks):
        return Wrong.BID_NOT_ALLOWED
    if rules.trump_source == DRAWN and rules.first_clubs and deal.deal_no == 1 and deal.offered > CLUBS:
        return Wrong.CLUBS_NOT_FIRST
    wrong = _check_forced(rules, deal, fault)
    return _check_maker(rules, deal) if wrong == Wrong.NOTHING and deal.maker != UNKNOWN else wrong


@compiled
def _check_auction(rules: Rulebook, deal: Deal, table: Table, fault: Fault) -> Wrong:
    if deal.dealer == UNKNOWN:
        return Wrong.NO_DEALER
    if not rules.has_calls:
        fault.index = 0
        return Wrong.CALLS_RUN_ON
    opener = first_caller(rules, deal.dealer) if deal.opener == UNKNOWN else deal.opener
    wrong = _check_calls(rules, deal, opener, table, fault)
    if wrong == Wrong.CALLS_DISAGREE and rules.opener == OPENER_LAST_WINNER and deal.opener == UNKNOWN:
        # One deal does not tell who won the last, so either team may have opened.
        wrong = _check_calls(rules, deal, next_seat(opener), table, fault)
    if wrong == Wrong.NOTHING:
        write_callers(table, deal)
        deal.offered, deal.passed = table.offered, table.phase == PASSED_OUT
        if not deal.passed:
            deal.maker, deal.bid, deal.forced = table.maker, table.bid, table.forced
            if table.trump != UNKNOWN:
                deal.trump = table.trump
    return wrong


@compiled
def _check_calls(rules: Rulebook, deal: Deal, opener: int, table: Table, fault: Fault) -> Wrong:
    clear_table(table, deal.dealer)
    table.turn, table.offered = opener, deal.offered
    for index in range(deal.calls_made):
        call = deal.calls[index]
        if call == PLAY and is_drawing(rules, table) and deal.trump != UNKNOWN:
            call = deal.calls[index] = SUIT_CALL + deal.trump  # a log may say "play" to the second suit
        blame(fault, index, table.turn, call, legal_calls(rules, table))
        if table.phase != CALLING:
            return Wrong.CALLS_RUN_ON
        if not fault.allowed >> call & 1:
            return Wrong.ILLEGAL_CALL
        if call == PLAY and table.offered == UNKNOWN:
            table.offered = deal.trump
        make_call(rules, table, call)
    if table.phase == CALLING:
        return Wrong.CALLS_STOP_SHORT
    blame(fault, table.bid, table.maker, table.trump, table.forced)
    agreed = (
        _agrees(deal.maker, table.maker)
        and _agrees(deal.bid, table.bid)
        and (table.trump == UNKNOWN or _agrees(deal.trump, table.trump))
        and (not deal.passed or table.phase == PASSED_OUT)
    )
    if not agreed:
        return Wrong.CALLS_DISAGREE
    return Wrong.NOTHING if _agrees(deal.forced, table.forced) else Wrong.WRONG_FORCED


@compiled
def _check_forced(rules: Rulebook, deal: Deal, fault: Fault) -> Wrong:
    """Only one seat is ever forced to take the contract: the first to call in Klaverjassen, else the dealer."""
    on_first_caller = rules.has_calls and not rules.bids_then_trump
    always_forced = not (rules.may_pass or rules.has_bids)
    other_suit = deal.offered != UNKNOWN and not _agrees(deal.trump, deal.offered)
    if other_suit and always_forced:
        return Wrong.OFFER_IGNORED
    forced = 1 if always_forced or other_suit else UNKNOWN
    # A second draw differs from the first, so the offered suit was taken freely.
    if _may_pass_out(rules) or (
        rules.after_passes == AFTER_PASSES_DRAW and deal.trump == deal.offered != UNKNOWN
    ):
        forced = 0
    if deal.dealer != UNKNOWN:
        fault.seat = first_caller(rules, deal.dealer) if on_first_caller else deal.dealer
        if not _agrees(deal.maker, fault.seat):
            if forced == 1:
                return Wrong.WRONG_MAKER if always_forced else Wrong.OFFER_IGNORED
            forced = 0
        elif forced == 1:
            deal.maker = fault.seat
    if forced != UNKNOWN:
        if not _agrees(deal.forced, forced):
            return Wrong.WRONG_FORCED
        deal.forced = forced
    return Wrong.NOTHING


@compiled
def _check_maker(rules: Rulebook, deal: Deal) -> Wrong:
    if not _agrees(deal.maker_team, team_of(deal.maker)):
        return Wrong.WRONG_TEAM
    deal.maker_team = team_of(deal.maker)
    hand = deal.hands[deal.maker]
    if not rules.has_calls and hand and deal.trump != UNKNOWN and not holding(hand, deal.trump):
        return Wrong.TRUMP_NOT_SHOWN
    return Wrong.NOTHING
