"""What a player says for a condition on each feature. `phrases.py` joins these into sentences.

{suit} stands for the suit at hand.
"""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from trickbook.engine.language import later


class Slot(IntEnum):
    """Where a phrase stands in a sentence. Those of one slot share their first word: "with a void and a side ace"."""

    MOMENT = 0
    AS = 1
    AT = 2  # it brings its own preposition
    WITH = 3
    WITHOUT = 4
    WHEN = 5  # a clause


class Counted(NamedTuple):
    """For a number. {amount} is "three", "two or more", "at most four" or "3 to 5". Empty forms fall back on `many`."""

    slot: Slot
    many: str
    one: str = ""  # for "one" and "at most one"
    none: str = ""
    some: str = ""  # for one or more
    from_on: str = ""  # in these two, {amount} is the bare number
    up_to: str = ""
    floor: int = 0
    spelled: bool = False  # a small count of cards is written as a word


class Worded(NamedTuple):
    """For a word. `denied` has the phrases for `!=`, where naming the other words would not do."""

    slot: Slot
    values: Mapping[str, str]
    denied: Mapping[str, str] | None = None


def _cards(many: str, one: str, none: str = "", some: str = "") -> Counted:
    return Counted(Slot.WITH, many, one, none, some, spelled=True)


NUMBERS = {
    "trick": Counted(
        Slot.AT,
        later("in trick {amount}"),
        from_on=later("from trick {amount} on"),
        up_to=later("in the first {amount} tricks"),
        floor=1,
    ),
    "trumps": _cards(
        later("{amount} trumps"), later("{amount} trump"), later("no trumps"), later("a trump in hand")
    ),
    "side_aces": _cards(
        later("{amount} side aces"), later("{amount} side ace"), later("no side ace"), later("a side ace")
    ),
    "trump_honours": _cards(
        later("{amount} of the ace, king and queen of trumps"),
        later("{amount} of the ace, king and queen of trumps"),
        later("no ace, king or queen of trumps"),
        later("the ace, king or queen of trumps"),
    ),
    "side_kings": _cards(
        later("{amount} side kings"), later("{amount} side king"), later("no side king"), later("a side king")
    ),
    "side_jacks": _cards(
        later("{amount} side jacks"), later("{amount} side jack"), later("no side jack"), later("a side jack")
    ),
    "count": Counted(Slot.WITH, later("a count of {amount}"), floor=-(10**6)),
    "strength": Counted(Slot.WITH, later("a hand strength of {amount}")),
    "voids": _cards(later("{amount} voids"), later("{amount} void"), later("no void"), later("a void")),
    "singletons": _cards(
        later("{amount} singletons"), later("{amount} singleton"), later("no singleton"), later("a singleton")
    ),
    "longest_suit": _cards(
        later("{amount} cards in your longest suit"), later("{amount} card in your longest suit")
    ),
    "strongest_suit": _cards(
        later("{amount} cards in your strongest suit"), later("{amount} card in your strongest suit")
    ),
    "suit_with_jack": _cards(
        later("{amount} cards in the jack's suit"),
        later("{amount} card in the jack's suit"),
        later("no jack"),
        later("a jack"),
    ),
    "calls": Counted(
        Slot.AT, later("after {amount} calls"), later("after {amount} call"), later("before any call")
    ),
    "bid": Counted(Slot.AT, later("in a contract of {amount}")),
    "trumps_out": Counted(
        Slot.WHEN,
        later("the others hold {amount} trumps"),
        later("the others hold {amount} trump"),
        later("the others have no trumps left"),
        later("the others still hold a trump"),
        spelled=True,
    ),
    "points": Counted(Slot.WITH, later("{amount} points in the trick"), none=later("no points in the trick")),
    "roem_open": Counted(
        Slot.WHEN,
        later("the trick can end with {amount} roem"),
        none=later("the trick can have no roem"),
        some=later("the trick can end with roem"),
    ),
    "roem_cost": Counted(
        Slot.WHEN,
        later("avoiding roem costs {amount} points"),
        none=later("avoiding roem costs nothing"),
        some=later("avoiding roem costs points"),
    ),
    "suit_length": _cards(
        later("{amount} cards in {suit}"), later("{amount} card in {suit}"), later("a void in {suit}")
    ),
    "suit_rounds": Counted(
        Slot.WHEN,
        later("there have been {amount} earlier rounds of {suit}"),
        later("there has been {amount} earlier round of {suit}"),
        later("it is the first round of {suit}"),
        later("it is not the first round of {suit}"),
        spelled=True,
    ),
    "our_tricks": Counted(
        Slot.WHEN,
        later("your side has {amount} tricks"),
        later("your side has {amount} trick"),
        later("your side has no trick yet"),
        spelled=True,
    ),
    "their_tricks": Counted(
        Slot.WHEN,
        later("the opponents have {amount} tricks"),
        later("the opponents have {amount} trick"),
        later("the opponents have no trick yet"),
        spelled=True,
    ),
    "our_points": Counted(Slot.WHEN, later("your side has taken {amount} points")),
    "their_points": Counted(Slot.WHEN, later("the opponents have taken {amount} points")),
    "tricks_needed": Counted(
        Slot.WHEN,
        later("the makers still need {amount} tricks"),
        later("the makers still need {amount} trick"),
        later("the makers have the tricks that they bid"),
        later("the makers still need tricks"),
        spelled=True,
    ),
    "our_score": Counted(Slot.WHEN, later("you have {amount} in the match")),
    "their_score": Counted(Slot.WHEN, later("they have {amount} in the match")),
    "ahead": Counted(
        Slot.WHEN,
        later("your lead in the match is {amount}"),
        none=later("the match is level"),
        some=later("you are ahead in the match"),
        floor=-(10**6),
    ),
    "deals_left": Counted(
        Slot.AT,
        later("with {amount} deals to play"),
        later("in the last deal"),
        up_to=later("in the last {amount} deals"),
        floor=1,
    ),
}
BEHIND = Counted(
    Slot.WHEN, later("you are {amount} behind in the match"), some=later("you are behind in the match")
)
NOT_BEHIND, NOT_AHEAD = later("you are not behind in the match"), later("you are not ahead in the match")
# During the calls, `bid` and `role` are about the highest bid so far. By whose that is, if the conditions say.
OVER_A_BID = {
    "": Counted(
        Slot.AT,
        later("over a bid of {amount}"),
        none=later("before anyone has bid"),
        some=later("over a bid"),
        up_to=later("with no bid above {amount}"),
    ),
    "partner": Counted(
        Slot.AT, later("over your partner's bid of {amount}"), some=later("over your partner's bid"), floor=1
    ),
    "defender": Counted(
        Slot.AT, later("over an opponent's bid of {amount}"), some=later("over an opponent's bid"), floor=1
    ),
}
OPENING_LEAD = later("on the opening lead")
WORDS = {
    "decision": Worded(
        Slot.MOMENT,
        {
            "call": later("at your call"),
            "trump": later("in naming trump"),
            "lead": later("on lead"),
            "follow": later("you follow suit"),
            "discard": later("you cannot follow suit"),
        },
    ),
    "seat": Worded(
        Slot.AS,
        {
            "forehand": later("forehand"),
            "second": later("second"),
            "third": later("third"),
            "dealer": later("dealer"),
        },
    ),
    "role": Worded(
        Slot.AS,
        {
            "maker": later("the maker"),
            "partner": later("the maker's partner"),
            "defender": later("a defender"),
        },
        {"defender": later("one of the makers")},
    ),
    "partner_called": Worded(
        Slot.WHEN,
        {
            "nothing": later("your partner has yet to call"),
            "pass": later("your partner has passed"),
            "bid": later("your partner has bid"),
        },
        {
            "nothing": later("your partner has called"),
            "pass": later("your partner has not passed"),
            "bid": later("your partner has not bid"),
        },
    ),
    "opponents_called": Worded(
        Slot.WHEN,
        {
            "nothing": later("the opponents have yet to call"),
            "pass": later("the opponents have only passed"),
            "bid": later("an opponent has bid"),
        },
        {"nothing": later("an opponent has called"), "bid": later("no opponent has bid")},
    ),
    "trump_bid_by": Worded(
        Slot.WHEN,
        {
            "opponent": later("an opponent has bid this suit"),
            "partner": later("your partner has bid this suit"),
        },
        {
            "opponent": later("no opponent has bid this suit"),
            "partner": later("your partner has not bid this suit"),
        },
    ),
    "forced": Worded(
        Slot.WHEN, {"yes": later("the maker was forced to play"), "no": later("the maker chose to play")}
    ),
    "led": Worded(Slot.WHEN, {"trump": later("trump was led"), "side": later("a side suit was led")}),
    "winning": Worded(
        Slot.WHEN,
        {
            "partner": later("your partner is winning the trick"),
            "opponent": later("an opponent is winning the trick"),
        },
    ),
    "winning_card": Worded(
        Slot.WHEN,
        {
            "master": later("the others hold no card above the winning one"),
            "beatable": later("another player holds a card above the winning one"),
            "ruff": later("the trick has been ruffed"),
        },
        {
            "ruff": later("nobody has ruffed"),
            "beatable": later("following suit cannot beat the winning card"),
        },
    ),
    "safe": Worded(
        Slot.WHEN,
        {
            "yes": later("your partner is sure of the trick"),
            "no": later("your partner is not sure of the trick"),
        },
    ),
    "can_win": Worded(
        Slot.WHEN, {"yes": later("you can take the trick"), "no": later("you cannot take the trick")}
    ),
    "suit_void": Worded(
        Slot.WHEN,
        {
            "opponent": later("an opponent is known to be void in {suit}"),
            "partner": later("your partner is known to be void in {suit}"),
        },
        {
            "opponent": later("no opponent is known to be void in {suit}"),
            "partner": later("your partner may still hold {suit}"),
        },
    ),
    "suit_ruff": Worded(
        Slot.WHEN,
        {"opponent": later("an opponent can ruff {suit}"), "partner": later("your partner can ruff {suit}")},
        {
            "opponent": later("no opponent is known to ruff {suit}"),
            "partner": later("your partner is not known to ruff {suit}"),
        },
    ),
    "opponent_trumps": Worded(
        Slot.WHEN,
        {
            "yes": later("the opponents may still hold trumps"),
            "no": later("the opponents have no trumps left"),
        },
    ),
    "pit": Worded(
        Slot.WHEN,
        {
            "ours": later("your side can still take every trick"),
            "theirs": later("the opponents can still take every trick"),
        },
        {"ours": later("the opponents have taken a trick"), "theirs": later("your side has taken a trick")},
    ),
    "choices": Worded(
        Slot.WHEN,
        {"differ": later("the choices are different moves"), "same": later("the choices are the same move")},
    ),
}
# After a lead that names no suit of its own, a condition on the suit says where to look.
IN_A_SUIT = {
    "suit_ruff=opponent": later("in a suit that an opponent has run out of and may ruff"),
    "suit_ruff=partner": later("in a suit that your partner can ruff"),
    "suit_void!=opponent": later("in a suit that both opponents may still hold"),
    "suit_rounds>=1": later("in a suit that has been led before"),
    "suit_length>=3": later("in a suit of three or more cards"),
    "suit_holds=ace": later("in a suit in which you have the ace"),
    "suit_holds!=master": later("in a suit in which you have no master"),
    "suit_holds!=master,guarded-ten": later("in a suit in which you have no master and no guarded ten"),
    "suit_holds!=master,guarded-king": later("in a suit in which you have no master and no guarded king"),
}
IF_THAT_SUIT = {
    "suit_holds=ace": later("if you also hold the ace of that suit"),
    "suit_length>=3": later("if you hold three or more cards of that suit"),
    "suit_ruff!=opponent": later("unless you know that an opponent can ruff it"),
    "suit_rounds>=1": later("if that suit has been led before"),
    "suit_rounds=0": later("if that suit has not been led yet"),
}
PLACES = {1: later("first"), 2: later("second"), 3: later("third"), 4: later("fourth")}
# Beside a number of trumps: "three trumps including the jack".
AMONG_THE_TRUMPS = {
    "trump-jack": later("the jack"),
    "trump-nine": later("the nine"),
    "trump-ace": later("the ace"),
    "trump-ten": later("the ten"),
    "trump-king": later("the king"),
    "trump-queen": later("the queen"),
    "top-trump": later("the highest left"),
    "jack-and-nine": later("jack and nine"),
    "jack-and-two": later("the jack and two small ones"),
    "stuk": later("king and queen"),
}
SPELLED = (
    later("one"),
    later("two"),
    later("three"),
    later("four"),
    later("five"),
    later("six"),
    later("seven"),
    later("eight"),
    later("nine"),
)
