"""Writing down a deal: from the table to the record, and from the record to the score."""

from trickbook.engine.core.deal import CARDS, PACKED_CALLERS, Deal
from trickbook.engine.core.jit import compiled
from trickbook.engine.core.masks import next_seat, partner_of, team_of
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.core.table import PASSED_OUT, Table
from trickbook.engine.games.hands import honours, side_aces, strength, trump_length
from trickbook.engine.games.rulebook import REVOKE_FORFEIT, REVOKE_ROEM_OWN, Rulebook
from trickbook.engine.games.switch import outcome

__all__ = [
    "describe_hands",
    "outcome",
    "settle",
    "table_outcome",
    "team_scores",
    "write_callers",
    "write_down",
]


@compiled
def table_outcome(rules: Rulebook, table: Table) -> tuple[bool, int, int]:
    """The `outcome` of a table that has been played to the end."""
    us = team_of(table.maker)
    return outcome(rules, table.bid, table.tricks[us], table.points[us], (table.roem[us], table.roem[1 - us]))


@compiled
def team_scores(rules: Rulebook, table: Table, team: int) -> tuple[int, int]:
    """What a finished deal scores for `team`, and for the other."""
    if table.phase == PASSED_OUT:
        return 0, 0
    _, makers, defenders = table_outcome(rules, table)
    return (makers, defenders) if team == team_of(table.maker) else (defenders, makers)


@compiled
def settle(rules: Rulebook, deal: Deal) -> None:
    """Fill in `made`, `pit` and `score` from the contract and what each team took.

    Unknown tricks count as no pit, and unknown roem as none.
    """
    if deal.revoke_team != UNKNOWN:
        _settle_revoke(rules, deal)
        return
    # Adding 0 widens the narrow fields, so that `outcome` is compiled only once.
    us, bid = deal.maker_team + 0, deal.bid + 0
    tricks, roem = deal.tricks[us] + 0, (max(0, deal.roem[us]), max(0, deal.roem[1 - us]))
    deal.made, deal.score[us], deal.score[1 - us] = outcome(rules, bid, tricks, deal.points[us] + 0, roem)
    deal.pit = tricks == 0 or tricks == rules.tricks


@compiled
def _settle_revoke(rules: Rulebook, deal: Deal) -> None:
    deal.score[0] = deal.score[1] = deal.pit = 0
    deal.made = UNKNOWN
    if rules.revoke == REVOKE_FORFEIT:
        others = 1 - deal.revoke_team
        roem = deal.roem[others] if rules.revoke_roem == REVOKE_ROEM_OWN else deal.roem_total
        deal.score[others] = rules.total_points + max(0, roem) + rules.revoke_bonus
        if deal.maker_team != UNKNOWN:
            deal.made = deal.maker_team != deal.revoke_team


@compiled
def write_down(rules: Rulebook, table: Table, deal: Deal) -> None:
    """Copy what happened at the table into a blank deal that has its hands. `settle` then scores it."""
    deal.detail = CARDS
    deal.dealer, deal.offered = table.dealer, table.offered
    deal.calls_made, deal.cards_played = table.calls_made, table.cards_played
    for index in range(table.calls_made):
        deal.calls[index] = table.calls[index]
    write_callers(table, deal)
    deal.passed = table.phase == PASSED_OUT
    if deal.passed:
        return
    for index in range(table.cards_played):
        deal.plays[index] = table.plays[index]
    deal.maker, deal.maker_team = table.maker, team_of(table.maker)
    deal.trump, deal.bid, deal.forced = table.trump, table.bid, table.forced
    _write_tricks(rules, table, deal)
    describe_hands(rules, deal)


@compiled
def write_callers(table: Table, deal: Deal) -> None:
    if table.calls_made:
        deal.opener, deal.callers = table.callers[0], 0
    for index in range(min(table.calls_made, PACKED_CALLERS)):
        deal.callers |= table.callers[index] << 2 * index


@compiled
def _write_tricks(rules: Rulebook, table: Table, deal: Deal) -> None:
    deal.trick_winners = table.trick_winners
    for team in range(2):
        deal.tricks[team] = table.tricks[team]
        if rules.has_card_points:
            deal.points[team], deal.trick_points = table.points[team], table.trick_points
        if rules.has_roem:
            deal.roem[team], deal.missed_roem[team] = table.roem[team], 0
            deal.roem_total, deal.trick_roem = table.roem[0] + table.roem[1], table.trick_roem


@compiled
def describe_hands(rules: Rulebook, deal: Deal) -> None:
    """Fill in what charts group by, for a deal whose hands, maker and trump are known."""
    maker, trump = deal.maker + 0, deal.trump + 0
    hand, left = deal.hands[maker], next_seat(maker)
    deal.trump_length = trump_length(hand, trump)
    deal.honours = honours(rules.game, hand, trump)
    deal.side_aces = side_aces(hand, trump)
    deal.strength = strength(rules, hand, trump)
    deal.partner_trumps = trump_length(deal.hands[partner_of(maker)], trump)
    deal.longest_defence = max(
        trump_length(deal.hands[left], trump), trump_length(deal.hands[partner_of(left)], trump)
    )
