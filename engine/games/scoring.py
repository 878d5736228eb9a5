"""Writing down a deal: from the table to the record, and from the record to the score."""

from trickbook.engine.core.deal import CARDS, PACKED_CALLERS, Deal
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.masks import next_seat, partner_of, team_of
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.core.table import PASSED_OUT, Table
from trickbook.engine.games.hands import honours, side_aces, strength, trump_length
from trickbook.engine.games.klaverjas.scoring import doubled_score
from trickbook.engine.games.rulebook import REVOKE_FORFEIT, REVOKE_ROEM_OWN, Rulebook
from trickbook.engine.games.switch import outcome


@compiled
def table_outcome(rules: Rulebook, table: Table) -> tuple[bool, int, int]:
    """The `outcome` of a table that has been played to the end."""
    us = team_of(table.maker)
    roem = table.roem[us], table.roem[1 - us]
    plain = outcome(rules, table.bid, table.tricks[us], table.points[us], roem)
    if table.doubled <= 1:
        return plain
    return doubled_score(rules, table.doubled, plain, _is_tie(rules, table.points[us], roem))


@inlined
def _is_tie(rules: Rulebook, points: int, roem: tuple[int, int]) -> bool:
    return points + roem[0] == rules.total_points - points + roem[1]


@inlined
def counts_as_made(rules: Rulebook, made: bool, own_score: int) -> bool:
    """For a player: whether the makers `made` it or, where both teams play for a goal, their own team reached it."""
    return own_score > 0 if rules.goal else made


@compiled
def team_scores(rules: Rulebook, table: Table, team: int) -> tuple[int, int]:
    """What a finished deal scores for `team`, and for the other."""
    if table.phase == PASSED_OUT:
        return 0, 0
    _, makers, defenders = table_outcome(rules, table)
    return (makers, defenders) if team == team_of(table.maker) else (defenders, makers)


@compiled
def settle(rules: Rulebook, deal: Deal) -> None:
    """Fill in `made`, `pit` and `score` from the contract, any kraak and what each team took.

    Unknown tricks count as no pit, and unknown roem as none.
    """
    us, is_tie = deal.maker_team & 1, False
    if deal.revoke_team != UNKNOWN:
        _settle_revoke(rules, deal)
    else:
        tricks, points, roem = (
            deal.tricks[us],
            deal.points[us],
            (max(0, deal.roem[us]), max(0, deal.roem[1 - us])),
        )
        deal.made, deal.score[us], deal.score[1 - us] = outcome(rules, deal.bid, tricks, points, roem)
        deal.pit, is_tie = tricks == 0 or tricks == rules.tricks, _is_tie(rules, points, roem)
    if deal.doubled > 1 and deal.made != UNKNOWN:
        plain = deal.made == 1, deal.score[us], deal.score[1 - us]
        deal.made, deal.score[us], deal.score[1 - us] = doubled_score(rules, deal.doubled, plain, is_tie)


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
    deal.doubled = table.doubled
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
    maker, trump = deal.maker, deal.trump
    hand, left = deal.hands[maker], next_seat(maker)
    deal.trump_length = trump_length(hand, trump)
    deal.honours = honours(rules.game, hand, trump)
    deal.side_aces = side_aces(hand, trump)
    deal.strength = strength(rules, hand, trump)
    deal.partner_trumps = trump_length(deal.hands[partner_of(maker)], trump)
    deal.longest_defence = max(
        trump_length(deal.hands[left], trump), trump_length(deal.hands[partner_of(left)], trump)
    )
