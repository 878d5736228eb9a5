"""What a column's header says that it holds."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from trickbook.engine.language import later
from trickbook.pipelines.readers.cells import tidy
from trickbook.pipelines.readers.sheets.marks import is_mark
from trickbook.pipelines.readers.teams import split_team
from trickbook.pipelines.readers.vocabulary import (
    COMPASS,
    DEFENDERS,
    DOUBLED,
    HEADER_FILLERS,
    HEADER_WORDS,
    MAKERS,
    ORDINALS,
    OVERRULED,
    PASSES,
    PLAYER,
    SIDE,
    SIDES,
    TEAM_WORDS,
    TEAMS,
    TOTAL_WORDS,
    WHOLE_HEADERS,
    WINNER_WORDS,
    key,
)

# The names are those of `--map`, and are stored with remembered mappings.
ROLES = {
    "deal": later("Deal number"),
    "match": later("Match"),
    "date": later("Date"),
    "maker": later("Who took the contract"),
    "trump": later("Trump"),
    "bid": later("Bid"),
    "tricks": later("Tricks of the makers"),
    "points_a": later("Points of team a"),
    "points_b": later("Points of team b"),
    "roem_a": later("Roem of team a"),
    "roem_b": later("Roem of team b"),
    "score_a": later("Score of team a"),
    "score_b": later("Score of team b"),
    "total_a": later("Running total of team a"),
    "total_b": later("Running total of team b"),
    "tricks_a": later("Tricks of team a"),
    "tricks_b": later("Tricks of team b"),
    "bid_a": later("Bid of team a"),
    "bid_b": later("Bid of team b"),
    "points": later("Points of the makers"),
    "roem": later("Roem of the makers"),
    "points_defenders": later("Points of the defenders"),
    "roem_defenders": later("Roem of the defenders"),
    "made": later("Made or not"),
    "nat": later("Nat or not"),
    "pit": later("Pit or not"),
    "revoke": later("Revoke or not"),
    "doubled": later("Doubled or not"),
    "overruled": later("Penalty, or void"),
    "nat_a": later("Team a nat or not"),
    "nat_b": later("Team b nat or not"),
    "pit_a": later("Pit by team a or not"),
    "pit_b": later("Pit by team b or not"),
    "bonus_a": later("More roem of team a"),
    "bonus_b": later("More roem of team b"),
    "remarks": later("Remarks"),
    "team_a": later("Names of team a"),
    "team_b": later("Names of team b"),
    "player_0": later("First player (team a)"),
    "player_1": later("Second player (team b)"),
    "player_2": later("Third player (team a)"),
    "player_3": later("Fourth player (team b)"),
    "dealer": later("Dealer"),
    # Of results without deals.
    "player": later("Whose result it is"),
    "round": later("Round"),
    "evening": later("Evening"),
    "winners": later("Winners"),
    "losers": later("Losers"),
    "both_totals": later("Totals of both teams"),
    "round_total": later("Total of one round"),
    "evening_total": later("Total of one evening"),
    "player_total": later("Total of the player in the header"),
    "pits": later("Number of pits"),
    "penalty": later("Penalty points"),
    "bonus": later("Extra points"),
    "penalty_a": later("Penalty points of team a"),
    "penalty_b": later("Penalty points of team b"),
    "carried": later("Total carried forward"),
    "total": later("Total, to be checked"),
    "average": later("Average, to be checked"),
    "place": later("Place, to be checked"),
    "ignore": later("Nothing to import"),
}
# Those that several columns may have.
SHARED_ROLES = (
    *("", "ignore", "remarks", "match", DOUBLED, OVERRULED),
    *("player", "winners", "losers", "round_total", "evening_total", "player_total", "pits"),
    *("penalty", "bonus", "total"),
)
PLAYERS = tuple(f"player_{seat}" for seat in range(4))
LABELS = ("match", "date", "team_a", "team_b", *PLAYERS)
SAY_NOTHING = {*LABELS, "deal", "dealer", "total_a", "total_b"}  # of whether a deal was played
FIGURES = ("points", "roem", "tricks", "score", "total")
ONE_OR_TWO = ("bid", "nat", "pit", "bonus")  # have one column, or one for each team

_SIDE_ENDINGS = {word: word for word in TEAMS if len(word) > 1} | {"نا": "لنا"}
_LONGEST_HEADER = 80
_WITH_NAMES = re.compile(r"([^:(]+)[:(](.+?)\)?")


class Meaning(NamedTuple):
    kind: str = ""  # "" for a header that is not understood
    side: int | None = None
    number: int | None = None  # of a player

    def __bool__(self) -> bool:
        return bool(self.kind)


@lru_cache(maxsize=4096)
def meaning_of(header: str) -> Meaning:
    if len(header) > _LONGEST_HEADER:
        return Meaning()
    if meaning := _plain_meaning(header):
        return meaning
    if (named := _WITH_NAMES.fullmatch(tidy(header))) and (meaning := meaning_of(named[1])):
        return meaning if meaning.side is not None or "(" in header else Meaning()
    in_each_language = {_plain_meaning(part) for part in re.split(r"[/|\n]", header)}
    return in_each_language.pop() if len(in_each_language) == 1 else Meaning()


def _plain_meaning(header: str) -> Meaning:
    if re.search(r"[:(] ?\d", header):
        return Meaning()  # a range or a target, not a team's number
    phrase = key(parted(header))
    words = [word for word in phrase.split() if word not in HEADER_FILLERS]
    for whole in (key(header), phrase, " ".join(words)):
        if whole in WHOLE_HEADERS:
            return Meaning(WHOLE_HEADERS[whole])
        if whole in TEAMS:
            return Meaning(SIDE, TEAMS[whole])
        if whole in COMPASS and len(whole) > 1:
            return Meaning(f"player_{COMPASS[whole]}")
    return _from_parts([part for word in words for part in _unglued(word)])


def _unglued(word: str) -> list[str]:
    """Such as `roemwij`, or the Arabic for "our points"."""
    for ending, side in _SIDE_ENDINGS.items():
        if word.endswith(ending) and word.removesuffix(ending) in HEADER_WORDS:
            return [word.removesuffix(ending), side]
    return [ORDINALS.get(word, word)]


def _from_parts(parts: list[str]) -> Meaning:
    """A header has at most one kind, one side and one number, and no other words than those for "team"."""
    kinds = {HEADER_WORDS[word] for word in parts if word in HEADER_WORDS}
    sides = {SIDES[word] for word in parts if word in SIDES}
    rest = [word for word in parts if not (word in HEADER_WORDS or word in SIDES or word in TEAM_WORDS)]
    if kinds & {"total", "roem"}:  # "total points" is a total, and "roem points" are roem
        kinds -= {"points", "score"}
    if max(len(kinds), len(sides), len(rest)) > 1 or not set(rest) <= set("01234"):
        return Meaning()
    kind, side = next(iter(kinds), SIDE), next(iter(sides), None)
    return _numbered(kind, side, int(rest[0]), parts) if rest else _of_side(kind, side)


def _numbered(kind: str, side: int | None, number: int, parts: list[str]) -> Meaning:
    """The number is a player's in `Us 1` and `Player 3`, and a team's in `Points 2`."""
    if side in (0, 1) and kind in (SIDE, PLAYER) and number in (1, 2):
        return Meaning(f"player_{side + 2 * (number - 1)}")
    if kind == PLAYER:
        return Meaning(PLAYER, number=number)
    may_be_a_players = kind in ONE_OR_TWO and TEAM_WORDS.isdisjoint(parts)  # such as `Bid 1`
    if may_be_a_players or side is not None or number not in (1, 2) or len(parts) == 1:
        return Meaning()
    return Meaning(kind, number - 1)


def _of_side(kind: str, side: int | None) -> Meaning:
    if kind in (SIDE, "team") and side == MAKERS:
        return Meaning("maker")
    return Meaning(kind, side) if kind in FIGURES or (kind != PLAYER and side in (0, 1)) else Meaning()


def meaning_of_role(role: str) -> Meaning:
    kind, _, side = role.rpartition("_")
    sides = {"a": 0, "b": 1, "defenders": DEFENDERS}
    if side in sides:
        return Meaning(kind, sides[side])
    return Meaning(role, MAKERS if role in ("points", "roem", "tricks") else None)


def recognised(cells: Sequence[str]) -> int:
    return sum(bool(meaning_of(cell)) for cell in cells[:200] if cell)


def has_figures(cells: Sequence[str]) -> bool:
    """Whether a row of headers has one for something to score by."""
    return any(meaning.kind in (*FIGURES, SIDE, "bid") for meaning in map(meaning_of, cells))


def names_a_match(title: str) -> bool:
    """Such as `Boom 2`."""
    found = re.match(r"(\D+) \d+(?: |$)", key(title[:80]))
    return found is not None and meaning_of(found[1]) == Meaning("match")


def names_in(header: str) -> str | None:
    """The team of a header such as `Anna & Bram` or `Wij (De Leeuwen)`."""
    named = _WITH_NAMES.fullmatch(tidy(header[:500]))
    text = named[2].strip() if named and key(named[1]) in TEAMS else tidy(header)
    if pair := split_team(text):
        return None if meaning_of(text) or all(map(meaning_of, pair)) else text
    return text if text != tidy(header) and could_be_a_team(text) else None


def could_be_a_team(text: str) -> bool:
    is_known = (
        meaning_of(text) or is_id(text) or is_mark(text) or key(text) in PASSES | WINNER_WORDS | TOTAL_WORDS
    )
    return not is_known and text[:1].isalpha() and 1 < len(text) <= _LONGEST_HEADER


def is_id(header: str) -> bool:
    return "id" in key(parted(header)).split()


def parted(header: str) -> str:
    """With spaces between the words of `teamOneId`."""
    return re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]$)", " ", header)


def team_columns(headers: Sequence[str]) -> list[int]:
    """The two columns that are headed by a team's names, where none says "us" or "them"."""
    meanings = [meaning_of(header) for header in headers]
    if any(meaning.side in (0, 1) for meaning in meanings):
        return []
    unknown = [index for index, header in enumerate(headers) if header.strip() and not meanings[index]]
    before_roem = [index for index in unknown if meanings[index + 1 : index + 2] == [Meaning("roem")]]
    pairs = [index for index in unknown if names_in(headers[index])]
    return next((found for found in (pairs, before_roem) if len(found) == 2), [])


def named_teams(cells: Sequence[str]) -> dict[str, str]:
    """The teams of a header, by role."""
    teams = {f"team_{'ab'[team]}": tidy(cells[index]) for team, index in enumerate(team_columns(cells))}
    for cell, following in zip(cells, [*cells[1:], ""], strict=False):
        meaning = meaning_of(cell)
        if meaning.kind == SIDE and meaning.side is not None:
            names = names_in(cell) or names_in(following)
            teams |= {f"team_{'ab'[meaning.side]}": names} if names else {}
    return teams
