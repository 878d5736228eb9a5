"""Lessons in card play: at each turn, the cards in contention are played out on the true hands."""

from math import exp
from typing import Annotated

import numpy as np
from learner import MOST_CHOICES, Batch, Learner, compiled, copy_rows

from trickbook.engine.bots.autoplay import finish_calls, play_out
from trickbook.engine.bots.random_bot import random_choice
from trickbook.engine.bots.style import VETERAN, bot_move
from trickbook.engine.bots.veteran.card_inputs import Sight, describe_turn
from trickbook.engine.bots.veteran.card_play import POINTS_PER_UNIT, SIGHT, best_choice, worth_weighing
from trickbook.engine.bots.veteran.network import ONE
from trickbook.engine.bots.veteran.vectors import on_stack
from trickbook.engine.bots.veteran.weights import FOR_CARDS, network_at
from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.jit import count_bits
from trickbook.engine.core.masks import suit_of, team_of
from trickbook.engine.core.records import Array, Record, layout
from trickbook.engine.core.table import NAMING_TRUMP, PLAYING, Table
from trickbook.engine.games.match import Match, start_deal
from trickbook.engine.games.play import legal_moves, make_move
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.switch import outcome

_CONTENTION = 6.0  # in points: a card this far behind the best is tried in one turn out of e
_LONG_SHOT = 0.03
_SLIPS = 6  # one deal in so many starts with a card chosen by lot, as people and experiments choose some
# By game: what a point of score, a card point and a trick count for. The last two steady the noise of the first.
_REWARDS = np.array([[1, 0.05, 0], [70, 0.3, 0], [6, 0, 4]])
_NEAR_POINTS, _NEAR_TRICK = (
    11,
    0.22,
)  # in the first trick: the step between near misses, and the share of each
_SIGHT = layout(Sight)
_PER_SUIT = _SIGHT["suits"].shape[1]


class Lesson(Record):
    shared: Annotated[Array, "i2", _SIGHT["shared"].shape]
    own: Annotated[
        Array, "i2", (MOST_CHOICES, _PER_SUIT + _SIGHT["own"].shape[1])
    ]  # the card that it played comes first
    results: Annotated[Array, "f4", MOST_CHOICES]
    tried: int
    team: int
    tricks_left: int


@compiled
def _reward(rules: Rulebook, table: Table, lesson: Lesson) -> float:
    """The result for the lesson's team, averaged with its near misses.

    Early in a deal it is luck on which side of the line a close result falls, and luck only slows learning.
    """
    makers, blur = team_of(table.maker), max(0, lesson.tricks_left - 2) / (rules.tricks - 2)
    tricks, points, roem = (
        table.tricks[makers],
        table.points[makers],
        (table.roem[makers], table.roem[1 - makers]),
    )
    score = 0.0
    for miss in range(-2, 3):
        if rules.has_bids:
            near = min(max(tricks + miss, 0), rules.tricks - 1) if miss and tricks < rules.tricks else tricks
            share = 1 - 2 * blur * _NEAR_TRICK if miss == 0 else blur * _NEAR_TRICK * (abs(miss) == 1)
            _, ours, theirs = outcome(rules, table.bid, near, points, roem)
        else:
            share = 0.2
            _, ours, theirs = outcome(
                rules, table.bid, tricks, points + round(miss * blur * _NEAR_POINTS), roem
            )
        score += share * (ours - theirs)
    weights = _REWARDS[rules.game]
    reward = weights[0] * score + weights[1] * (2 * points - rules.total_points) + weights[2] * tricks
    return reward if lesson.team == makers else -reward


@compiled
def _try_cards(rules, finishers, dice, tables, hands, sight, choices, best, lesson) -> None:
    """Play out the rivals of the best card, and that card too unless the deal itself will show its result."""
    table, copy = tables[0], tables[1]
    lesson.tried, lesson.team, lesson.tricks_left = (
        0,
        team_of(table.turn),
        rules.tricks - (table.cards_played >> 2),
    )
    for step in range(choices):
        choice = (best + 1 + step) % choices
        behind = (sight.values[best] - sight.values[choice]) * POINTS_PER_UNIT / ONE
        if choice == best:
            place = 0
            if not lesson.tried:
                return
        elif lesson.tried < MOST_CHOICES - 1 and below(dice, 1000) < 1000 * (
            _LONG_SHOT + exp(-behind / _CONTENTION)
        ):
            place = lesson.tried + 1
        else:
            continue
        lesson.tried += 1
        copy_rows(sight.suits[suit_of(sight.cards[choice])], lesson.own[place])
        copy_rows(sight.own[choice], lesson.own[place, _PER_SUIT:])
        lesson.results[place] = np.nan
        if place or finishers[lesson.team].kind != VETERAN:
            tables[1] = table
            make_move(rules, copy, sight.cards[choice])
            play_out(rules, finishers, dice, copy, hands)
            lesson.results[place] = _reward(rules, copy, lesson)
    copy_rows(sight.shared, lesson.shared)


@compiled
def gather(
    rules: Rulebook, styles: Array, match: Match, dice: Dice, tables: Array, deal, lessons: Array
) -> int:
    """Play deals until `lessons` is nearly full, and return how many it holds.

    `styles` says who calls, who plays and who finishes the deal after a card that is only tried.
    """
    table, hands, sight, count = tables[0], deal.hands, on_stack(SIGHT), 0
    while count + 52 <= len(lessons):
        match.over = True
        start_deal(rules, match, dice, table, deal)
        first, slip = count, below(dice, 2 * rules.tricks) if below(dice, _SLIPS) == 0 else -1
        finish_calls(rules, styles[0], dice, table, hands)
        while table.phase == NAMING_TRUMP or table.phase == PLAYING:
            playing, hand = table.phase == PLAYING, hands[table.turn]
            style, legal = styles[int(playing), team_of(table.turn)], legal_moves(rules, table, hand)
            cards = worth_weighing(rules, table, legal) if playing else 0
            if playing and table.cards_played == slip:
                move = random_choice(dice, legal)
            elif style.kind == VETERAN and cards & cards - 1 and table.cards_played > slip:
                describe_turn(rules, style, table, hand & ~table.gone, cards, sight)
                best = best_choice(network_at(style.networks, FOR_CARDS), dice, sight, count_bits(cards))
                _try_cards(
                    rules, styles[2], dice, tables, hands, sight, count_bits(cards), best, lessons[count]
                )
                move, count = sight.cards[best], count + (lessons[count].tried > 1)
            else:
                move = bot_move(rules, style, dice, table, hand, legal)
            make_move(rules, table, move)
        for lesson in lessons[first:count]:
            if np.isnan(lesson.results[0]):
                lesson.results[0] = _reward(rules, table, lesson)
    return count


def teach(learner: Learner, lessons: Array, rate: float) -> None:
    """Fit the differences between the cards of each turn: what they have in common is mostly luck."""
    counts = lessons["tried"]
    tried, starts = np.arange(MOST_CHOICES) < counts[:, None], np.concatenate([[0], np.cumsum(counts)])
    outputs = learner.outputs(Batch(np.ascontiguousarray(lessons["shared"]), lessons["own"][tried], starts))
    misses, errors = outputs[:, 0] - lessons["results"][tried] / POINTS_PER_UNIT, np.zeros_like(outputs)
    errors[:, 0] = misses - np.repeat(np.add.reduceat(misses, starts[:-1]) / counts, counts)
    learner.learn(errors, rate)
