"""Lessons in judging a hand: at a turn to call, the contract is taken or left, and played out on the true hands."""

from typing import Annotated

import numpy as np
from learner import Batch, Learner, compiled, copy_rows
from scipy.special import expit

from trickbook.engine.bots.autoplay import finish_calls, play_out
from trickbook.engine.bots.random_bot import random_choice
from trickbook.engine.bots.style import bot_move
from trickbook.engine.bots.veteran.call_choice import ContractPlan, height_of, make_plan, possible_trumps
from trickbook.engine.bots.veteran.call_inputs import CallSight, describe_call
from trickbook.engine.bots.veteran.prospects import BARS, STEPS
from trickbook.engine.bots.veteran.vectors import on_stack, type_of
from trickbook.engine.core.calls import PASS, PLAY, SUIT_CALL
from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.masks import team_of
from trickbook.engine.core.records import UNKNOWN, Array, Record, layout
from trickbook.engine.core.table import CALLING, NAMING_TRUMP, Table
from trickbook.engine.games.bidding import bid_call, cheapest_bid
from trickbook.engine.games.klaverjas.calls import is_drawing
from trickbook.engine.games.match import Match, start_deal
from trickbook.engine.games.play import legal_moves, make_move
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.scoring import team_scores

_ROWS, _SIGHT, _PLAN = layout(CallSight), type_of(CallSight), type_of(ContractPlan)
_OTHER_SUITS = 3  # one lesson in so many is about a suit chosen by lot


class Lesson(Record):
    shared: Annotated[Array, "i2", _ROWS["shared"].shape]
    own: Annotated[Array, "i2", _ROWS["own"].shape[1]]
    steps: Annotated[Array, "i8", 2]  # reached on each ladder, or UNKNOWN


@compiled
def _step_reached(
    rules: Rulebook, styles: Array, dice: Dice, table: Table, hands: Array, seat: int, trump: int
) -> int:
    """Play the deal out. In an auction the bid that stands is left to stand."""
    while rules.has_bids and table.phase == CALLING:
        make_move(rules, table, PASS)
    finish_calls(rules, styles[0], dice, table, hands)
    if table.phase == NAMING_TRUMP and trump != UNKNOWN:
        make_move(rules, table, trump)
    play_out(rules, styles[2], dice, table, hands)
    if rules.has_bids:
        return table.tricks[team_of(table.maker)]
    ours, theirs = team_scores(rules, table, team_of(seat))
    step = 0
    for bar in BARS:
        step += ours - theirs > bar
    return step


@compiled
def _try_calls(
    rules: Rulebook, styles: Array, dice: Dice, tables: Array, hands: Array, lesson: Lesson
) -> bool:
    table, copy, sight, plan = tables[0], tables[1], on_stack(_SIGHT), on_stack(_PLAN)
    seat, hand = table.turn, hands[table.turn]
    legal = legal_moves(rules, table, hand)
    make_plan(rules, styles[0, team_of(seat)], dice, table, hand, plan)
    if plan.suit == UNKNOWN:  # no bid is left
        return False
    suit, bid = plan.suit, height_of(rules, table, plan)
    if below(dice, _OTHER_SUITS) == 0:
        suit = random_choice(dice, possible_trumps(rules, table, hand))
        bid = cheapest_bid(rules, table, suit)
    if not legal & legal - 1 or (table.phase == CALLING and bid > rules.tricks):
        return False
    describe_call(rules, table, hand, sight)
    copy_rows(sight.shared, lesson.shared)
    copy_rows(sight.own[suit], lesson.own)
    tables[1] = table
    if table.phase == CALLING:
        unbid = PLAY if legal >> PLAY & 1 else SUIT_CALL + suit
        make_move(rules, copy, bid_call(rules, bid, suit) if rules.has_bids else unbid)
    lesson.steps[0], lesson.steps[1] = _step_reached(rules, styles, dice, copy, hands, seat, suit), UNKNOWN
    if table.phase == CALLING and legal >> PASS & 1 and (table.maker != UNKNOWN or not rules.has_bids):
        tables[1] = table
        make_move(rules, copy, PASS)
        lesson.steps[1] = _step_reached(rules, styles, dice, copy, hands, seat, UNKNOWN)
    return True


@compiled
def gather(
    rules: Rulebook, styles: Array, match: Match, dice: Dice, tables: Array, deal, lessons: Array
) -> int:
    """Play deals until `lessons` is full."""
    table, hands, count = tables[0], deal.hands, 0
    while count < len(lessons):
        match.over = True
        start_deal(rules, match, dice, table, deal)
        table.totals[0], table.totals[1] = below(dice, rules.target), below(dice, rules.target)
        while count < len(lessons) and table.phase <= NAMING_TRUMP and not is_drawing(rules, table):
            count += _try_calls(rules, styles, dice, tables, hands, lessons[count])
            legal = legal_moves(rules, table, hands[table.turn])
            move = bot_move(rules, styles[0, team_of(table.turn)], dice, table, hands[table.turn], legal)
            make_move(rules, table, move)
    return count


def teach(learner: Learner, lessons: Array, rate: float) -> None:
    """Fit each step of both ladders as a yes or no."""
    shared, own = np.ascontiguousarray(lessons["shared"]), np.ascontiguousarray(lessons["own"])
    chances = expit(learner.outputs(Batch(shared, own, np.arange(len(lessons) + 1)))).reshape(-1, 2, STEPS)
    reached = lessons["steps"][:, :, None]
    errors = (chances - (np.arange(STEPS) < reached)) * (reached != UNKNOWN)
    learner.learn(errors.reshape(len(lessons), -1), rate)
