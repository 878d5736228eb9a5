"""The backups of two score apps, each game laid out as the sheet that it stands for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, TypeAlias

from trickbook.engine.language import later, tr
from trickbook.pipelines.readers.cells import Cells, as_number, cell_text
from trickbook.pipelines.readers.log import CellGrid, Place
from trickbook.pipelines.readers.other_files import OF_400
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.vocabulary import TEAMS, YES_OR_NO, key

_Object: TypeAlias = dict[str, Any]  # as JSON has it

_TELRAAM = ("deal", "points_a", "roem_a", "points_b", "roem_b", "match", "date", "team_a", "team_b")
_SKORAT_SEATS = ("player_0", "player_2", "player_1", "player_3")
_SKORAT = ("deal", "maker", "bid", "tricks", "score_a", "score_b", "match", "date", *_SKORAT_SEATS)
_SKORAT_TARNEEB = "tarneeb"  # the app's own word
_OTHER_GAME = later("This is a score app's backup, but it has no game of Tarneeb for four players.")
_ALL_TRICKS = "13"
_MILLISECONDS = range(10**11, 10**13)
_UNREADABLE = "?"  # in a cell, so that the row is reported rather than passed over


def telraam_grids(games: list[_Object]) -> Iterator[CellGrid]:
    """Telraam writes `P` on the winners' side, and has the pit's 100 and moved roem in its cells."""
    for number, game in enumerate(games, 1):
        teams = [cell_text(game.get(side)) for side in ("wijTeam", "zijTeam")]
        teams = ["" if key(team) in TEAMS else team for team in teams]
        labels = [game.get("id"), _day(game.get("startedAt")), *teams]
        rows = [[each.get("r"), *_telraam_deal(each), *labels] for each in _objects(game.get("rounds"))]
        rows.append(["total", game.get("totalWij"), "", game.get("totalZij"), ""])
        yield _grid(_name(games, number), _TELRAAM, rows, None)


def _telraam_deal(played: _Object) -> list[object]:
    missing = "" if played.keys() & {"w", "z"} else _UNREADABLE
    return [played.get(cell, missing) for cell in ("w", "rw", "z", "rz")]


def skorat_grids(games: list[_Object], reading: Reading) -> Iterator[CellGrid]:
    """Skorat lists its players as a, a, b, b, and gives the calling team's tricks in all four entries.

    It has no kaboot bonus, which matters only in a backup where all the tricks were bid or taken.
    """
    grids = list(_skorat_games(games, reading))
    shows_it = any(_ALL_TRICKS in cells[2:4] for grid in grids for _, cells in grid.rows)
    return (replace(grid, lacks_kaboot_bonus=shows_it) for grid in grids)


def _skorat_games(games: list[_Object], reading: Reading) -> Iterator[CellGrid]:
    for number, game in enumerate(games, 1):
        players = _objects(game.get("players"))
        kind = cell_text(game.get("gameType", _SKORAT_TARNEEB))
        if key(kind) != _SKORAT_TARNEEB or len(players) != 4:
            reading.findings.seems_foreign = OF_400 if re.search("400|41", kind) else _OTHER_GAME
            reading.note(tr("Game {number} is not Tarneeb for four players, and is left out.", number=number))
            continue
        history = _objects(game.get("history"))
        day = (history[0].get("timestamp") if history else None) or game.get("lastPlayed")
        labels = [game.get("instanceId"), _day(day), *(player.get("name") for player in players)]
        rows = [[each.get("roundNum"), *_skorat_deal(each, players), *labels] for each in history]
        yield _grid(_name(games, number), _SKORAT, rows, as_number(cell_text(game.get("scoreLimit"))))


def _skorat_deal(played: _Object, players: list[_Object]) -> list[object]:
    [details] = _objects([played.get("playerDetails")])
    entries = _objects(
        [details.get(cell_text(player.get("profileId", player.get("id")))) for player in players]
    )
    flags = (entry.get("isCallingTeamMember", entry.get("isCaller")) for entry in entries)  # its older name
    calling = [YES_OR_NO.get(key(cell_text(flag)), False) for flag in flags]
    teams = {index // 2 for index in range(4) if calling[index]}
    caller = entries[calling.index(True)] if teams else entries[0]
    maker = "ab"[teams.pop()] if len(teams) == 1 else _UNREADABLE
    scores = [entry.get("score") for entry in entries[::2]]
    return [maker, caller.get("bid"), caller.get("tricksTaken"), *scores]


def _day(moment: object) -> object:
    """JavaScript may write a time as milliseconds since 1970."""
    if isinstance(moment, int) and moment in _MILLISECONDS:
        return datetime.fromtimestamp(moment / 1000, UTC)
    return moment


def _objects(value: object) -> list[_Object]:
    return [each if isinstance(each, dict) else {} for each in value] if isinstance(value, list) else []


def _name(games: list[_Object], number: int) -> str:
    return f"#{number}" if len(games) > 1 else ""


def _grid(name: str, headers: Cells, rows: Sequence[Sequence[object]], target: int | None) -> CellGrid:
    numbered = [(Place(row, name), list(map(cell_text, cells))) for row, cells in enumerate([headers, *rows])]
    return CellGrid(name, numbered, from_app=True, target=target)
