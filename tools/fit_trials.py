"""The play of fit_basic.py: deal, try the options at every turn, and play each of them out."""

from typing import NamedTuple

from fit_evidence import LONG_SHOT, add, add_contrast, compiled, note, set_shares

from trickbook.engine.bots.call_choice import HIGHEST_JUMP, bid_traits, choose_call, take_traits
from trickbook.engine.bots.card_choice import candidate_cards, choose_card
from trickbook.engine.bots.card_odds import look_around
from trickbook.engine.bots.follow_traits import follow_situation, follow_traits
from trickbook.engine.bots.lead_traits import lead_situation, lead_traits
from trickbook.engine.bots.random_bot import random_choice
from trickbook.engine.bots.style import RANDOM
from trickbook.engine.bots.valuation import best_suit, hand_traits, hand_value
from trickbook.engine.bots.weight_table import BID, HAND, LEAD, TAKE, form_of
from trickbook.engine.core.calls import PASS, PLAY, SUIT_CALL
from trickbook.engine.core.dice import Dice, below
from trickbook.engine.core.jit import lowest_bit
from trickbook.engine.core.masks import team_of
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import CALLING, NAMING_TRUMP, PLAYED, PLAYING, Table
from trickbook.engine.games.bidding import bid_call, cheapest_bid, listen
from trickbook.engine.games.match import Match, finish_deal, start_deal
from trickbook.engine.games.play import legal_cards, make_call, play_card, start_play
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.scoring import team_scores
from trickbook.engine.games.switch import legal_calls

MOST_OPTIONS = 1 + 4 * (HIGHEST_JUMP + 1)

# Rewards are scaled to about the size of Klaverjassen's points, so that one temperature suits all games.
GAME_POINT, TARNEEB_POINT, TARNEEB_TRICK, TARNEEB_MATCH = 100, 5, 10, 500


class Fitting(NamedTuple):
    weights: Array
    styles: Array
    tables: Array  # the deal itself, and a copy to try things on
    options: Array
    evidence: Array  # by situation
    match_chance: Array  # Tarneeb: by the points that we and they still need
    card_temperature: float
    call_temperature: float


@compiled
def _move(rules: Rulebook, trial: Fitting, dice: Dice, table: Table, hands: Array) -> None:
    """Make the next move as the weights now stand."""
    style, hand = trial.styles[team_of(table.turn)], hands[table.turn] & ~table.gone
    if table.phase == CALLING:
        call = choose_call(trial.weights, rules, style, dice, table, hand, legal_calls(rules, table))
        make_call(rules, table, call)
    elif table.phase == NAMING_TRUMP:
        start_play(rules, table, best_suit(trial.weights, rules, dice, table, hand)[0])
    elif style.kind == RANDOM:
        play_card(rules, table, random_choice(dice, legal_cards(rules, table, hand)))
    else:
        legal = legal_cards(rules, table, hand)
        play_card(
            rules, table, choose_card(rules.game, trial.weights, rules, style, dice, table, hand, legal)
        )


@compiled
def _finish(
    rules: Rulebook, trial: Fitting, dice: Dice, table: Table, hands: Array, us: int
) -> tuple[int, int]:
    """Play to the end of the deal. Returns our score and theirs."""
    while table.phase < PLAYED:
        _move(rules, trial, dice, table, hands)
    return team_scores(rules, table, us)


@compiled
def _reward(rules: Rulebook, trial: Fitting, dice: Dice, hands: Array, move: int) -> float:
    trial.tables[1] = trial.tables[0]
    table = trial.tables[1]
    us, calling = team_of(table.turn), table.phase == CALLING
    if calling:
        make_call(rules, table, move)
    else:
        play_card(rules, table, move)
    ours, theirs = _finish(rules, trial, dice, table, hands, us)
    if rules.goal:
        return GAME_POINT * (ours - theirs) + table.points[us]
    if rules.has_card_points:
        return ours - theirs
    if not calling:
        return TARNEEB_POINT * (ours - theirs) + TARNEEB_TRICK * table.tricks[us]
    most = len(trial.match_chance) - 1
    we_need = min(most, max(0, rules.target - table.totals[us] - ours))
    they_need = min(most, max(0, rules.target - table.totals[1 - us] - theirs))
    return TARNEEB_MATCH * trial.match_chance[we_need, they_need]


