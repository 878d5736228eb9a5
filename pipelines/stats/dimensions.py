"""What deals can be grouped by. The SQL gives a value that sorts well; `name` makes it readable."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from trickbook.engine.core.cards import CARDS, SUIT_NAMES, SUIT_SYMBOLS, SUITS
from trickbook.engine.games.game import Game
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import isolated, later, left_to_right, tr, trn
from trickbook.pipelines.stats.facts import (
    Applies,
    always,
    can_force,
    has_bids,
    has_calls,
    has_roem,
    plays_for_points,
)
from trickbook.pipelines.stats.needs import FROM_PEOPLE, HIDDEN_BY_RESULT, Need

Namer: TypeAlias = Callable[[Any, Game], int | str]
ByGame: TypeAlias = str | Callable[[Game], str]
Bands: TypeAlias = tuple[int, int, int]  # width, first, last

KRAKEN = {2: later("Kraak"), 4: later("Rekraak"), 8: later("Superkraak")}  # by factor
_SIDES = {"behind": later("{amount} behind"), "ahead": later("{amount} ahead")}
_TOTALS = {
    side: f"(CASE maker_team WHEN {team} THEN total_before_a WHEN {1 - team} THEN total_before_b END)"
    for team, side in enumerate(("maker", "defender"))
}
_UNNAMED_TEAMS = (later("Team a"), later("Team b"))


def _as_it_is(value: Any, game: Game) -> int | str:
    return value if isinstance(value, str) else int(value)


@dataclass(frozen=True)
class Dimension:
    key: str
    title: ByGame
    sql: ByGame
    namer: Namer = _as_it_is
    applies: Applies = always
    worded: bool = False  # its names are words of ours, to be translated
    names_people: bool = False
    needs: tuple[Need, ...] = (Need.CARDS,)
    in_a_sentence: str = ""  # with its {name}
    counts: Callable[[int], str] | None = None  # for a name that is a number of things: so many of them

    @property
    def result_hides_it(self) -> bool:
        return not HIDDEN_BY_RESULT.isdisjoint(self.needs)

    @property
    def bots_have_it(self) -> bool:
        return not self.names_people and set(self.needs).isdisjoint(FROM_PEOPLE)

    def phrase(self, name: object) -> str:
        """A name within a sentence, where the signs of an axis are put into words."""
        text = str(name)
        if self.counts and text.rstrip("+").isdecimal():
            things = self.counts(int(text.rstrip("+")))
            return tr("{amount} or more", amount=things) if text.endswith("+") else things
        if not self.in_a_sentence:
            return self.label(name)
        if text.startswith("≤"):
            return tr(self.in_a_sentence, name=tr("at most {count}", count=text[1:]))
        words = tr("at least {count}", count=text[:-1]) if text.endswith("+") else self.label(name)
        return tr(self.in_a_sentence, name=words)

    def sql_for(self, game: str) -> str:
        return self.sql if isinstance(self.sql, str) else self.sql(game_of(game))

    def name(self, value: Any, game: str) -> int | str:
        return self.namer(value, game_of(game))

    def heading(self, game: str) -> str:
        return tr(self.title if isinstance(self.title, str) else self.title(game_of(game)))

    def label(self, name: object) -> str:
        """A name from a table, as a reader sees it."""
        if self.key == "trump" and name in SUIT_NAMES:
            return f"{SUIT_SYMBOLS[SUIT_NAMES.index(str(name))]} {tr(str(name))}"
        amount, _, side = str(name).partition(" ")
        if self.key == "match_lead" and side in _SIDES:
            return tr(_SIDES[side], amount=left_to_right(amount))
        if self.worded or name in _UNNAMED_TEAMS:
            return tr(str(name))
        return isolated(str(name)) if self.names_people else left_to_right(str(name))


def _words(names: Sequence[str]) -> Namer:
    return lambda value, game: names[value]


def _banded(key: str, title: ByGame, column: str, bands: Callable[[Game], Bands], **more: Any) -> Dimension:
    """The bands at the ends take in all values beyond them."""

    def sql(game: Game) -> str:
        width, first, last = bands(game)
        band = f"{first} + ({column} - ({first})) // {width} * {width}"
        return f"CASE WHEN {column} < {first} THEN {first} WHEN {column} > {last} THEN {last} ELSE {band} END"

    def name(low: int, game: Game) -> str:
        width, first, last = bands(game)
        if low == last:
            return f"{low}+"
        if low == first != 0:
            return f"≤{low + width - 1}"
        return f"{low}" if width == 1 else f"{low}{'…' if low < 0 else '–'}{low + width - 1}"

    return Dimension(key, title, sql, lambda low, game: name(low, game).replace("-", "−"), **more)


def _by_pack(short: Bands, full: Bands) -> Callable[[Game], Bands]:
    """For a pack of 32 cards, and for one of 52."""
    return lambda game: full if game.tricks > 8 else short


def _result(value: int, game: Game) -> str:
    words = game.words
    failed = words.no_tricks or later("no trick at all"), words.failed or later("failed")
    return (*failed, later("made"), words.all_tricks or later("every trick"))[value]


def _lead(game: Game) -> str:
    top_trump = CARDS[game.honours[0] + SUITS[0]]
    trump = f"WHEN lead_suit = trump THEN (lead_rank <> {top_trump})::INTEGER"
    return f"CASE {trump} WHEN lead_rank = 12 THEN 2 WHEN lead_rank < 12 THEN 3 END"


def _margin(column: str) -> Dimension:
    return _banded(
        "margin",
        later("Makers' points and roem less the defenders'"),
        column,
        lambda game: (30, -89, 151),
        applies=plays_for_points,
        needs=(Need.POINTS, Need.ROEM_BY_TEAM),
    )


def _team_name(team: int) -> str:
    """A pair is the same team whichever of them is written first."""
    first, second = f"player_{team}", f"player_{team + 2}"
    pair = f"if({first} < {second}, {first} || ' & ' || {second}, {second} || ' & ' || {first})"
    named = (
        f"SELECT coalesce({pair}, team_{'ab'[team]}) FROM named_seatings WHERE seating_id = facts.seating_id"
    )
    return f"coalesce(({named}), '{_UNNAMED_TEAMS[team]}')"


def _match_lead(game: Game) -> str:
    """From −3 for far behind to 3 for far ahead."""
    lead, step = f"({_TOTALS['maker']} - {_TOTALS['defender']})", game.scale.lead_step
    return f"sign({lead}) * least(3, 1 + abs({lead}) // {step})"


def _match_lead_name(band: int, game: Game) -> str:
    if not band:
        return later("level")
    low, high = max(1, (abs(band) - 1) * game.scale.lead_step), abs(band) * game.scale.lead_step - 1
    amount = f"{low}+" if abs(band) == 3 else f"{low}–{high}" if low < high else low
    return f"{amount} {'ahead' if band > 0 else 'behind'}"


def _match_total(side: str, title: str) -> Dimension:
    def bands(game: Game) -> Bands:
        width = game.scale.lead_step * (2 if game.has_roem else 1)
        return width, 0, 5 * width

    # Only Tarneeb's totals go below zero, and get a band of their own.
    banded = _banded(f"{side}_total", title, _TOTALS[side], bands, needs=(Need.MATCHES,))
    return replace(
        banded,
        sql=lambda game: f"if({_TOTALS[side]} < 0, -1, {banded.sql_for(game.name)})",
        namer=lambda low, game: "≤−1" if low < 0 else banded.namer(low, game),
        in_a_sentence=later("a total of {name}"),
    )


def _trumps(count: int) -> str:
    return trn("{count} trump", "{count} trumps", count) if count else tr("no trumps")


def _trumps_held(column: str, title: str, most_of_32: int, most_of_52: int) -> Dimension:
    return _banded(column, title, column, _by_pack((1, 0, most_of_32), (1, 0, most_of_52)), counts=_trumps)


def _side_aces(count: int) -> str:
    return trn("{count} side ace", "{count} side aces", count) if count else tr("no side ace")


_LEADS = (later("top trump"), later("lower trump"), later("side ace"), later("other side card"))
# By a game's honours: the SQL that ranks a holding, and the holdings' names.
_HOLDINGS = {
    "J9": (
        "[0, 2, 1, 3][honours + 1]",
        (later("no jack or nine"), later("just the nine"), later("just the jack"), later("jack and nine")),
    ),
    "AKQ": (
        "bit_count(honours)",
        (later("none of AKQ"), later("one of AKQ"), later("two of AKQ"), later("all of AKQ")),
    ),
}

_DIMENSIONS = (
    Dimension(
        "bid",
        later("Tricks bid"),
        "seen_bid",
        applies=has_bids,
        in_a_sentence=later("a bid of {name}"),
        needs=(Need.BID,),
    ),
    Dimension(
        "tricks",
        later("Makers' tricks"),
        "maker_tricks",
        counts=lambda count: trn("{count} trick", "{count} tricks", count),
        needs=(Need.TRICKS,),
    ),
    Dimension(
        "result",
        later("Result"),
        "1 + made + coalesce(pit, 0) * (2 * made - 1)",
        _result,
        worded=True,
        needs=(Need.TEAM,),
    ),
    Dimension(
        "seat",
        later("Maker's seat"),
        "maker_place",
        _words((later("forehand"), later("second seat"), later("third seat"), later("dealer"))),
        has_calls,
        worded=True,
        needs=(Need.MAKER, Need.DEALER),
    ),
    Dimension(
        "forced",
        later("Contract"),
        "forced",
        _words((later("taken freely"), later("forced"))),
        can_force,
        worded=True,
        needs=(Need.CALLS,),
    ),
    _banded(
        "strength",
        lambda game: (
            later("Card points in the maker's hand")
            if game.has_card_points
            else later("Strength of the bidder's hand")
        ),
        "strength",
        lambda game: (10, 20, 70) if game.has_card_points else (3, 9, 24),
        in_a_sentence=later("a hand of {name} points"),
    ),
    _trumps_held("trump_length", later("Maker's trumps"), 5, 8),
    Dimension(
        "honours",
        later("Top trumps held"),
        lambda game: _HOLDINGS[game.honours][0],
        lambda value, game: _HOLDINGS[game.honours][1][value],
        worded=True,
    ),
    Dimension("side_aces", later("Maker's side aces"), "side_aces", counts=_side_aces),
    _trumps_held("partner_trumps", later("Partner's trumps"), 4, 5),
    _trumps_held("longest_defence", later("Most trumps held by one defender"), 5, 8),
    Dimension("trump", later("Trump"), "trump", _words(SUIT_NAMES), worded=True, needs=(Need.TRUMP,)),
    Dimension("lead", later("Opening lead"), _lead, _words(_LEADS), worded=True),
    Dimension(
        "leader",
        later("Who led"),
        lambda game: "0" if game.maker_leads else "[0, 2, 1, 2][maker_place + 1]",
        _words((later("the maker"), later("the maker's partner"), later("a defender"))),
        worded=True,
        in_a_sentence=later("led by {name}"),
    ),
    _margin("margin"),
    Dimension(
        "roem",
        later("Roem in the deal"),
        "CASE WHEN roem_total >= 120 THEN 120 ELSE roem_total END",
        lambda value, game: "120+" if value == 120 else str(value),
        has_roem,
        needs=(Need.ROEM,),
    ),
    _banded(
        "deal_no",
        later("Deal of the match"),
        "deal_no",
        _by_pack((4, 1, 17), (3, 1, 13)),
        needs=(Need.MATCHES,),
    ),
    Dimension(
        "match_lead",
        later("Makers' place in the match"),
        _match_lead,
        _match_lead_name,
        worded=True,
        needs=(Need.MATCHES,),
    ),
    _match_total("maker", later("Makers' total before the deal")),
    _match_total("defender", later("Defenders' total before the deal")),
    Dimension("month", later("Month"), "strftime(played_on, '%Y-%m')", needs=(Need.DATES,)),
    Dimension(
        "player",
        later("Maker"),
        "(SELECT min(player) FROM seats WHERE seats.seating_id = facts.seating_id AND seat = facts.maker)",
        names_people=True,
        needs=(Need.NAMED_MAKER,),
    ),
)
DIMENSIONS = {dimension.key: dimension for dimension in _DIMENSIONS}

TEAM = Dimension(
    "team",
    later("Makers"),
    f"CASE maker_team WHEN 0 THEN {_team_name(0)} WHEN 1 THEN {_team_name(1)} END",
    names_people=True,
    needs=(Need.TEAM,),
)
# These hold only among made contracts, or among failed ones. There the score itself may tell them.
MADE_BY = _margin("coalesce(margin, CASE WHEN doubled IS NULL THEN maker_score - defender_score END)")
FAILED_BID = replace(DIMENSIONS["bid"], sql="bid")
SHORTFALL = _banded(
    "shortfall",
    later("Tricks short of the bid"),
    # Where the shortfall is what is scored, the two scores mirror each other. A failed 13 has a score of its own.
    "coalesce(bid - maker_tricks, CASE WHEN maker_score = -defender_score AND maker_score > -16 THEN defender_score END)",
    lambda game: (1, 0, 4),
    applies=has_bids,
    needs=(Need.BID, Need.TRICKS),
)
