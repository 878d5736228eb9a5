"""A simulated match: who deals, who opens, and when it is over."""

from typing import Annotated

from trickbook.engine.core.deal import Deal
from trickbook.engine.core.dice import Dice, set_dice
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.masks import next_seat, team_of
from trickbook.engine.core.records import UNKNOWN, Array, Record
from trickbook.engine.core.table import Table, clear_table
from trickbook.engine.games.dealing import FOR_BOTS, deal_cards, first_dealer
from trickbook.engine.games.play import first_caller
from trickbook.engine.games.rulebook import OPENER_LAST_WINNER, Rulebook
from trickbook.engine.games.scoring import settle, write_down

GRID_DEALS = 16


class Match(Record):
    seed: int
    on_grid: int  # GRID_DEALS deals, each from 0-0, so that any two rule sets meet the same deals
    number: int
    last_number: int  # of the last match that is to be played
    deals_played: int
    dealer: int
    last_winners: int
    totals: Annotated[Array, "i8", 2]
    over: int


@compiled
def is_finished(rules: Rulebook, deals_played: int, total_a: int, total_b: int) -> bool:
    if rules.target:
        return max(total_a, total_b) >= rules.target
    return deals_played >= rules.deals


@compiled
def opening_seat(rules: Rulebook, dealer: int, last_winners: int) -> int:
    """Who calls first, given the team that won the last played deal (or UNKNOWN)."""
    first = first_caller(rules, dealer)
    if rules.opener == OPENER_LAST_WINNER and last_winners != UNKNOWN and team_of(first) != last_winners:
        return next_seat(first)
    return first


@inlined
def all_played(match: Match) -> bool:
    return match.over != 0 and match.number >= match.last_number


@compiled
def _start_match(match: Match, dice: Dice) -> None:
    match.number += 1
    match.deals_played = match.totals[0] = match.totals[1] = match.over = 0
    match.dealer = first_dealer(dice, match.seed, match.number)
    match.last_winners = UNKNOWN


@compiled
def start_deal(rules: Rulebook, match: Match, dice: Dice, table: Table, deal: Deal) -> None:
    """Deal the next cards into a blank `deal`, in a new match if need be, and leave the dice ready for the bots."""
    if match.over:
        _start_match(match, dice)
    deal_no = match.deals_played + 1
    deal.match_no, deal.deal_no = match.number, deal_no
    clear_table(table, match.dealer)
    table.totals[0], table.totals[1] = match.totals[0], match.totals[1]
    table.deals_played = 0 if match.on_grid else match.deals_played
    table.turn = opening_seat(rules, match.dealer, match.last_winners)
    deal_cards(rules, dice, (match.seed, match.number, deal_no), table, deal.hands)
    set_dice(dice, (match.seed, match.number, deal_no, FOR_BOTS))


@compiled
def finish_deal(rules: Rulebook, match: Match, table: Table, deal: Deal, free_choices: int) -> None:
    """Score the deal that the table has played, and move the match on."""
    write_down(rules, table, deal)
    if not deal.passed:
        settle(rules, deal)
        deal.free_choices = free_choices
        match.last_winners = deal.maker_team if deal.made else 1 - deal.maker_team
    match.deals_played += 1
    match.dealer = next_seat(match.dealer)
    if match.on_grid:
        match.over = match.deals_played == GRID_DEALS
        return
    match.totals[0] += deal.score[0]
    match.totals[1] += deal.score[1]
    deal.ends_match = is_finished(rules, match.deals_played, match.totals[0], match.totals[1])
    match.over = deal.ends_match or match.deals_played == rules.longest_match
