"""From an entry to a checked result without deals."""

from collections import Counter
from typing import Any
from unicodedata import normalize

from trickbook.engine.errors import IllegalError
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, number, tr
from trickbook.pipelines.importing.entries import Entry
from trickbook.pipelines.importing.fields import AMOUNTS
from trickbook.pipelines.importing.labels import clean_name
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.sizes import MATCH, SHORTEST_BOOM, possible_totals
from trickbook.pipelines.store.results import Outcome, ResultRecord

_OF_ANY_RESULT = {
    "rules",
    "options",
    "origin",
    "detail",
    "match",
    "date",
    "evening",
    "round",
    "players",
    "teams",
    "competition",
    "own_scoring",
}
_OF_A_MATCH = {*_OF_ANY_RESULT, "score", "pits", "winner"}
_OF_A_TOTAL = {*_OF_ANY_RESULT, "score", "pits", "credited"}


def check_result(entry: Entry) -> ResultRecord:
    values, cohort, labels = entry
    detail = values["detail"]
    is_match = detail == MATCH
    for name in values.keys() - (_OF_A_MATCH if is_match else _OF_A_TOTAL):
        raise IllegalError(tr("{field} does not belong to this kind of result. Leave it out.", field=name))
    if cohort.bots:
        raise IllegalError(tr("only people have results without deals."))
    a, b = values.get("score", (None, None))
    own_scoring = values.get("own_scoring", False)
    if not (own_scoring or detail in AMOUNTS):
        _check_totals(cohort.rules, a, b, is_match)
    if not is_match and (a is None or b is not None or [*map(bool, labels.teams)] != [True, False]):
        raise IllegalError(tr("a total needs one player or pair, and one number."))
    winner, pits = _winner(values) if is_match else None, values.get("pits", (None, None))
    outcome = Outcome(a, b, winner, pits[0], pits[1], values.get("credited", False), own_scoring)
    day, evening = labels.played_on, None if labels.played_on else clean_name(values.get("evening"))
    return ResultRecord(
        cohort, detail, labels.match_name, day, evening, values.get("round"), labels.seating, outcome
    )


def suits_the_game(result: ResultRecord) -> bool:
    """Whether its totals have the right size: thousands in a game with roem, and less in any other."""
    if result.detail in AMOUNTS or result.outcome.own_scoring or not result.outcome.score_a:
        return True
    if game_of(result.cohort.rules).has_roem:
        return result.detail != MATCH or sum(filter(None, result.outcome.scores)) >= SHORTEST_BOOM
    return result.outcome.score_a < SHORTEST_BOOM


def in_one_spelling(results: list[ResultRecord], reading: Reading) -> list[ResultRecord]:
    """On one sheet, names that differ only in capitals or a full stop are one player's."""
    usual: dict[str, str] = {}
    others = {}
    for name, _ in Counter(name for each in results for name in each.seating if name).most_common():
        if usual.setdefault(plain := normalize("NFKC", name).casefold().rstrip("."), name) != name:
            others[name] = usual[plain]
            reading.note(tr("{spelling} counts as {name}.", spelling=name, name=usual[plain]))
    if not others:
        return results
    return [
        each._replace(seating=tuple(others.get(name or "", name) for name in each.seating))
        for each in results
    ]


def _check_totals(rules: Rules, a: int | None, b: int | None, is_match: bool) -> None:
    for total in (a, b):
        if total is not None and total not in possible_totals(rules, is_match):
            says = later("{total} cannot be a total in {game}. Check the figure, and the rules.")
            raise IllegalError(tr(says, total=number(total), game=tr(game_of(rules).title)))


def _winner(values: dict[str, Any]) -> str:
    (a, b), written = values.get("score", (None, None)), values.get("winner")
    if a is None and b is None and written:
        return str(written)
    if a is None or b is None:
        raise IllegalError(tr("a match needs the totals of both teams, or its winners."))
    winner = "a" if a > b else "b" if b > a else "draw"
    if written not in (None, winner):
        raise IllegalError(tr("the winners are not the team with the higher total."))
    return winner
