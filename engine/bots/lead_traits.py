"""How `basic` sees a card that it might lead."""

from trickbook.engine.bots.card_odds import Outlook, chance_of_trick, standing_of, threat
from trickbook.engine.bots.traits import Lead
from trickbook.engine.bots.weight_table import LEAD
from trickbook.engine.core.jit import count_bits, inlined
from trickbook.engine.core.masks import partner_of, suit_mask, suit_of
from trickbook.engine.core.table import Table
from trickbook.engine.games.ranking import HIGHER, card_points, facts
from trickbook.engine.games.rulebook import Rulebook


@inlined
def lead_situation(table: Table) -> int:
    return LEAD + 2 - 2 * (table.turn == table.maker) - (table.turn == partner_of(table.maker))


@inlined
def _runs_through(card: int, others: int) -> int:
    """How many runs of three `card` can make with `others`."""
    cards = others | 1 << card
    return count_bits(cards & cards << 1 & cards << 2 & 7 << card)


@inlined
def lead_traits(rules: Rulebook, view: Outlook, card: int) -> Lead:
    game, suit, trumps = view.game, suit_of(card), suit_mask(view.trump)
    it = standing_of(view, card)
    beating = HIGHER[game, view.trump, card] & suit_mask(suit) | trumps & ~suit_mask(suit)
    left_beats, left_trumps = threat(view, view.left, suit, beating)
    right_beats, right_trumps = threat(view, view.right, suit, beating)
    partner_beats, partner_trumps = threat(view, view.partner, suit, beating)
    stands = (1 - left_beats - left_trumps) * (1 - right_beats - right_trumps)
    chance = chance_of_trick(True, stands, partner_beats + partner_trumps)

    trump, plain = suit == view.trump, suit != view.trump
    their_trumps = count_bits((view.left | view.right) & trumps)
    draws = trump & (their_trumps > 0)
    points = card_points(game, view.trump, card) if facts(game).has_card_points else 0
    runs = _runs_through(card, view.unseen) if facts(game).has_roem else 0
    must_trump = facts(game).duty_to_trump | rules.must_trump != 0
    return Lead(
        chance=chance,
        points=points,
        points_won=chance * points,
        cards_beaten=it.beaten,
        trump=trump,
        trump_points=trump * points,
        draws_trumps=draws,
        draws_with_master=draws & it.is_master,
        draws_from_length=draws * it.length,
        under_master_trump=trump & (it.masters > 0) & (not it.is_master),
        master=plain & it.is_master,
        masters_in_suit=plain * it.masters,
        runner_up=plain & it.is_runner_up,
        under_master=plain & (it.masters > 0) & (not it.is_master),
        under_runner_up=plain & it.guards_runner_up,
        length=plain * it.length,
        unseen_in_suit=plain * it.unseen,
        singleton_with_trumps=plain & (it.length == 1) & (view.hand & trumps != 0),
        partner_trumps=partner_trumps,
        partner_must_waste_trump=partner_trumps * stands * (must_trump & (rules.partner_exempt == 0)),
        opponent_trumps=left_trumps + right_trumps,
        opponent_must_trump=(left_trumps + right_trumps) * rules.must_trump,
        partner_signalled=view.signalled & suit_mask(suit) != 0,
        runs_open=runs,
        runs_open_won=chance * runs,
    )
