"""What Tarneeb is."""

from trickbook.engine.core.cards import RANKS
from trickbook.engine.games.game import MATCH_ODDS, Game, Preset, Scale, Words
from trickbook.engine.games.options import by_name, one_of, target
from trickbook.engine.language import later

_OPTIONS = by_name(
    one_of(
        "scoring",
        later("Scoring"),
        later(
            "A failed bid costs the shortfall, or costs the whole bid and the defenders score their tricks."
        ),
        *("difference", "standard"),
    ),
    one_of(
        "must_trump",
        later("Duty to trump"),
        later("A player who cannot follow suit must play a trump if they hold one."),
        *(False, True),
    ),
    one_of(
        "all_pass",
        later("When all pass"),
        later("The cards are dealt again, or the dealer must bid."),
        *("redeal", "dealer_bids"),
    ),
    one_of(
        "opener",
        later("Who bids first"),
        later("Forehand, or the first player of the team that won the last deal."),
        *("forehand", "last_winner"),
    ),
    one_of(
        "kaboot_bonus",
        later("Kaboot bonus"),
        later("All 13 tricks score 16, or 26 if they were bid. Without it, 13 is a bid like any other."),
        *(True, False),
    ),
    target(31, 500),
)

TARNEEB = Game(
    name="tarneeb",
    title=later("Tarneeb"),
    options=_OPTIONS,
    presets={
        "tarneeb": Preset(later("Tarneeb"), {}),
        "tarneeb-standard": Preset(later("Tarneeb standard"), {"scoring": "standard"}),
        "tarneeb-strict": Preset(later("Tarneeb strict"), {"must_trump": True, "opener": "last_winner"}),
    },
    plain_ranks=dict.fromkeys(reversed(RANKS), 0),
    trump_ranks=dict.fromkeys(reversed(RANKS), 0),
    last_trick=0,
    honours="AKQ",
    has_calls=True,
    bids_then_trump=True,
    lowest_bid=7,
    maker_leads=True,
    clockwise=False,
    duty_to_trump=False,
    trump_at_will=False,
    has_roem=False,
    has_revokes=False,
    has_signals=False,
    goal=0,
    longest_match=200,
    weights=("tarneeb",),
    solver="tricks",
    sheet_reader="tarneeb",
    match_value=MATCH_ODDS,
    words=Words(all_tricks=later("kaboot")),
    scale=Scale(usual_score=3, decimals=1, lead_step=10, deficit_step=5, small_edge=0.25),
)
