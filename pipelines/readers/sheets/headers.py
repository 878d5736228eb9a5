"""What a column's header says that it holds."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from trickbook.engine.language import later
from trickbook.pipelines.readers.cells import split_team, tidy
from trickbook.pipelines.readers.vocabulary import COMPASS, ORDINALS, TEAMS, key, lexicon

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
    "nat_a": later("Team a nat or not"),
    "nat_b": later("Team b nat or not"),
    "pit_a": later("Pit by team a or not"),
    "pit_b": later("Pit by team b or not"),
    "remarks": later("Remarks"),
    "team_a": later("Names of team a"),
    "team_b": later("Names of team b"),
    "player_0": later("First player (team a)"),
    "player_1": later("Second player (team b)"),
    "player_2": later("Third player (team a)"),
    "player_3": later("Fourth player (team b)"),
    "dealer": later("Dealer"),
    "ignore": later("Nothing to import"),
}
MAKERS, DEFENDERS = 2, 3  # sides, after teams 0 and 1
# Kinds that only the rest of the sheet can settle.
ROUND, SIDE, PLAYER, SOME_TEAM = "round", "side", "player", "some team"
FIGURES = ("points", "roem", "tricks", "score", "total")
ONE_OR_TWO = ("bid", "nat", "pit")  # have one column, or one for each team

_WHOLE = lexicon(
    {
        "deal": "#, nr, no, n, num, number, nummer, deal, hand, spel, spelnr, spelnummer, spelletje,"
        "potje, gift, رقم, يد, توزيعة, دقة",
        ROUND: "round, rnd, game, ronde, جولة, دور",
        "match": "match, boom, boompje, partij, wedstrijd, table, tafel, session, مباراة, لعبة, صكة, طاولة",
        "date": "date, datum, day, dag, played on, speeldatum, speelavond, avond, timestamp, تاريخ, يوم",
        "maker": "maker, makers, maker team, bidder, bidders, declarer, caller, who, who bid,"
        "who went, bid by, bidding team, player, gaat, wie, wie gaat, wie ging, wie speelt,"
        "speler, speelt, spelende partij, bieder, troefmaker, طالب, لاعب, صاحب الطلب,"
        "taker, bidding side, bid winner, spelend, spelend team, gaande partij, ging, gegaan,"
        "gespeeld door, اسم الطالب, من طلب",
        SOME_TEAM: "team, side, ploeg, فريق",
        "dealer": "dealer, deler, gever, موزع",
        "trump": "trump, trumps, trump suit, suit, tarneeb, troef, troefkleur, kleur, طرنيب, حكم",
        "bid": "bid, contract, call, tricks bid, winning bid, bid amount, bod, geboden, طلب, طلبة",
        "tricks": "took, taken, won, got",
        "made": "made, gehaald, gemaakt, نجح",
        "nat": "nat, failed",
        "pit": "pit, mars",
        "remarks": "remarks, remark, notes, note, comment, comments, result, outcome, opmerking, opmerkingen, opm,"
        "notitie, bijzonderheden, resultaat, uitslag, ملاحظات, ملاحظة",
    }
)
_KINDS = lexicon(
    {
        "points": "points, point, pts, punten, pnt, ptn, kaartpunten, نقاط",
        "roem": "roem, roempunten, stuk, meld, melds, bonus, روم",
        "tricks": "tricks, trick, slagen, لمات, أكلات, لطوش",
        "score": "score, scores, نتيجة",
        "total": "total, totals, totaal, stand, tussenstand, subtotaal, cumulative, running, مجموع",
        "bid": "bid, bod, طلب",
        "nat": "nat",
        "pit": "pit, mars",
        PLAYER: "player, speler, seat, stoel, لاعب",
        "team": "players, spelers, names, namen, name, naam",
    }
)
_SIDES = TEAMS | lexicon(
    {
        MAKERS: "maker, makers, bidder, bidders, طالب",
        DEFENDERS: "defenders, opponents, tegenpartij, tegen, خصم",
    }
)
_TEAM_WORDS = lexicon({True: "team, ploeg, paar, pair, koppel, فريق"})
_FILLERS = lexicon(
    {
        True: "of, the, for, by, s, van, voor, card, taken, won, made,"
        "gehaald, aantal, عدد, nr, no, number, nummer, id, رقم, #"
    }
)
_SIDE_ENDINGS = {word: word for word in TEAMS if len(word) > 1} | {"نا": "لنا"}
_WITH_NAMES = re.compile(r"([^:(]+)[:(](.+?)\)?")


class Meaning(NamedTuple):
    kind: str
    side: int | None = None
    number: int | None = None  # of a player


@lru_cache(maxsize=4096)
def meaning_of(header: str) -> Meaning | None:
    if len(header) > 80:
        return None
    if meaning := _plain_meaning(header):
        return meaning
    if (named := _WITH_NAMES.fullmatch(tidy(header))) and (meaning := meaning_of(named[1])):
        return meaning if meaning.side is not None or "(" in header else None
    in_each_language = {_plain_meaning(part) for part in re.split(r"[/|\n]", header)}
    return in_each_language.pop() if len(in_each_language) == 1 else None


def _plain_meaning(header: str) -> Meaning | None:
    if re.search(r"[:(] ?\d", header):
        return None  # a range or a target, not a team's number
    phrase = key(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]|[A-Z]$)", " ", header))
    for whole in (key(header), phrase, " ".join(word for word in phrase.split() if word not in _FILLERS)):
        if whole in _WHOLE:
            return Meaning(_WHOLE[whole])
        if whole in TEAMS:
            return Meaning(SIDE, TEAMS[whole])
        if whole in COMPASS and len(whole) > 1:
            return Meaning(f"player_{COMPASS[whole]}")
    return _from_parts([part for word in phrase.split() if word not in _FILLERS for part in _unglued(word)])


def _unglued(word: str) -> list[str]:
    """Such as `roemwij`, or the Arabic for "our points"."""
    for ending, side in _SIDE_ENDINGS.items():
        if word.endswith(ending) and word.removesuffix(ending) in _KINDS:
            return [word.removesuffix(ending), side]
    return [ORDINALS.get(word, word)]


def _from_parts(parts: list[str]) -> Meaning | None:
    kinds = {_KINDS[word] for word in parts if word in _KINDS}
    sides = {_SIDES[word] for word in parts if word in _SIDES}
    numbers = [int(word) for word in parts if word in ("0", "1", "2", "3", "4")]
    rest = [word for word in parts if word not in _KINDS and word not in _SIDES and word not in _TEAM_WORDS]
    for stronger in ("total", "roem"):  # "total points" is a total, and "roem points" are roem
        kinds = {stronger} if stronger in kinds and kinds - {stronger} <= {"points", "score"} else kinds
    if len(rest) > len(numbers) or max(len(kinds), len(sides), len(numbers)) > 1:
        return None
    kind, side, number = next(iter(kinds), SIDE), next(iter(sides), None), next(iter(numbers), None)
    if number is not None and side in (0, 1) and kind in (SIDE, PLAYER) and number in (1, 2):
        return Meaning(f"player_{side + 2 * (number - 1)}")
    if kind in ONE_OR_TWO and number is not None and _TEAM_WORDS.keys().isdisjoint(parts):
        return None  # `Bid 1` may be a player's
    if kind == PLAYER:
        return None if number is None else Meaning(PLAYER, number=number)
    if number is not None:
        if side is not None or number not in (1, 2) or len(parts) == 1:
            return None
        side = number - 1
    if kind in ONE_OR_TWO and side not in (0, 1):
        return None
    if kind in (SIDE, "team") and side == MAKERS:
        return Meaning("maker")
    return None if kind in (SIDE, "team") and side not in (0, 1) else Meaning(kind, side)


def meaning_of_role(role: str) -> Meaning:
    kind, _, side = role.rpartition("_")
    sides = {"a": 0, "b": 1, "defenders": DEFENDERS}
    if side in sides:
        return Meaning(kind, sides[side])
    return Meaning(role, MAKERS if role in ("points", "roem", "tricks") else None)


def recognised(cells: Sequence[str]) -> int:
    return sum(meaning_of(cell) is not None for cell in cells[:200] if cell)


def has_figures(cells: Sequence[str]) -> bool:
    """Whether a row of headers has one for something to score by."""
    return any(meaning.kind in (*FIGURES, SIDE, "bid") for meaning in map(meaning_of, cells) if meaning)


def names_a_match(title: str) -> bool:
    """Such as `Boom 2`."""
    found = re.match(r"(\D+) \d+(?: |$)", key(title[:80]))
    return found is not None and meaning_of(found[1]) == Meaning("match")


def names_in(header: str) -> str | None:
    """The team of a header such as `Anna & Bram` or `Wij (Anna & Bram)`."""
    named = _WITH_NAMES.fullmatch(tidy(header[:500]))
    text = named[2].strip() if named and key(named[1]) in TEAMS else tidy(header)
    pair = split_team(text)
    return text if pair and not meaning_of(text) and not all(map(meaning_of, pair)) else None
