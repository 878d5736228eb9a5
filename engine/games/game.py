"""What a game declares about itself. Other code asks a `Game` what it has, and never compares its name."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from trickbook.engine.core.cards import CARDS, RANKS, SEVEN, SUITS, mask_of
from trickbook.engine.games.options import Option, Value

# What a deal is worth in a match: its score, its game points, or the odds of reaching the target first.
SCORE, GAME_POINTS, MATCH_ODDS = range(3)


class Preset(NamedTuple):
    title: str
    changes: Mapping[str, Value]  # the options that differ from the game's defaults


class Words(NamedTuple):
    """The players' own words, for `tr`. Each is empty if this game's players have no word for it."""

    failed: str = ""  # a contract that was not made
    all_tricks: str = ""  # taken by the makers
    no_tricks: str = ""  # the defenders took them all


class Scale(NamedTuple):
    """How large this game's scores are, for charts to choose their steps and decimals."""

    usual_score: float  # of one team in one deal
    decimals: int  # that a mean score needs
    lead_step: int  # between the leads in a match that are worth telling apart
    deficit_step: int
    small_edge: float  # an advantage in a deal that just shows over a match


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """No field has a default, so a game that leaves one out fails when it is imported."""

    name: str
    title: str
    options: Mapping[str, Option]
    presets: Mapping[str, Preset]  # the first is the default

    # The ranks from high to low, with their card points.
    plain_ranks: Mapping[str, int]
    trump_ranks: Mapping[str, int]
    last_trick: int  # its bonus in card points
    honours: str  # the top trumps by which players describe a hand

    has_calls: bool  # if not, the dealer is the maker and the dealer's last card makes trump
    bids_then_trump: bool  # a bid is always a bare number of tricks, and its winner names trump afterwards
    lowest_bid: int  # 0 if an option says, or if there are no bids
    maker_leads: bool  # to the first trick; if not, forehand does
    clockwise: bool
    duty_to_trump: bool  # whatever the options, for a player who cannot follow suit
    trump_at_will: bool  # even a player who can follow suit may trump
    has_roem: bool
    has_revokes: bool  # whether the rules have a score for one
    has_signals: bool
    goal: int  # the card points that earn a game point; 0 if the game is not scored in game points
    longest_match: int  # in deals, where totals can sink and a match need not end by itself; else 0

    weights: tuple[str, ...]  # `basic`'s in bots/weights.py; a second name is for an optional auction
    solver: Literal["points", "tricks"]  # what the search with open cards counts
    sheet_reader: Literal["klaverjas", "tarneeb"]  # the module in readers/sheets that reads its score sheets
    match_value: int  # SCORE, GAME_POINTS or MATCH_ODDS
    words: Words
    scale: Scale

    def __post_init__(self) -> None:
        if not self.presets or "target" not in self.options:
            raise ValueError(f"The game {self.name} needs a preset and the option target.")
        if self.plain_ranks.keys() != self.trump_ranks.keys() or set(self.honours) - set(self.trump_ranks):
            raise ValueError(f"The game {self.name} must rank the same cards in every suit.")
        if self.has_card_points and set(self.plain_ranks) != set(RANKS[SEVEN:]):
            raise ValueError(f"The game {self.name} has card points, so its pack must run from 7 to ace.")
        if not self.has_card_points and not [*self.plain_ranks] == [*self.trump_ranks] == [*reversed(RANKS)]:
            raise ValueError(f"The game {self.name} has no card points, so it must rank from ace down to 2.")
        for preset in self.presets.values():
            for key, value in preset.changes.items():
                self.options[key].parse(value)

    @property
    def default_preset(self) -> str:
        return next(iter(self.presets))

    @cached_property
    def pack(self) -> int:
        return mask_of(CARDS[rank + suit] for rank in self.plain_ranks for suit in SUITS)

    @property
    def tricks(self) -> int:
        return len(self.plain_ranks)

    @cached_property
    def total_points(self) -> int:
        """The card points in a deal, with the last trick's."""
        return 3 * sum(self.plain_ranks.values()) + sum(self.trump_ranks.values()) + self.last_trick

    @property
    def has_card_points(self) -> bool:
        """If not, only tricks count."""
        return self.total_points > 0
