"""`Rules` as compiled code reads them: every option a small whole number."""

from functools import lru_cache

from trickbook.engine.core.records import Record, layout
from trickbook.engine.games.game import Game
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import Rules, game_of

# A worded value is its position among the option's choices.
CHOSEN, DRAWN, ROTATING, AUCTION = range(4)
AFTER_PASSES_CHOOSE, AFTER_PASSES_DRAW = range(2)
OVERTRUMP_MUST, OVERTRUMP_OPPONENTS, OVERTRUMP_FREE = range(3)
UNDERTRUMP_MUST, UNDERTRUMP_NEVER = range(2)
FOURS_CLASSIC, FOURS_WITH_TENS, FOURS_ANY = range(3)
REVOKE_FORFEIT, REVOKE_REDEAL = range(2)
REVOKE_ROEM_ALL, REVOKE_ROEM_OWN = range(2)
KRAKEN_OFF, KRAKEN_POINTS, KRAKEN_ALL = range(3)
SCORING_DIFFERENCE, SCORING_STANDARD = range(2)
ALL_PASS_REDEAL, ALL_PASS_DEALER_BIDS = range(2)
OPENER_FOREHAND, OPENER_LAST_WINNER, OPENER_DEALER = range(3)
# Where games give one option different choices, the position is among those of all games.
_SHARED_CHOICES = {"opener": ("forehand", "last_winner", "dealer")}


class Facts(Record):
    """What a `Game` declares, under the same names."""

    pack: int
    tricks: int
    has_card_points: int
    total_points: int
    last_trick: int
    has_calls: int
    bids_then_trump: int
    maker_leads: int
    duty_to_trump: int
    trump_at_will: int
    has_roem: int
    has_revokes: int
    has_signals: int
    goal: int
    longest_match: int
    match_value: int


class Rulebook(Facts):
    """An option that the game does not have is 0."""

    game: int  # its place in the registry
    has_bids: int
    trump_source: int
    may_pass: int
    first_clubs: int
    after_passes: int
    min_bid: int
    partner_exempt: int
    overtrump: int
    undertrump: int
    four_of_a_kind: int
    counter_pit: int
    revoke: int
    revoke_roem: int
    revoke_bonus: int
    nat_bonus: int
    kraken: int
    deals: int
    target: int
    scoring: int
    must_trump: int
    all_pass: int
    opener: int
    kaboot_bonus: int


def facts_of(game: Game) -> dict[str, int]:
    return {name: int(getattr(game, name)) for name in layout(Facts).names or ()}


@lru_cache(maxsize=1024)
def rulebook(rules: Rules) -> Rulebook:
    game = game_of(rules)
    fields = facts_of(game) | {"min_bid": game.lowest_bid}
    for key, value in rules.options.items():
        choices = _SHARED_CHOICES.get(key, game.options[key].choices)
        fields[key] = list(choices).index(value) if isinstance(value, str) else int(value or 0)
    return Rulebook.new(game=list(GAMES).index(game.name), has_bids=rules.has_bids, **fields)
