"""Databases that hold only one kind of thing, made from the project's own samples."""

import json
from itertools import accumulate, groupby

from filelock import FileLock

from support.importing import imported, upload
from support.runs import run_of
from trickbook.data import FOLDER
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.club.score_pad import Jotting, start_pad, write_deal
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.store.database import Store

NAMES = ("Bram", "Chloë", "Eva", "Floor")
RULES = {"klaverjassen": "amsterdam", "kruisjassen": "kruisjassen", "tarneeb": "tarneeb-standard"}
_JOTTINGS = {
    "klaverjassen": [
        Jotting(0, points=(105, None), roem=(20, 0)),
        Jotting(1, event="nat"),
        Jotting(1, event="pit"),
    ],
    "kruisjassen": [Jotting(0, points=(100, None)), Jotting(1, points=(90, None))],
    "tarneeb": [Jotting(1, 3, 2, bid=10, tricks=8), Jotting(0, bid=7, tricks=9), Jotting(event="passed")],
}


def sample(game):
    """The deals of a sample log with every card, without the mark that sets its people apart as made up."""
    lines = (FOLDER / "samples" / f"made-up-{game}.jsonl").read_text("utf-8").splitlines()
    return [{key: value for key, value in json.loads(line).items() if key != "origin"} for line in lines]


def own_log(game, folder):
    """The same in a file, as a user's own games."""
    path = folder / f"made-up-{game}.jsonl"
    path.write_bytes(upload(sample(game)).open().read())
    return path


def _first_match(game):
    return list(next(groupby(sample(game), lambda deal: deal["match"]))[1])


def _csv(rows):
    return "".join(";".join(map(str, row)) + "\n" for row in rows)


def _totals():
    scores = [deal["score"] for deal in _first_match("tarneeb") if not deal.get("passed")]
    return [list(accumulate(column)) for column in zip(*scores, strict=True)]


def boom():
    """As on paper: a nat row has N in place of its points."""
    rows = [("Nr", "Wij", "Roem", "Zij", "Roem")]
    for deal in _first_match("klaverjassen"):
        (ours, theirs), (our_roem, their_roem) = deal["score"], deal["roem"]
        if ours and theirs:
            cells = ours - our_roem, our_roem or "", theirs - their_roem, their_roem or ""
        else:
            cells = (162, ours - 162 or "", "N", "") if ours else ("N", "", 162, theirs - 162 or "")
        rows.append((deal["deal"], *cells))
    return _csv(rows)


def _score_sheet(store, game, players):
    sheet = boom() if game == "klaverjassen" else _csv([("Us", "Them"), *zip(*_totals(), strict=True)])
    imported(store, sheet, RULES[game], players=players)


def _ragged_sheet(store, game, players):
    """A column grows only when its total changes."""
    columns = [[total for total, _ in groupby(column)] for column in _totals()]
    rows = [
        [column[at] if at < len(column) else "" for column in columns] for at in range(max(map(len, columns)))
    ]
    imported(store, _csv([("Us", "Them"), *rows]), RULES[game], players=players)


def _result_sheet(store, game, players):
    """The example on the Import page."""
    rows = [
        line.split(",") for line in (FOLDER / "blanks" / f"{game}.csv").read_text("utf-8-sig").splitlines()
    ]
    if not players:
        rows = [
            [*rows[0][:3], *rows[0][5:]],
            *([*row[:3], "ab"[row[5] in row[4]], *row[6:]] for row in rows[1:]),
        ]
    imported(store, _csv(rows), RULES[game])


def _pad(store, game, players):
    pad = start_pad(store, Rules.of(RULES[game]), players or [None] * 4, None)
    for number, jotting in enumerate(_JOTTINGS[game], 1):
        write_deal(store, pad, number, jotting)


def _unused_pad(store, game, players):
    start_pad(store, Rules.of(RULES[game]), players or [None] * 4, None)


def _one_deal(store, game, players):
    deal = {
        key: value
        for key, value in sample(game)[0].items()
        if key not in ("players", "match", "deal", "date")
    }
    imported(store, [deal], players=players)


def _passed_deal(store, game, players):
    imported(store, [{"rules": RULES[game], "passed": True}], players=players)


def _bots(store, game, players):
    simulate(store, run_of(RULES[game]), 200)


_WITH_SAMPLES = ("klaverjassen", "tarneeb")
_KINDS = {
    "score-sheet": (_score_sheet, _WITH_SAMPLES),
    "result-sheet": (_result_sheet, _WITH_SAMPLES),
    "ragged-sheet": (_ragged_sheet, ["tarneeb"]),
    "pad": (_pad, RULES),
    "one-deal": (_one_deal, _WITH_SAMPLES),
    "passed-deal": (_passed_deal, ["tarneeb"]),
}
_FILLERS = {
    "nothing": (lambda *_: None, None, ()),
    "unused-pad": (_unused_pad, "klaverjassen", NAMES),
    **{f"{game}-bots": (_bots, game, ()) for game in RULES},
    **{
        f"{game}-{kind}{'-named' * bool(players)}": (fill, game, players)
        for kind, (fill, games) in _KINDS.items()
        for game in games
        for players in ((), NAMES)
    },
}
SHAPES = tuple(_FILLERS)


def holding_only(shape, folder):
    """The database of one of SHAPES. It is made once in a folder, so leave it unchanged."""
    store = Store.at(folder / f"{shape}.duckdb")
    with FileLock(folder / f"{shape}.making"):  # test processes may share the folder
        if not store.path.exists():
            fill, game, players = _FILLERS[shape]
            store.revision()
            fill(store, game, players)
    return store