@compiled
def _list_cards(rules: Rulebook, trial: Fitting, table: Table, hand: int) -> tuple[int, int]:
    """Note the cards to choose from. Returns their situation and how many they are."""
    view = look_around(rules.game, rules, trial.styles[team_of(table.turn)], table, hand)
    cards, count = candidate_cards(rules.game, table, legal_cards(rules, table, hand)), 0
    while cards:
        card = lowest_bit(cards)
        if table.trick:
            note(trial.options[count], card, follow_traits(rules, table, view, card))
        else:
            note(trial.options[count], card, lead_traits(rules, view, card))
        cards, count = cards & cards - 1, count + 1
    return follow_situation(table, hand) if table.trick else lead_situation(table), count


@compiled
def _list_calls(rules: Rulebook, trial: Fitting, dice: Dice, table: Table, hand: int) -> tuple[int, int]:
    """As `_list_cards`."""
    legal, options = legal_calls(rules, table), trial.options
    best, best_value = best_suit(trial.weights, rules, dice, table, hand)
    count = legal >> PASS & 1
    options[0].move = PASS
    options[0].traits[:] = 0
    if not rules.has_bids:
        offered = legal >> PLAY & 1
        value = hand_value(trial.weights, rules, table, hand, table.offered) if offered else best_value
        note(options[count], PLAY if offered else SUIT_CALL + best, take_traits(table, value, best_value))
        return TAKE + offered, count + 1
    heard = listen(table)
    for suit in range(4):
        if rules.bids_then_trump and suit != best:
            continue
        value, cheapest = (
            hand_value(trial.weights, rules, table, hand, suit),
            cheapest_bid(rules, table, suit),
        )
        for jump in range(min(HIGHEST_JUMP, rules.tricks - cheapest) + 1):
            traits = bid_traits(rules, table, heard, suit, value, jump)
            note(options[count], bid_call(rules, cheapest + jump, suit), traits)
            count += 1
    return BID + rules.scoring, count


@compiled
def _compare(rules: Rulebook, trial: Fitting, dice: Dice, hands: Array, situation: int, count: int) -> None:
    """Play out each option, and record how the rewards go with the traits."""
    options = trial.options[:count]
    temperature = trial.card_temperature if situation >= LEAD else trial.call_temperature
    set_shares(options, trial.weights[form_of(rules), situation], temperature)
    state = dice.state
    for option in options:
        if option.share > 1 - LONG_SHOT:
            return
        dice.state = state
        option.reward = _reward(rules, trial, dice, hands, option.move) if option.share > LONG_SHOT else 0
    add_contrast(trial.evidence[situation], options)


@compiled
def _try_hand(rules: Rulebook, trial: Fitting, dice: Dice, hands: Array) -> None:
    """Give a player the contract, mostly in their best suit, and record what the hand brings in."""
    trial.tables[1] = trial.tables[0]
    table, option = trial.tables[1], trial.options[0]
    maker = table.maker = table.turn = below(dice, 4)
    trump = (
        best_suit(trial.weights, rules, dice, table, hands[maker])[0] if below(dice, 3) else below(dice, 4)
    )
    note(option, trump, hand_traits(rules.game, table, hands[maker], trump))
    table.bid = rules.min_bid
    start_play(rules, table, trump)
    ours, theirs = _finish(rules, trial, dice, table, hands, team_of(maker))
    value = table.tricks[team_of(maker)] if rules.has_bids else ours - theirs
    add(trial.evidence[HAND + rules.must_trump], option.traits, float(value), 1.0)


@compiled
def gather(rules: Rulebook, trial: Fitting, match: Match, dice: Dice, deals: Array) -> None:
    """Play blank `deals`. Calls and hands are judged only among equals, and cards against anyone."""
    table, equals = trial.tables[0], trial.styles[1].kind != RANDOM
    for deal in deals:
        start_deal(rules, match, dice, table, deal)
        if equals and table.phase == CALLING:
            _try_hand(rules, trial, dice, deal.hands)
        while table.phase < PLAYED:
            hand, situation, count = deal.hands[table.turn] & ~table.gone, 0, 0
            if table.phase == CALLING and equals:
                situation, count = _list_calls(rules, trial, dice, table, hand)
            elif table.phase == PLAYING and trial.styles[team_of(table.turn)].kind != RANDOM:
                situation, count = _list_cards(rules, trial, table, hand)
            if count > 1:
                _compare(rules, trial, dice, deal.hands, situation, count)
            _move(rules, trial, dice, table, deal.hands)
        finish_deal(rules, match, table, deal, UNKNOWN)
