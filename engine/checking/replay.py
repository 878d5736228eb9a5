"""Playing a logged deal again, card by card."""

from trickbook.engine.checking.contract import check_contract
from trickbook.engine.checking.faults import Fault, Wrong, blame
from trickbook.engine.core.deal import CARDS, RESULT, Deal
from trickbook.engine.core.jit import compiled, count_bits, lowest_bit
from trickbook.engine.core.masks import team_of
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import PLAYED, Table, clear_table
from trickbook.engine.games.play import legal_cards, play_card, start_play
from trickbook.engine.games.rulebook import Rulebook, rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.games.scoring import describe_hands, settle, write_down


def check_deals(rules: Rules, deals: Array) -> Array:
    """Check logged deals in place, and return a `Fault` for each.

    A deal with plays is replayed and scored: whatever it claimed for tricks, points and score is
    overwritten, and only its claimed roem is kept. Without plays, the hands, calls and contract are checked
    and the result is left to the caller.
    """
    faults = Fault.array(len(deals))
    _check_all(rulebook(rules), deals, Table.new(), faults)
    return faults


@compiled
def _check_all(rules: Rulebook, deals: Array, table: Table, faults: Array) -> None:
    for index in range(len(deals)):
        faults[index].wrong = _check_deal(rules, deals[index], table, faults[index]).value


@compiled
def _check_deal(rules: Rulebook, deal: Deal, table: Table, fault: Fault) -> Wrong:
    if deal.revoke != UNKNOWN:
        deal.revoke_team = team_of(deal.revoke)
    if deal.revoke_team != UNKNOWN and not rules.has_revokes:
        return Wrong.NO_REVOKES
    if not deal.cards_played:
        return _check_without_plays(rules, deal, table, fault)
    wrong = reach_position(rules, deal, table, fault)
    if wrong != Wrong.NOTHING:
        return wrong
    if table.phase != PLAYED and deal.revoke == UNKNOWN:
        return Wrong.PLAYS_STOP_SHORT
    return _score(rules, deal, table, fault)


@compiled
def _check_without_plays(rules: Rulebook, deal: Deal, table: Table, fault: Fault) -> Wrong:
    wrong = _check_cards(rules, deal, fault)
    if wrong == Wrong.NOTHING:
        wrong = check_contract(rules, deal, table, fault)
    if wrong == Wrong.NOTHING and deal.passed:
        deal.detail = CARDS if deal.hands[0] else RESULT
    elif wrong == Wrong.NOTHING and deal.hands[0] and deal.maker != UNKNOWN and deal.trump != UNKNOWN:
        describe_hands(rules, deal)
    return wrong


@compiled
def reach_position(rules: Rulebook, deal: Deal, table: Table, fault: Fault) -> Wrong:
    """Bring `table` to where the deal's plays stop, checking everything on the way."""
    wrong = _check_cards(rules, deal, fault)
    if wrong != Wrong.NOTHING:
        return wrong
    _find_leader(rules, deal)
    wrong = check_contract(rules, deal, table, fault)
    if wrong != Wrong.NOTHING:
        return wrong
    if deal.dealer == UNKNOWN and not rules.maker_leads:
        return Wrong.NO_DEALER
    if deal.maker == UNKNOWN:
        return Wrong.NO_MAKER
    if deal.trump == UNKNOWN:
        return Wrong.NO_TRUMP
    if deal.bid == UNKNOWN and rules.has_bids:
        return Wrong.NO_BID
    if not deal.hands[0]:
        if deal.cards_played != 4 * rules.tricks:
            return Wrong.NO_HANDS
        _recover_hands(rules, deal, table)
        wrong = check_contract(rules, deal, table, fault)
    return _check_plays(rules, deal, table, fault) if wrong == Wrong.NOTHING else wrong


@compiled
def _check_cards(rules: Rulebook, deal: Deal, fault: Fault) -> Wrong:
    dealt = played = 0
    for seat in range(4 if deal.hands[0] | deal.hands[1] | deal.hands[2] | deal.hands[3] else 0):
        hand = deal.hands[seat]
        strange = hand & (dealt | ~rules.pack)
        blame(fault, UNKNOWN, seat, lowest_bit(strange) if strange else count_bits(hand), rules.tricks)
        if strange:
            return Wrong.DEALT_TWICE if dealt >> fault.culprit & 1 else Wrong.NOT_IN_PACK
        if count_bits(hand) != rules.tricks:
            return Wrong.HAND_SIZE
        dealt |= hand
    for index in range(deal.cards_played):
        card = deal.plays[index]
        if (played | ~rules.pack) >> card & 1:
            fault.index, fault.culprit = index, card
            return Wrong.PLAYED_TWICE if played >> card & 1 else Wrong.NOT_IN_PACK
        played |= 1 << card
    return Wrong.NOTHING


@compiled
def _find_leader(rules: Rulebook, deal: Deal) -> None:
    """Whoever held the first card is forehand, or the maker where the maker leads."""
    for seat in range(4 if deal.cards_played else 0):
        if deal.hands[seat] >> deal.plays[0] & 1:
            if not rules.maker_leads and deal.dealer == UNKNOWN:
                deal.dealer = seat - 1 & 3
            if rules.maker_leads and deal.maker == UNKNOWN:
                deal.maker = seat


@compiled
def _set_table(rules: Rulebook, deal: Deal, table: Table) -> None:
    clear_table(table, deal.dealer)
    table.calls_made = deal.calls_made  # checking the calls left them on the table
    table.offered, table.maker, table.bid, table.forced = deal.offered, deal.maker, deal.bid, deal.forced
    table.doubled = deal.doubled
    start_play(rules, table, deal.trump)


@compiled
def _recover_hands(rules: Rulebook, deal: Deal, table: Table) -> None:
    _set_table(rules, deal, table)
    for index in range(deal.cards_played):
        deal.hands[table.turn] |= 1 << deal.plays[index]
        play_card(rules, table, deal.plays[index])


@compiled
def _check_plays(rules: Rulebook, deal: Deal, table: Table, fault: Fault) -> Wrong:
    _set_table(rules, deal, table)
    deal.free_choices = 0
    for index in range(deal.cards_played):
        card, hand = deal.plays[index], deal.hands[table.turn] & ~table.gone
        legal = legal_cards(rules, table, hand)
        if not (hand if table.turn == deal.revoke else legal) >> card & 1:
            blame(fault, index, table.turn, card, legal)
            return Wrong.ILLEGAL_CARD if hand >> card & 1 else Wrong.NOT_HELD
        deal.free_choices += legal & legal - 1 != 0
        play_card(rules, table, card)
    return Wrong.NOTHING


@compiled
def _score(rules: Rulebook, deal: Deal, table: Table, fault: Fault) -> Wrong:
    claimed = (deal.roem[0], deal.roem[1])
    for team in range(2):
        if claimed[team] > table.roem[team]:
            blame(fault, UNKNOWN, team, claimed[team], table.roem[team])
            return Wrong.ROEM_NOT_SHOWN
    write_down(rules, table, deal)
    for team in range(2):
        if not rules.has_roem:
            deal.roem[team] = UNKNOWN
        elif claimed[team] != UNKNOWN:
            deal.roem[team], deal.missed_roem[team] = claimed[team], table.roem[team] - claimed[team]
            deal.roem_total -= deal.missed_roem[team]
        if table.phase != PLAYED:
            deal.tricks[team] = deal.points[team] = UNKNOWN
    settle(rules, deal)
    return Wrong.NOTHING
