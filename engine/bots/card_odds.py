"""What a player can work out during the play: where the unseen cards may be, and who may take a trick."""

from typing import NamedTuple

import numpy as np

from trickbook.engine.bots.style import Style
from trickbook.engine.core.cards import SEVEN, SUIT_WIDTH
from trickbook.engine.core.jit import count_bits, highest_bit, inlined
from trickbook.engine.core.masks import holding, next_seat, partner_of, suit_mask, suit_of
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.ranking import HIGHER, facts
from trickbook.engine.games.rulebook import Rulebook

# By how many players may hold a suit, and a number of its cards: the chance that a given one has any.
_HAS_ANY = np.array([[1 - (1 - 1 / max(1, players)) ** cards for cards in range(16)] for players in range(4)])


def _by_strength() -> Array:
    table = np.zeros((len(HIGHER), 2, 256), np.uint8)
    for game, is_trump, rank in np.ndindex(len(HIGHER), 2, 8):
        place = 7 - int(HIGHER[game, 1 - is_trump, SEVEN + rank]).bit_count()
        table[game, is_trump, np.arange(256) >> rank & 1 == 1] |= 1 << place
    return table


# By game with card points, plain or trump, and eight ranks: the same cards with the strongest in the highest bit.
_BY_STRENGTH = _by_strength()


class Outlook(NamedTuple):
    game: int
    trump: int
    hand: int
    unseen: int
    left: int  # the cards that each of the others may hold
    partner: int
    right: int
    signals: bool
    signalled: int  # by partner, and not yet played


class CardStanding(NamedTuple):
    """A card among the rest of its suit."""

    length: int
    unseen: int
    beaten: int
    masters: int
    is_master: bool
    is_runner_up: bool
    guards_runner_up: bool


@inlined
def _may_hold(game: int, table: Table, seat: int, unseen: int) -> int:
    cards: int = unseen & ~table.lacks[seat]
    if not facts(game).has_calls and table.shown != UNKNOWN and seat != table.dealer:
        return cards & ~(1 << table.shown)
    return cards


@inlined
def look_around(game: int, rules: Rulebook, style: Style, table: Table, hand: int) -> Outlook:
    unseen, left = rules.pack & ~hand & ~table.gone, next_seat(table.turn)
    partner, signals = next_seat(left), facts(game).has_signals != 0 and style.signals != 0
    # Partner's signals are believed.
    signalled = table.signalled[partner] & _may_hold(game, table, partner, unseen) if signals else 0
    return Outlook(
        game,
        table.trump & 3,
        hand,
        unseen,
        _may_hold(game, table, left, unseen & ~signalled),
        _may_hold(game, table, partner, unseen),
        _may_hold(game, table, partner_of(left), unseen & ~signalled),
        signals,
        signalled,
    )


@inlined
def ranked(view: Outlook, cards: int, suit: int) -> int:
    """A suit of `cards` as bits in order of strength, so that the larger number holds the higher card."""
    if not facts(view.game).has_card_points:
        return holding(cards, suit)
    return int(
        np.int64(_BY_STRENGTH[view.game, int(suit == view.trump), cards >> SUIT_WIDTH * suit + SEVEN & 255])
    )


@inlined
def standing_of(view: Outlook, card: int) -> CardStanding:
    suit = suit_of(card)
    own = ranked(view, 1 << card, suit)
    mine, unseen = ranked(view, view.hand, suit), ranked(view, view.unseen, suit)
    reach = 1 << highest_bit(unseen << 1 | 1)  # the lowest rank that beats every unseen card
    below_top = unseen & ~(reach >> 1)
    return CardStanding(
        length=count_bits(mine),
        unseen=count_bits(unseen),
        beaten=count_bits(unseen & own - 1),
        masters=count_bits(mine & -reach),
        is_master=own > unseen,
        is_runner_up=(own < unseen) & (own > below_top),
        guards_runner_up=(mine < unseen) & (mine > below_top) & (own < below_top),
    )


@inlined
def _holders(view: Outlook, suit: int) -> int:
    cards = suit_mask(suit)
    return (view.left & cards != 0) + (view.partner & cards != 0) + (view.right & cards != 0)


@inlined
def threat(view: Outlook, cards: int, led: int, beating: int) -> tuple[float, float]:
    """The chances that a player who may hold `cards` plays one of `beating`: in suit, and by trumping."""
    suit, holders = suit_mask(led), _holders(view, led)
    in_suit = _HAS_ANY[holders, count_bits(cards & beating & suit)]
    void = 1 - _HAS_ANY[holders, count_bits(cards & suit)]
    if facts(view.game).trump_at_will:
        void = (1 + void - in_suit) / 2  # anyone may trump, and about half do
    return in_suit, void * _HAS_ANY[_holders(view, view.trump), count_bits(cards & beating & ~suit)]


@inlined
def chance_of_trick(ours: bool, stands: float, partner_beats: float) -> float:
    """From the chances that the best card so far gets past the opponents, and that partner can beat it."""
    holds = ours * stands
    return holds + (1 - holds) * (0.7 * partner_beats)  # an opponent may beat partner in turn
