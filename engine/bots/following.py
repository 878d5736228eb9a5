"""How `basic` sees a card that it might play to a trick that has been led."""

from trickbook.engine.bots.outlook import Outlook, chance_of_trick, standing_of, threat
from trickbook.engine.bots.traits import Follow
from trickbook.engine.bots.weighing import FOLLOW
from trickbook.engine.branchless import pick
from trickbook.engine.cards import KING, QUEEN, SUIT_WIDTH
from trickbook.engine.inference import signalled_by
from trickbook.engine.jit import count_bits, inlined
from trickbook.engine.klaverjas.roem import roem_kinds, roem_points
from trickbook.engine.klaverjas.scoring import KRUISJAS_GOAL, KRUISJAS_POINTS
from trickbook.engine.masks import partner_of, suit_mask, suit_of, team_of
from trickbook.engine.ranking import POINTS, beaters
from trickbook.engine.rulebook import KLAVERJASSEN, KRUISJASSEN, TARNEEB, Rulebook
from trickbook.engine.table import Table

_DENIAL = KRUISJAS_POINTS - KRUISJAS_GOAL + 1


@inlined
def follow_situation(table: Table, hand: int) -> int:
    kind = pick(hand & suit_mask(table.led) == 0, 2, int(table.led == table.trump))
    return FOLLOW + 2 * kind + (table.winner == partner_of(table.turn))


@inlined
def _passes_a_mark(points: int, stake: int) -> bool:
    """Kruisjassen: whether a trick takes a team to 100, or far enough to deny the others theirs."""
    mark = pick(points < _DENIAL, _DENIAL, KRUISJAS_GOAL)
    return (points < mark) & (points + stake >= mark)


@inlined
def _roem_makers(trump: int, trick: int) -> int:
    """The cards that would add a run or stuk to `trick`."""
    runs = trick << 1 & trick << 2 | trick >> 1 & trick >> 2 | trick << 1 & trick >> 1
    king, queen = 1 << SUIT_WIDTH * trump + KING, 1 << SUIT_WIDTH * trump + QUEEN
    return runs | (trick & king) >> 1 | (trick & queen) << 1


@inlined
def follow_traits(rules: Rulebook, table: Table, view: Outlook, card: int) -> Follow:
    game, place, us = view.game, table.cards_played & 3, team_of(table.turn)
    takes = beaters(game, view.trump, table.best & 63) >> card & 1 != 0
    beating = beaters(game, view.trump, pick(takes, card, table.best) & 63)
    ours = takes | (table.winner == partner_of(table.turn))
    chance = 1.0 * ours
    if place < 3:
        stands = 1 - sum(threat(view, view.left, table.led & 3, beating))
        partner_beats = sum(threat(view, view.partner, table.led & 3, beating)) if place == 1 else 0.0
        chance = chance_of_trick(ours, stands, partner_beats)

    points = stake = roem = roem_open = signal = 0
    points_won = clinches = concedes = roem_won = roem_open_won = 0.0
    if game == KLAVERJASSEN:
        trick = table.trick | 1 << card
        roem = roem_points(rules, trick, roem_kinds(rules, view.trump, trick))
        roem_open = count_bits(
            _roem_makers(view.trump, trick) & (view.left * (place < 3) | view.partner * (place == 1))
        )
        roem_won, roem_open_won = chance * roem, chance * roem_open
    if game != TARNEEB:
        points = POINTS[game, view.trump, card]
        stake = table.at_stake + points
        points_won = chance * stake
        signal = pick(view.signals, signalled_by(table, card) & ~table.gone, 0)
    if game == KRUISJASSEN:
        clinches = chance * _passes_a_mark(table.points[us], stake)
        concedes = (1 - chance) * _passes_a_mark(table.points[1 - us], stake)

    it, trump = standing_of(view, card), suit_of(card) == view.trump
    plain = not trump
    return Follow(
        chance=chance,
        takes_lead=takes,
        takes_lead_second=takes & (place == 1),
        cards_beaten=it.beaten,
        master=plain & it.is_master,
        runner_up=it.is_runner_up,
        bares_runner_up=it.guards_runner_up & (it.length == 2),
        trump=trump,
        master_trump=trump & it.is_master,
        singleton_with_trumps=plain & (it.length == 1) & (view.hand & suit_mask(view.trump) != 0),
        points=points,
        trump_points=trump * points,
        points_won=points_won,
        clinches=clinches,
        concedes=concedes,
        roem=roem,
        roem_won=roem_won,
        roem_open=roem_open,
        roem_open_won=roem_open_won,
        true_signal=signal & view.hand != 0,
        false_signal=signal & ~view.hand != 0,
    )
