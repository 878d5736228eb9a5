"""The `basic` bot: a decent club player. `hand` is always the cards that it still holds."""

from trickbook.engine.bots.settings import Style
from trickbook.engine.calls import PASS, PLAY, SUIT_BID, SUIT_CALL, TRICKS_CALL
from trickbook.engine.dice import Dice, below
from trickbook.engine.hands import honours, side_aces, strength, trump_length
from trickbook.engine.jit import compiled, count_bits, inlined, lowest_bit
from trickbook.engine.klaverjas.roem import roem_kinds, roem_points
from trickbook.engine.masks import next_seat, partner_of, rank_of, suit_mask, suit_of, team_of
from trickbook.engine.ranking import HIGHER, POINTS, beaters
from trickbook.engine.records import UNKNOWN
from trickbook.engine.rulebook import KLAVERJASSEN, TARNEEB, Rulebook
from trickbook.engine.table import Table


@inlined
def _tricks(game: int, hand: int, trump: int) -> float:
    """How many tricks the team may expect with this trump."""
    length = trump_length(hand, trump)
    if game == TARNEEB:
        return 2.4 + 0.22 * strength(game, hand, trump) + 0.42 * length
    top = honours(game, hand, trump)
    return 1.4 + 0.55 * length + 1.0 * (top & 1) + 0.5 * (top >> 1) + 0.55 * side_aces(hand, trump)


@compiled
def basic_trump(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int) -> int:
    best = first = below(dice, 4)  # so that ties favour no suit
    for step in range(1, 4):
        suit = first + step & 3
        if _tricks(rules.game, hand, suit) > _tricks(rules.game, hand, best):
            best = suit
    return best


@compiled
def basic_call(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    trump = table.offered if legal >> PLAY & 1 else basic_trump(rules, style, dice, table, hand)
    tricks = _tricks(rules.game, hand, trump) + 0.15 * style.boldness
    bids = legal & ~(1 << PASS)
    if not bids:
        return PASS
    call = lowest_bit(bids)
    if not rules.has_bids:
        call, needed = PLAY if legal >> PLAY & 1 else SUIT_CALL + trump, 4.7
    elif rules.game == TARNEEB:
        needed = call - TRICKS_CALL + 0.2
    else:
        call += (trump - (call - SUIT_BID)) & 3
        needed = (call - SUIT_BID >> 2) + 0.2
    if table.maker != UNKNOWN and table.maker == partner_of(table.turn):
        needed += 1
    return call if bids == legal or (tricks >= needed and bids >> call & 1) else PASS


@inlined
def _chance(rules: Rulebook, table: Table, unseen: int, card: int) -> float:
    """That the trick goes to the team of the player in turn."""
    seat, place = table.turn, table.cards_played & 3
    takes = place == 0 or beaters(rules.game, table.trump, table.best) >> card & 1
    if not takes and table.winner != partner_of(seat):
        return 0.35 if place == 1 else 0.0
    if place == 3:
        return 1.0
    best, led = card if takes else table.best, table.led if place else suit_of(card)
    theirs = unseen & ~table.lacks[next_seat(seat)]
    followers = theirs & suit_mask(led)
    danger = beaters(rules.game, table.trump, best) & theirs
    if danger & followers or (danger & suit_mask(table.trump) and count_bits(followers) < 2):
        return 0.35
    return 0.9


@inlined
def _merit(rules: Rulebook, table: Table, hand: int, card: int) -> float:
    unseen, trump = rules.pack & ~hand & ~table.gone, table.trump
    points = POINTS[rules.game, trump, card]
    stake = table.at_stake + points + 6
    if rules.game == KLAVERJASSEN:
        trick = table.trick | 1 << card
        stake += roem_points(rules, trick, roem_kinds(rules, trump, trick))
    above = count_bits(HIGHER[rules.game, trump, card] & unseen)
    keep = 0.1 * rank_of(card) + (4 + points) / (1 + above * above) + 3 * (suit_of(card) == trump)
    merit: float = (2 * _chance(rules, table, unseen, card) - 1) * stake - keep
    if not table.trick and suit_of(card) == trump:
        theirs = unseen & suit_mask(trump) & ~table.lacks[next_seat(table.turn)]
        merit += 9 if theirs and team_of(table.maker) == team_of(table.turn) else -9
    return merit


@compiled
def basic_card(rules: Rulebook, style: Style, dice: Dice, table: Table, hand: int, legal: int) -> int:
    if not legal & legal - 1:
        return lowest_bit(legal)
    best, most, first = 0, -1e9, below(dice, 4)
    while legal:
        card = lowest_bit(legal)
        legal &= legal - 1
        merit = _merit(rules, table, hand, card) + 1e-6 * (suit_of(card) + first & 3)
        if merit > most:
            best, most = card, merit
    return best
