"""What Klaverjassen is."""

from trickbook.engine.games.game import Game, Preset, Scale, Words
from trickbook.engine.games.options import Option, Value, by_name, one_of, target
from trickbook.engine.language import later

_OPTIONS = by_name(
    one_of(
        "trump_source",
        later("How trump is found"),
        later("A player names it, a drawn card offers it, the suits take turns, or it is auctioned."),
        *("chosen", "drawn", "rotating", "auction"),
    ),
    Option(
        "opener",
        later("Who calls first"),
        later("Forehand or the dealer. That player must play after four passes. Forehand always leads."),
        "forehand",
        ("forehand", "dealer"),
        lambda options: options["trump_source"] != "auction",
        later("trump_source is chosen, drawn or rotating"),
    ),
    Option(
        "may_pass",
        later("Players may pass"),
        later("If not, whoever calls first must take the contract."),
        True,
        (True, False),
        lambda options: options["trump_source"] != "auction",
        later("trump_source is chosen, drawn or rotating"),
    ),
    Option(
        "first_clubs",
        later("Clubs first"),
        later("The first deal of a match offers clubs."),
        True,
        (True, False),
        lambda options: options["trump_source"] == "drawn",
        later("trump_source is drawn"),
    ),
    Option(
        "after_passes",
        later("After four passes"),
        later("Whoever called first names any suit, or must play a second drawn suit."),
        "choose",
        ("choose", "draw"),
        lambda options: options["trump_source"] == "drawn" and bool(options["may_pass"]),
        later("trump_source is drawn and players may pass"),
    ),
    Option(
        "min_bid",
        later("Lowest bid"),
        later("The fewest tricks that may be bid."),
        5,
        range(1, 9),
        lambda options: options["trump_source"] == "auction",
        later("trump_source is auction"),
    ),
    one_of(
        "partner_exempt",
        later("No need to trump your partner"),
        later("A player who cannot follow suit may play any card while their partner is winning."),
        *(False, True),
    ),
    one_of(
        "overtrump",
        later("Duty to overtrump"),
        later("Beat the highest trump always, only when the opponents are winning, or when you like."),
        *("must", "opponents", "free"),
    ),
    one_of(
        "undertrump",
        later("Undertrumping"),
        later("With only lower trumps you must play one, or may not while you hold anything else."),
        *("must", "never"),
    ),
    one_of(
        "four_of_a_kind",
        later("Four of a kind"),
        later("Aces, kings and queens 100 and jacks 200; tens 100 as well; or 100 for every rank."),
        *("classic", "with_tens", "any"),
    ),
    one_of(
        "counter_pit",
        later("Tegenpit"),
        later("Defenders who take all eight tricks get 100 more."),
        *(False, True),
    ),
    one_of(
        "revoke",
        later("After a revoke"),
        later("The other team gets 162 and roem, or the deal scores nothing."),
        *("forfeit", "redeal"),
    ),
    Option(
        "revoke_roem",
        later("Roem after a revoke"),
        later("The other team gets the roem of both teams, or keeps only its own."),
        "all",
        ("all", "own"),
        lambda options: options["revoke"] == "forfeit",
        later("revoke is forfeit"),
    ),
    Option(
        "revoke_bonus",
        later("Revoke bonus"),
        later("What the other team gets on top after a revoke."),
        0,
        range(1001),
        lambda options: options["revoke"] == "forfeit",
        later("revoke is forfeit"),
    ),
    Option(
        "nat_bonus",
        later("Nat bonus"),
        later("What the defenders get on top when the makers go nat."),
        0,
        range(1001),
    ),
    one_of(
        "kraken",
        later("Kraken"),
        later(
            "A doubled deal gives its winners 162 times the factor, or multiplies both scores. Bots never double."
        ),
        *("off", "points", "all"),
    ),
    Option(
        "deals",
        later("Deals in a match"),
        later("The length of a boom."),
        16,
        range(1, 201),
        lambda options: options["target"] is None,
        later("no target is set"),
    ),
    target(None, 10_000),
)

_AMSTERDAM: dict[str, Value] = {"partner_exempt": True, "overtrump": "opponents"}
_CLUB: dict[str, Value] = {"partner_exempt": True, "undertrump": "never", "four_of_a_kind": "with_tens"}

KLAVERJASSEN = Game(
    name="klaverjassen",
    title=later("Klaverjassen"),
    options=_OPTIONS,
    presets={
        "rotterdam": Preset(later("Rotterdam"), {}),
        "amsterdam": Preset(later("Amsterdam"), _AMSTERDAM),
        "amsterdam-club": Preset(later("Amsterdam club"), _CLUB),
        "utrecht": Preset(later("Utrecht"), _AMSTERDAM | {"may_pass": False}),
        "leiden": Preset(later("Leiden"), _AMSTERDAM | {"trump_source": "auction"}),
    },
    plain_ranks={"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2, "9": 0, "8": 0, "7": 0},
    trump_ranks={"J": 20, "9": 14, "A": 11, "T": 10, "K": 4, "Q": 3, "8": 0, "7": 0},
    last_trick=10,
    honours="J9",
    has_calls=True,
    bids_then_trump=False,
    lowest_bid=0,
    maker_leads=False,
    clockwise=True,
    duty_to_trump=True,
    trump_at_will=False,
    has_roem=True,
    has_revokes=True,
    has_signals=True,
    goal=0,
    longest_match=0,
    weights=("klaverjassen", "leiden"),
    solver="points",
    words=Words(failed=later("nat"), all_tricks=later("pit"), no_tricks=later("tegenpit")),
    scale=Scale(usual_score=100, decimals=0, lead_step=150, deficit_step=100, small_edge=5),
)
