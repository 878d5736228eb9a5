"""What `basic` notices about a hand, a call or a card. Each trait has a fitted weight in `weights.py`.

A master is a card that no unseen card of its suit beats; a runner-up is beaten by just one.
"""

from typing import NamedTuple


class Hand(NamedTuple):
    """A hand with a suit as trump. First to fourth are a suit's highest cards in this game."""

    any_hand: bool
    on_lead: bool
    trumps: int
    trumps_past_two: int
    trumps_past_four: int
    first_trump: bool
    second_trump: bool
    third_trump: bool
    fourth_trump: bool
    both_top_trumps: bool
    stuk: bool
    side_firsts: int
    side_seconds: int
    side_seconds_with_first: int
    bare_side_seconds: int
    side_thirds: int
    side_fourths: int
    voids: int  # these two count only with trumps to spare
    singletons: int


class Take(NamedTuple):
    """Taking the contract where there is no auction. Passing weighs nothing."""

    value: float
    as_forehand: bool  # these four are places in the order of calling, whoever opens
    as_second: bool
    as_third: bool
    as_dealer: bool
    value_if_forced: float  # what the first to call can expect of the suit that it gets after four passes


class Bid(NamedTuple):
    """A bid for tricks. Passing weighs nothing."""

    any_bid: bool
    spare_tricks: float  # what the hand is worth, less the bid
    sure_tricks: float  # the same, where it is above zero
    height: int
    jump: int
    spare_tricks_in_jump: float
    over_opponent: bool
    over_partner: bool
    partner_has_bid: bool
    partner_has_passed: bool
    opponents_who_bid: int
    opponents_who_passed: int
    partners_suit: bool
    opponents_suit: bool
    passing_may_force_us: bool
    passing_may_force_them: bool
    match_lead: float  # as a share of the target
    wins_match: bool
    failing_loses_match: bool
    their_bid_wins_match: bool
    partners_bid_wins_match: bool


class Lead(NamedTuple):
    """Leading a card. A trait that ends in `_won` is multiplied by `chance`."""

    chance: float  # that the trick is ours
    points: int
    points_won: float
    cards_beaten: int  # unseen ones of its suit
    trump: bool
    trump_points: int
    draws_trumps: bool  # the opponents may still hold some
    draws_with_master: bool
    draws_from_length: int
    under_master_trump: bool
    master: bool  # from here on, plain suits only
    masters_in_suit: int
    runner_up: bool
    under_master: bool
    under_runner_up: bool
    length: int
    unseen_in_suit: int
    singleton_with_trumps: bool
    partner_trumps: float
    partner_must_waste_trump: float
    opponent_trumps: float
    opponent_must_trump: float
    partner_signalled: bool
    runs_open: int  # runs of three that unseen cards can make with it
    runs_open_won: float


class Follow(NamedTuple):
    """Playing a card to a trick that has been led."""

    chance: float
    takes_lead: bool
    takes_lead_second: bool
    cards_beaten: int
    master: bool
    runner_up: bool
    bares_runner_up: bool
    trump: bool
    master_trump: bool
    singleton_with_trumps: bool
    points: int
    trump_points: int
    points_won: float  # all that the trick holds, times the chance
    clinches: float  # Kruisjassen: the trick takes us to 100, or denies the others theirs
    concedes: float
    roem: int
    roem_won: float
    roem_open: int  # cards that would make roem, and that those still to play may hold
    roem_open_won: float
    true_signal: bool
    false_signal: bool
