"""`Rules` as compiled code reads them: every option a small whole number."""

from functools import lru_cache

from trickbook.engine.core.cards import FULL_PACK, PIQUET_PACK
from trickbook.engine.core.records import Record
from trickbook.engine.games.options import OPTIONS
from trickbook.engine.rules import GAMES, Rules

# A worded value is its position among the option's choices.
KLAVERJASSEN, KRUISJASSEN, TARNEEB = range(3)
CHOSEN, DRAWN, ROTATING, AUCTION = range(4)
OVERTRUMP_MUST, OVERTRUMP_OPPONENTS, OVERTRUMP_FREE = range(3)
UNDERTRUMP_MUST, UNDERTRUMP_NEVER = range(2)
FOURS_CLASSIC, FOURS_WITH_TENS, FOURS_ANY = range(3)
REVOKE_FORFEIT, REVOKE_REDEAL = range(2)
SCORING_DIFFERENCE, SCORING_STANDARD = range(2)
ALL_PASS_REDEAL, ALL_PASS_DEALER_BIDS = range(2)
OPENER_FOREHAND, OPENER_LAST_WINNER = range(2)

LOWEST_TARNEEB_BID = 7


class Rulebook(Record):
    """An option that the game does not have is 0."""

    game: int
    pack: int
    tricks: int
    has_bids: int
    trump_source: int
    may_pass: int
    first_clubs: int
    min_bid: int
    partner_exempt: int
    overtrump: int
    undertrump: int
    four_of_a_kind: int
    counter_pit: int
    revoke: int
    revoke_bonus: int
    deals: int
    target: int
    scoring: int
    must_trump: int
    all_pass: int
    opener: int


@lru_cache(maxsize=1024)
def rulebook(rules: Rules) -> Rulebook:
    tarneeb = rules.game == "tarneeb"
    fields = {
        "game": list(GAMES).index(rules.game),
        "pack": FULL_PACK if tarneeb else PIQUET_PACK,
        "tricks": rules.tricks,
        "has_bids": int(rules.has_bids),
        "min_bid": LOWEST_TARNEEB_BID if tarneeb else 0,
    }
    for key, value in rules.options.items():
        choices = OPTIONS[rules.game][key].choices
        fields[key] = list(choices).index(value) if isinstance(value, str) else int(value or 0)
    return Rulebook.new(**fields)
