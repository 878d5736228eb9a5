"""Spellings of a name. Deals keep them as written, and the views resolve them through `aliases`.

Only real people's names are merged, or offered for merging.
"""

import re
from collections import defaultdict
from difflib import SequenceMatcher, get_close_matches
from itertools import combinations
from typing import NamedTuple

from trickbook.engine.errors import UsageError
from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.readers.cells import LONGEST_NAME, plain, tidy
from trickbook.pipelines.store.database import Connection, Store

_MOST_SUGGESTED = 6
_ALIKE = 0.75  # one letter in four may differ
_MOST_COMPARED = 500


class Spelling(NamedTuple):
    spelling: str
    name: str


def all_players(store: Store, made_up: bool = False) -> list[str]:
    """The real players, or else the made-up ones. The busiest come first."""
    query = """SELECT player FROM seats JOIN (
            SELECT seating_id, count(*) AS deals FROM deal_rows WHERE seating_id IS NOT NULL GROUP BY ALL
            UNION ALL SELECT seating_id, count(*) FROM result_rows SEMI JOIN latest_results USING (result_id, version) GROUP BY ALL
        ) USING (seating_id) WHERE made_up = ? GROUP BY player ORDER BY sum(deals) DESC, player"""
    with store.read() as connection:
        return [player for (player,) in connection.execute(query, [made_up]).fetchall()]


def merged_spellings(store: Store) -> list[Spelling]:
    with store.read() as connection:
        rows = connection.execute("SELECT spelling, name FROM aliases ORDER BY name, spelling").fetchall()
    return [Spelling(*row) for row in rows]


def merged_name(store: Store, spelling: str, made_up: bool = False) -> str:
    return spelling if made_up else dict(merged_spellings(store)).get(spelling, spelling)


def merge(store: Store, spelling: str, name: str) -> Spelling:
    """Count `spelling`, and any spellings merged into it, as `name` from now on."""
    with store.write() as connection:
        aliases = dict(merged_spellings(store))
        known = {*all_players(store), *aliases, *aliases.values()}
        spelling, name = (
            _known(store, spelling, known),
            _known(store, name, known | set(all_players(store, made_up=True))),
        )
        name = aliases.get(name, name)
        if aliases.get(spelling) == name:
            return Spelling(spelling, name)
        _check_merge(connection, Spelling(spelling, name), aliases)
        connection.execute("UPDATE aliases SET name = ? WHERE name = ?", [name, spelling])
        connection.execute("INSERT INTO aliases VALUES (?, ?)", [spelling, name])
    return Spelling(spelling, name)


def unmerge(store: Store, spelling: str) -> Spelling:
    with store.write() as connection:
        aliases = dict(merged_spellings(store))
        spelling = spelling if spelling in aliases else tidy(spelling)
        if spelling not in aliases:
            raise UsageError(
                tr(
                    "“{name}” is not a merged spelling. Those are: {choices}.",
                    name=spelling[:LONGEST_NAME],
                    choices=listed(aliases) or tr("none"),
                )
            )
        connection.execute("DELETE FROM aliases WHERE spelling = ?", [spelling])
    return Spelling(spelling, aliases[spelling])


def likely_spellings(store: Store) -> list[Spelling]:
    """Names that look alike and never shared a table. The rarer one is the spelling."""
    with store.read() as connection:
        players, met = all_players(store)[:_MOST_COMPARED], _table_mates(connection)
    by_initial = defaultdict(list)
    for player in players:
        by_initial[_letters(player)[:1]].append(player)
    found = [
        (likeness, Spelling(spelling, name))
        for names in by_initial.values()
        for name, spelling in combinations(names, 2)
        if (name, spelling) not in met and (likeness := _likeness(name, spelling)) >= _ALIKE
    ]
    likeliest = [pair for _, pair in sorted(found, key=lambda each: -each[0])[: 3 * _MOST_SUGGESTED]]
    with store.read() as connection:
        return [pair for pair in likeliest if not _on_one_list(connection, pair)][:_MOST_SUGGESTED]


def doubtful_merges(store: Store) -> list[str]:
    """Players to whom a later import has given two seats at one table, under two spellings."""
    query = (
        "SELECT DISTINCT player FROM seats GROUP BY seating_id, player HAVING count(*) > 1 ORDER BY player"
    )
    with store.read() as connection:
        return [player for (player,) in connection.execute(query).fetchall()]


def counts_as(pair: Spelling) -> str:
    return tr("{spelling} counts as {name}.", spelling=pair.spelling, name=pair.name)


def same_player(pair: Spelling) -> str:
    return tr("Is {spelling} the same player as {name}?", spelling=pair.spelling, name=pair.name)


def merge_warning(player: str) -> str:
    return tr("Two spellings of {name} sat at one table, so they are two people. Unmerge them.", name=player)


def no_such_player(name: str, known: set[str]) -> UsageError:
    name = name[:LONGEST_NAME]
    if not known:
        return UsageError(tr("There is no player called “{name}”: no stored deal has names.", name=name))
    close = listed(get_close_matches(name, sorted(known), cutoff=0))
    return UsageError(tr("There is no player called “{name}”. Perhaps: {choices}.", name=name, choices=close))


def _known(store: Store, name: str, known: set[str]) -> str:
    for candidate in (name, tidy(name)):
        if candidate in known:
            return candidate
    if name in all_players(store, made_up=True):
        message = later(
            "“{name}” is one of the demo's made-up people. Only the names in your own logs can be merged."
        )
        raise UsageError(tr(message, name=name))
    raise no_such_player(name, known)


def _check_merge(connection: Connection, wanted: Spelling, aliases: dict[str, str]) -> None:
    spelling, name = wanted
    if spelling == name:
        raise UsageError(tr("Both names are {name} already.", name=name))
    if spelling in aliases:
        raise UsageError(f"{counts_as(Spelling(spelling, aliases[spelling]))} {tr('Unmerge it first.')}")
    if (spelling, name) in _table_mates(connection):
        raise UsageError(
            tr(
                "{spelling} and {name} sat at one table, so they are two people.",
                spelling=spelling,
                name=name,
            )
        )
    if _on_one_list(connection, wanted):
        raise UsageError(
            tr(
                "{spelling} and {name} each have a total in one evening's list, so they are two people.",
                spelling=spelling,
                name=name,
            )
        )


def _on_one_list(connection: Connection, pair: Spelling) -> bool:
    query = """SELECT 1 FROM result_rows JOIN seats USING (seating_id)
        WHERE player IN (?, ?) AND NOT made_up AND detail <> 'match'
        GROUP BY source_id, played_on, evening, round HAVING count(DISTINCT player) = 2 LIMIT 1"""
    return bool(connection.execute(query, list(pair)).fetchall())


def _table_mates(connection: Connection) -> set[tuple[str, str]]:
    query = """SELECT DISTINCT one.player, other.player FROM seats one JOIN seats other USING (seating_id)
               WHERE NOT one.made_up"""
    return set(connection.execute(query).fetchall())


def _letters(name: str) -> str:
    return " ".join(re.findall(r"\w+", plain(name)))


def _likeness(first: str, second: str) -> float:
    short, long = sorted((_letters(first), _letters(second)), key=len)
    if not short or re.findall(r"\d+", short) != re.findall(r"\d+", long):
        return 0  # a number is there to tell two people apart
    if long.startswith(short + " "):
        return _ALIKE  # with and without a surname
    return SequenceMatcher(None, short, long).ratio()
