"""Which cards to try, and which first. The order changes the time that a search takes, never its result."""

from trickbook.engine.cards import EIGHT, EVERY_SUIT, NINE, SEVEN
from trickbook.engine.jit import count_bits, inlined, lowest_bit
from trickbook.engine.masks import next_seat, partner_of, suit_mask, suit_of, team_of
from trickbook.engine.ranking import HIGHER, POINTS
from trickbook.engine.rulebook import KLAVERJASSEN, Rulebook
from trickbook.engine.solver.holdings import power
from trickbook.engine.solver.nodes import Node, Search, playable, roem_in

_CARD_BITS = 6

# A card's merit, on the scale of card points, fitted to keep searches of random deals small.
_FIRST = 1 << 20
_TRICK = 60
_OWN_LEAD = 15  # a lead that partner wins keeps the leader's master for later
_EACH_ANSWER = 18  # the fewer cards the opponents can choose from, the less there is to refute
_IDLE_TRUMP = 45
_MASTER = 20
_CHOSEN_RUFF = 25  # Kruisjassen lets a player trump who could follow suit
_REFUTATION = 10
_ROEM_CHANCE = 10
_FORCED_RUN = 30


@inlined
def _distinct(trump: int, node: Node, cards: int) -> int:
    """One of each set of equal cards: those without points or hope of roem, with no other card between."""
    blanks = (EVERY_SUIT * 0b111 << SEVEN) & ~(suit_mask(trump) & EVERY_SUIT << NINE)
    blanks &= cards & ~node.roem_cards
    no_eight = EVERY_SUIT << EIGHT & ~((node.left | node.trick) & ~cards)
    return cards & ~(blanks & (blanks << 1 | blanks << 2 & no_eight << 1))


@inlined
def _answers(rules: Rulebook, search: Search, node: Node, seat: int, led: int) -> int:
    """Roughly what `seat` can play to a trick of this suit."""
    hand: int = search.hands[seat] & node.left
    following, trumps = hand & suit_mask(led), hand & suit_mask(search.trump)
    if rules.game != KLAVERJASSEN and following:
        return following | trumps
    return following if following else trumps if trumps else hand


@inlined
def _run_to_come(trick: int, willing: int, unwilling: int) -> int:
    """The prospect of a run, given the answers of a player who wants one and of one who does not."""
    completing = trick >> 1 & (trick >> 2 | trick << 1) | trick << 1 & trick << 2
    forced = unwilling != 0 and unwilling & ~completing == 0
    return _ROEM_CHANCE * (willing & completing != 0) + _FORCED_RUN * forced


@inlined
def _wants_roem(search: Search, node: Node, wins: bool) -> bool:
    """While nat can still be kept cheap, all roem is the defenders' gain, whoever takes it."""
    return team_of(node.turn) != search.makers if node.roem <= search.escape else wins


@inlined
def _rank_leads(rules: Rulebook, search: Search, node: Node, suit: int, cards: int, hint: int) -> None:
    game, trump = rules.game, search.trump
    second = _answers(rules, search, node, next_seat(node.turn), suit)
    fourth = _answers(rules, search, node, partner_of(next_seat(node.turn)), suit)
    ours = power(game, trump, suit, _answers(rules, search, node, partner_of(node.turn), suit))
    theirs = power(game, trump, suit, second | fourth)
    for_suit = -_EACH_ANSWER * (count_bits(second) + count_bits(fourth))
    for_suit -= _IDLE_TRUMP * (suit == trump and not (second | fourth) & suit_mask(trump))
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        mine, points = power(game, trump, suit, 1 << card), POINTS[game, trump, card]
        wins = max(mine, ours) > theirs
        merit = for_suit + (_TRICK + points - _OWN_LEAD * (mine > theirs) if wins else -2 * points)
        if node.roem_cards >> card & 1:
            merit += _ROEM_CHANCE if _wants_roem(search, node, wins) else -_ROEM_CHANCE
        _insert(node, card, merit + _REFUTATION * (card == node.refutation) + _FIRST * (card == hint))


@inlined
def _rank_answers(rules: Rulebook, search: Search, node: Node, cards: int) -> None:
    game, trump, led, played = rules.game, search.trump, node.led, count_bits(node.trick)
    opponent = _answers(rules, search, node, next_seat(node.turn), led) if played < 3 else 0
    partner = _answers(rules, search, node, partner_of(node.turn), led) if played < 2 else 0
    can_follow = cards & suit_mask(led) != 0
    partner_wins = int(node.winner == partner_of(node.turn))
    ours = power(game, trump, led, partner | partner_wins << node.best)
    theirs = power(game, trump, led, opponent | 1 - partner_wins << node.best)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        wins = max(power(game, trump, led, 1 << card), ours) > theirs
        merit, points = _TRICK * wins, POINTS[game, trump, card]
        if ours > theirs:
            master = not HIGHER[game, trump, card] & node.left & ~search.hands[node.turn]
            merit += (2 * points if suit_of(card) != trump else -points) - _MASTER * master
        else:
            merit -= points
        merit -= _CHOSEN_RUFF * (can_follow and suit_of(card) != led)
        trick = node.trick | 1 << card
        if node.roem_cards & trick:
            wanted = _wants_roem(search, node, wins)
            willing, unwilling = (partner, opponent) if wanted else (opponent, partner)
            roem = roem_in(rules, trump, trick) + _run_to_come(trick, willing, unwilling)
            roem *= 2 if node.roem <= search.escape else 1
            merit += roem if wanted else -roem
        _insert(node, card, merit)


@inlined
def _insert(node: Node, card: int, merit: int) -> None:
    entry, place = merit << _CARD_BITS | card, node.untried
    while place and node.ranked[place - 1] > entry:
        node.ranked[place] = node.ranked[place - 1]
        place -= 1
    node.ranked[place] = entry
    node.untried += 1


@inlined
def rank_cards(rules: Rulebook, search: Search, node: Node, hint: int) -> None:
    cards = _distinct(search.trump, node, playable(rules, search, node))
    node.untried = 0
    if not cards & cards - 1:
        _insert(node, lowest_bit(cards), 0)
    elif node.trick:
        _rank_answers(rules, search, node, cards)
    else:
        while cards:
            suit = suit_of(lowest_bit(cards))
            _rank_leads(rules, search, node, suit, cards & suit_mask(suit), hint)
            cards &= ~suit_mask(suit)


@inlined
def card_in_turn(node: Node) -> int:
    """The card that is being tried."""
    card: int = node.ranked[node.untried] & (1 << _CARD_BITS) - 1
    return card
