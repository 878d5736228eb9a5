"""Which card to try first. The order changes the time that a search takes, never its result."""

from trickbook.engine.core.jit import count_bits, inlined, lowest_bit
from trickbook.engine.core.masks import next_seat, partner_of, suit_mask, suit_of, team_of
from trickbook.engine.games.ranking import HIGHER, card_points
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.solver.choices import answers, worth_trying
from trickbook.engine.solver.holdings import power
from trickbook.engine.solver.nodes import SETTINGS, Node, Search, roem_in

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
_SUCCESS = 60  # the most that a card gains or loses by how it has done elsewhere in the search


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
    second = answers(rules, search, node, next_seat(node.turn), suit)
    fourth = answers(rules, search, node, partner_of(next_seat(node.turn)), suit)
    ours = power(game, trump, suit, answers(rules, search, node, partner_of(node.turn), suit))
    theirs = power(game, trump, suit, second | fourth)
    for_suit = -_EACH_ANSWER * (count_bits(second) + count_bits(fourth))
    for_suit -= _IDLE_TRUMP * (suit == trump and not (second | fourth) & suit_mask(trump))
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        mine, points = power(game, trump, suit, 1 << card), card_points(game, trump, card)
        wins = max(mine, ours) > theirs
        merit = for_suit + (_TRICK + points - _OWN_LEAD * (mine > theirs) if wins else -2 * points)
        if node.roem_cards >> card & 1:
            merit += _ROEM_CHANCE if _wants_roem(search, node, wins) else -_ROEM_CHANCE
        _insert(search, node, card, merit + _REFUTATION * (card == node.refutation) + _FIRST * (card == hint))


@inlined
def _rank_answers(rules: Rulebook, search: Search, node: Node, cards: int) -> None:
    game, trump, led, played = rules.game, search.trump, node.led, count_bits(node.trick)
    opponent = answers(rules, search, node, next_seat(node.turn), led) if played < 3 else 0
    partner = answers(rules, search, node, partner_of(node.turn), led) if played < 2 else 0
    can_follow = cards & suit_mask(led) != 0
    partner_wins = int(node.winner == partner_of(node.turn))
    ours = power(game, trump, led, partner | partner_wins << node.best)
    theirs = power(game, trump, led, opponent | 1 - partner_wins << node.best)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        wins = max(power(game, trump, led, 1 << card), ours) > theirs
        merit, points = _TRICK * wins, card_points(game, trump, card)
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
        _insert(search, node, card, merit)


@inlined
def _insert(search: Search, node: Node, card: int, merit: int) -> None:
    merit += search.success[node.setting & SETTINGS - 1, card & 63]
    entry, place = merit << _CARD_BITS | card, node.untried
    while place and node.ranked[place - 1] > entry:
        node.ranked[place] = node.ranked[place - 1]
        place -= 1
    node.ranked[place] = entry
    node.untried += 1


@inlined
def rank_cards(rules: Rulebook, search: Search, node: Node, hint: int) -> None:
    cards = worth_trying(rules, search, node)
    node.untried, node.choices, node.setting = 0, count_bits(cards), 0
    if node.trick:
        node.setting = count_bits(node.trick) << 3 | node.led << 1 | (node.winner == partner_of(node.turn))
    if node.choices == 1:
        _insert(search, node, lowest_bit(cards), 0)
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


@inlined
def note_refutation(search: Search, node: Node) -> None:
    """The card in turn has settled the node, which those before it did not."""
    node.refutation = card_in_turn(node)
    success = search.success[node.setting & SETTINGS - 1]
    for place in range(node.untried, node.choices if node.choices > 1 else 0):
        card = node.ranked[place & 7] & (1 << _CARD_BITS) - 1
        success[card] += (_SUCCESS if place == node.untried else -_SUCCESS) - success[card] + 4 >> 3
