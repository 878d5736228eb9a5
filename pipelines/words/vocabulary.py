"""The words of an experiment, for the page, the command, the Python interface and guides alike.

engine/words works each one out, in a field of the same name.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, tr
from trickbook.engine.words import choices as compiled
from trickbook.engine.words.conditions import MOST_RULES
from trickbook.pipelines.stats.facts import Applies, always

Span: TypeAlias = Callable[[Rules], range]


def _has(fact: str) -> Applies:
    return lambda rules: bool(getattr(rulebook(rules), fact))


_CALLS, _BIDS, _POINTS, _ROEM = map(_has, ("has_calls", "has_bids", "has_card_points", "has_roem"))
_KRAKEN = _has("kraken")


def _no_points(rules: Rules) -> bool:
    return not _POINTS(rules)


def _up_to(last: int, first: int = 0, step: int = 1) -> Span:
    return lambda rules: range(first, last + 1, step)


def _cards(first: int) -> Span:
    return lambda rules: range(first, rules.tricks + 1)


def _strengths(rules: Rules) -> range:
    return range(0, 101, 10) if _POINTS(rules) else range(0, 31, 3)


def _totals(rules: Rules) -> range:
    scale, options = game_of(rules).scale, rules.options
    highest = options["target"] or 1.5 * scale.usual_score * int(options["deals"] or 0)
    return range(0, int(highest) + 1, scale.deficit_step)


def _leads(rules: Rules) -> range:
    step = game_of(rules).scale.lead_step
    return range(-5 * step, 5 * step + 1, step)


@dataclass(frozen=True, eq=False)
class Feature:
    """Something that the player can see: one or more of `values`, or else a number."""

    name: str
    title: str
    values: Mapping[str, str] = field(default_factory=dict)  # with their titles, in the order of their bits
    span: Span = lambda rules: range(4)  # the numbers that a list offers; a split takes its steps
    applies: Applies = always
    of_match: bool = False  # asking for it makes the measure the chance of winning the match
    overlaps: bool = False  # several of its words can hold at once, or none


_YES_OR_NO = {"yes": later("yes"), "no": later("no")}
_CALLED = {"nothing": later("nothing yet"), "pass": later("only passed"), "bid": later("made a bid")}
_OTHERS = {"opponent": later("an opponent"), "partner": later("your partner")}
_DECISIONS = {
    "call": later("a call"),
    "trump": later("naming trump"),
    "lead": later("a lead"),
    "follow": later("following suit"),
    "discard": later("a discard or a ruff"),
}
_SEATS = {
    "forehand": later("forehand"),
    "second": later("second"),
    "third": later("third"),
    "dealer": later("dealer"),
}
_ROLES = {"maker": later("maker"), "partner": later("partner"), "defender": later("defender")}
_HOLDS = {
    "trump-jack": later("the jack of trumps"),
    "trump-nine": later("the nine of trumps"),
    "trump-ace": later("the ace of trumps"),
    "trump-ten": later("the ten of trumps"),
    "trump-king": later("the king of trumps"),
    "trump-queen": later("the queen of trumps"),
    "top-trump": later("the highest trump left"),
    "most-trumps": later("more trumps than the others together"),
    "jack-and-nine": later("jack and nine of trumps"),
    "jack-and-two": later("the jack and two trumps below the nine"),
    "stuk": later("king and queen of trumps"),
    "side-ace": later("a side ace"),
    "ace-ten": later("a side ace with its ten"),
    "ace-king": later("a side ace with its king"),
    "bare-ten": later("a bare side ten"),
}
_WINNING_CARDS = {
    "master": later("the highest left in its suit"),
    "beatable": later("not the highest left"),
    "ruff": later("a ruff"),
}
_SUIT_HOLDS = {
    "ace": later("the ace"),
    "master": later("the highest card left"),
    "ace-queen": later("ace and queen"),
    "guarded-king": later("a guarded king"),
    "guarded-ten": later("a guarded ten"),
}

FEATURES = {
    feature.name: feature
    for feature in (
        Feature("decision", later("Decision"), _DECISIONS),
        Feature("trick", later("Trick"), span=_cards(1)),
        Feature("seat", later("Seat"), _SEATS),
        Feature("place", later("Place in the trick"), span=_up_to(4, 1)),
        Feature("role", later("Role"), _ROLES),
        Feature("trumps", later("Trumps in your hand"), span=_cards(0)),
        Feature("holds", later("Your hand"), _HOLDS, overlaps=True),
        Feature("trump_honours", later("Top trumps in your hand"), applies=_no_points),
        Feature("side_aces", later("Side aces")),
        Feature("side_kings", later("Side kings"), applies=_no_points),
        Feature("side_jacks", later("Jacks in side suits"), applies=_POINTS),
        Feature("strength", later("Hand strength"), span=_strengths),
        Feature("voids", later("Voids in side suits")),
        Feature("singletons", later("Singletons in side suits")),
        Feature("longest_suit", later("Cards in your longest suit"), span=_cards(1)),
        Feature("strongest_suit", later("Cards in your strongest suit"), span=_cards(1)),
        Feature(
            "suit_with_jack", later("Cards in your longest suit with a jack"), span=_cards(0), applies=_POINTS
        ),
        Feature("calls", later("Calls so far"), span=_up_to(8), applies=_CALLS),
        Feature("bid", later("Highest bid so far"), span=_cards(0), applies=_BIDS),
        Feature("partner_called", later("Your partner's calls"), _CALLED, applies=_CALLS),
        Feature("opponents_called", later("The opponents' calls"), _CALLED, applies=_CALLS),
        Feature(
            "trump_bid_by",
            later("Who has bid the trump suit"),
            _OTHERS,
            applies=lambda rules: rules.has_bids and not game_of(rules).bids_then_trump,
            overlaps=True,
        ),
        Feature("forced", later("The maker was forced"), _YES_OR_NO, applies=_CALLS),
        Feature("trumps_out", later("Trumps still out"), span=_cards(0)),
        Feature("opponent_trumps", later("An opponent may still hold a trump"), _YES_OR_NO),
        Feature("led", later("Suit led"), {"trump": later("trump"), "side": later("a side suit")}),
        Feature(
            "winning",
            later("Winning the trick"),
            {"partner": later("your partner"), "opponent": later("an opponent")},
        ),
        Feature("winning_card", later("The winning card"), _WINNING_CARDS),
        Feature("safe", later("Your partner is sure of the trick"), _YES_OR_NO),
        Feature("can_win", later("You can beat it"), _YES_OR_NO),
        Feature("points", later("Points in the trick"), span=_up_to(50, step=10), applies=_POINTS),
        Feature("roem_open", later("Roem open in the trick"), span=_up_to(70, step=10), applies=_ROEM),
        Feature("roem_cost", later("Points that it costs to leave no roem"), span=_up_to(20), applies=_ROEM),
        Feature("suit_holds", later("Your cards in the suit at hand"), _SUIT_HOLDS, overlaps=True),
        Feature("suit_length", later("Your length in the suit at hand"), span=_cards(0)),
        Feature("suit_rounds", later("Earlier leads of the suit at hand")),
        Feature("suit_void", later("Known to be void in the suit at hand"), _OTHERS, overlaps=True),
        Feature("suit_ruff", later("Who may ruff the suit at hand"), _OTHERS, overlaps=True),
        Feature("our_tricks", later("Tricks that your side has"), span=_cards(0)),
        Feature("their_tricks", later("Tricks that the opponents have"), span=_cards(0)),
        Feature("our_points", later("Points that your side has"), span=_up_to(200, step=20), applies=_POINTS),
        Feature(
            "their_points",
            later("Points that the opponents have"),
            span=_up_to(200, step=20),
            applies=_POINTS,
        ),
        Feature("tricks_needed", later("Tricks that the makers still need"), span=_cards(0), applies=_BIDS),
        Feature(
            "pit",
            later("Who can still take every trick"),
            {"ours": later("your side"), "theirs": later("the opponents")},
            overlaps=True,
        ),
        Feature("our_score", later("Your total in the match"), span=_totals, of_match=True),
        Feature("their_score", later("Their total in the match"), span=_totals, of_match=True),
        Feature("ahead", later("Your total less theirs"), span=_leads, of_match=True),
        Feature(
            "deals_left",
            later("Deals left, with this one"),
            span=lambda rules: range(1, int(rules.options["deals"] or 0) + 1),
            applies=lambda rules: not rules.options["target"],
            of_match=True,
        ),
        Feature(
            "choices",
            later("The choices"),
            {"differ": later("are different moves"), "same": later("are the same move")},
        ),
        # No rule set has a count: it comes with a playbook.
        Feature("count", later("Your count"), span=_up_to(40), applies=lambda rules: False),
    )
}
SUIT_AT_HAND = ("suit_holds", "suit_length", "suit_rounds", "suit_void", "suit_ruff")


class Choice(NamedTuple):
    name: str
    title: str  # a noun, to stand in a sentence
    applies: Applies = always
    order: str = ""  # how a rule tells a player to make it. A card is simply led or played
    # What it takes to be legal, where a player would not assume that: a condition, or else the cards to hold.
    needs: tuple[str, str, str] | str = ""
    tricks: int = 0  # of a bid
    rule: int = 0  # its number in the playbook that plays

    @property
    def label(self) -> str:
        return tr(self.title, tricks=self.tricks, number=self.rule)

    @property
    def code(self) -> int:
        """As compiled code knows it."""
        if self.rule:
            return compiled.RULES + 2 * (self.rule - 1) + self.name.startswith("skip")
        if self.tricks:
            return compiled.BIDS + self.tricks
        return compiled.CHOICES.index("play" if self.name == "cheapest-bid" else self.name.replace("-", "_"))


def _bid(tricks: int) -> Choice:
    def applies(rules: Rules) -> bool:
        return rules.has_bids and rulebook(rules).min_bid <= tricks <= rules.tricks

    return Choice(f"bid-{tricks}", later("a bid of {tricks}"), applies, later("bid {count}"), tricks=tricks)


_A_TRUMP = "trumps", ">=", "1"
BOT = Choice("bot", later("the bot's own move"), order=later("do as the bot would"))
CALLS = (
    Choice("pass", later("a pass"), _CALLS),
    Choice("play", later("playing"), _CALLS),
    Choice("cheapest-bid", later("the cheapest bid"), _BIDS, later("make the cheapest bid")),
    *map(_bid, range(1, 14)),
    Choice("longest-suit", later("the longest suit"), _CALLS, later("name your longest suit")),
    Choice("strongest-suit", later("the strongest suit"), _CALLS, later("name your strongest suit")),
    Choice(
        "suit-with-jack",
        later("the suit with a jack"),
        lambda rules: _CALLS(rules) and _POINTS(rules),
        later("name the suit with the jack"),
        ("suit_with_jack", ">=", "1"),
    ),
    Choice("double", later("a kraak"), _KRAKEN, later("call a kraak"), ("role", "=", "defender")),
)
CARDS = (
    Choice("any-trump", later("a trump"), needs=_A_TRUMP),
    Choice("any-side-card", later("a side card")),
    Choice("highest-trump", later("your highest trump"), needs=_A_TRUMP),
    Choice("lowest-trump", later("your lowest trump"), needs=_A_TRUMP),
    Choice("side-ace", later("a side ace"), needs=("side_aces", ">=", "1")),
    Choice("side-master", later("a master in a side suit"), needs=later("a master in a side suit")),
    Choice("side-ten", later("a side ten"), needs=later("a side ten")),
    Choice("singleton", later("a singleton"), needs=("singletons", ">=", "1")),
    Choice("low-from-longest", later("a low card from your longest side suit")),
    Choice(
        "low-from-ace", later("a low card from under a side ace"), needs=later("a low card under a side ace")
    ),
    Choice(
        "low-without-ace",
        later("a low card from a side suit without its ace"),
        needs=later("a side suit without its ace"),
    ),
    Choice("partners-suit", later("partner's suit"), needs=later("a card of partner's suit")),
    Choice("cheapest-winner", later("the cheapest winner"), needs=("can_win", "=", "yes")),
    Choice(
        "finesse", later("a finesse"), order=later("take the finesse"), needs=later("a card to finesse with")
    ),
    Choice("most-points", later("the card with the most points"), _POINTS),
    Choice("sure-winner", later("a sure winner"), needs=later("a sure winner")),
    Choice("best-winner", later("the winner that is hardest to beat"), needs=("can_win", "=", "yes")),
    Choice("draw-trumps", later("a round of trumps"), order=later("draw trumps"), needs=_A_TRUMP),
    Choice("smear", later("a smear"), _POINTS, later("add as much to the trick as you can spare")),
    Choice("spare-card", later("the card that you can best spare")),
    Choice(
        "top-of-sequence", later("the top of a high sequence"), needs=later("a high sequence in a side suit")
    ),
    Choice("low-from-shortest", later("a low card from your shortest side suit")),
    Choice("highest", later("your highest card")),
    Choice("lowest", later("your lowest card")),
    Choice(
        "no-roem", later("the card that leaves no roem"), _ROEM, needs=later("a card that leaves no roem")
    ),
)
# No rule set has these either. They are legal only where that rule of the playbook decides.
BY_RULE = tuple(
    Choice(f"{word}-{rule}", title, lambda rules: False, order, rule=rule)
    for rule in range(1, MOST_RULES + 1)
    for word, title, order in (
        ("rule", later("following rule {number}"), later("follow rule {count}")),
        ("skip", later("skipping rule {number}"), later("skip rule {count}")),
    )
)
CHOICES = {choice.name: choice for choice in (BOT, *CALLS, *CARDS, *BY_RULE)}
JUDGES = {"play": later("The bots play on"), "solver": later("Best play with open cards")}


def features_for(rules: Rules) -> dict[str, Feature]:
    return {name: feature for name, feature in FEATURES.items() if feature.applies(rules)}


def choices_for(rules: Rules) -> dict[str, Choice]:
    return {name: choice for name, choice in CHOICES.items() if choice.applies(rules)}
