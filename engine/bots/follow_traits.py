"""How `basic` sees a card that it might play to a trick that has been led."""

from trickbook.engine.bots.card_odds import Outlook, chance_of_trick, standing_of, threat
from trickbook.engine.bots.traits import Follow
from trickbook.engine.bots.weight_table import FOLLOW
from trickbook.engine.core.branchless import pick
from trickbook.engine.core.cards import KING, QUEEN, SUIT_WIDTH
from trickbook.engine.core.jit import count_bits, inlined
from trickbook.engine.core.masks import partner_of, suit_mask, suit_of, team_of
from trickbook.engine.core.table import Table
from trickbook.engine.games.klaverjas.roem import roem_kinds, roem_points
from trickbook.engine.games.ranking import beaters, card_points, facts
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.signals import signalled_by


@inlined
def follow_situation(table: Table, hand: int) -> int:
    kind = pick(hand & suit_mask(table.led) == 0, 2, int(table.led == table.trump))
    return FOLLOW + 2 * kind + (table.winner == partner_of(table.turn))


@inlined
def _passes_a_mark(game: int, points: int, stake: int) -> bool:
    """Whether a trick takes a team to the game's goal, if it has one, or far enough to deny the others theirs."""
    goal, denial = facts(game).goal, facts(game).total_points - facts(game).goal + 1
    mark = pick(points < denial, denial, goal)
    return (goal != 0) & (points < mark) & (points + stake >= mark)


@inlined
def _roem_makers(trump: int, trick: int) -> int:
    """The cards that would add a run or stuk to `trick`."""
    runs = trick << 1 & trick << 2 | trick >> 1 & trick >> 2 | trick << 1 & trick >> 1
    king, queen = 1 << SUIT_WIDTH * trump + KING, 1 << SUIT_WIDTH * trump + QUEEN
    return runs | (trick & king) >> 1 | (trick & queen) << 1


@inlined
def _chance(table: Table, view: Outlook, card: int, takes: bool) -> float:
    place, ours = table.cards_played & 3, takes | (table.winner == partner_of(table.turn))
    if place == 3:
        return 1.0 * ours
    led, beating = table.led & 3, beaters(view.game, view.trump, pick(takes, card, table.best))
    stands = 1 - sum(threat(view, view.left, led, beating))
    return chance_of_trick(ours, stands, sum(threat(view, view.partner, led, beating)) if place == 1 else 0.0)


@inlined
def _roem(rules: Rulebook, table: Table, view: Outlook, card: int) -> tuple[int, int]:
    """The roem in the trick with `card`, and how many cards of those still to play would add to it."""
    if not facts(view.game).has_roem:
        return 0, 0
    trick, place = table.trick | 1 << card, table.cards_played & 3
    to_come = view.left * (place < 3) | view.partner * (place == 1)
    roem = roem_points(rules, trick, roem_kinds(rules, view.trump, trick))
    return roem, count_bits(_roem_makers(view.trump, trick) & to_come)


@inlined
def follow_traits(rules: Rulebook, table: Table, view: Outlook, card: int) -> Follow:
    game, us, it = view.game, team_of(table.turn), standing_of(view, card)
    trump, plain = suit_of(card) == view.trump, suit_of(card) != view.trump
    takes = beaters(game, view.trump, table.best) >> card & 1 != 0
    chance = _chance(table, view, card, takes)
    roem, roem_open = _roem(rules, table, view, card)
    points = card_points(game, view.trump, card) if facts(game).has_card_points else 0
    stake = table.at_stake + points if facts(game).has_card_points else 0
    signal = pick(view.signals, signalled_by(table, card) & ~table.gone, 0)
    return Follow(
        chance=chance,
        takes_lead=takes,
        takes_lead_second=takes & (table.cards_played & 3 == 1),
        cards_beaten=it.beaten,
        master=plain & it.is_master,
        runner_up=it.is_runner_up,
        bares_runner_up=it.guards_runner_up & (it.length == 2),
        trump=trump,
        master_trump=trump & it.is_master,
        singleton_with_trumps=plain & (it.length == 1) & (view.hand & suit_mask(view.trump) != 0),
        points=points,
        trump_points=trump * points,
        points_won=chance * stake,
        clinches=chance * (_passes_a_mark(game, table.points[us], stake)),
        concedes=(1 - chance) * (_passes_a_mark(game, table.points[1 - us], stake)),
        roem=roem,
        roem_won=chance * roem,
        roem_open=roem_open,
        roem_open_won=chance * roem_open,
        true_signal=signal & view.hand != 0,
        false_signal=signal & ~view.hand != 0,
    )
