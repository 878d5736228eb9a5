"""From entries to checked deals: replayed where there are cards, and worked out where there are none."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from trickbook.engine.checking.explain import explain
from trickbook.engine.checking.replay import check_deals
from trickbook.engine.core.deal import CARDS, DETAILS, RESULT, SCORE, blank_deals
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.errors import IllegalError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, tr
from trickbook.pipelines.importing.entries import Entry
from trickbook.pipelines.readers.deal_scoring import (
    DealResult,
    all_points,
    both_sides,
    check_doubling,
    check_roem,
    pair_text,
    work_out,
    wrong_score,
)

# Fields that go into the record as they are, under the same name.
_PLAIN = (
    *("dealer", "opener", "offered", "maker", "maker_team", "trump", "bid", "forced"),
    *("revoke", "revoke_team", "passed", "uncertain", "helped", "match_no", "hands"),
)
_SEQUENCES = {"calls": "calls_made", "plays": "cards_played"}
_CLAIMS = ("tricks", "points", "roem_total", "made", "pit", "score")
_OF_A_CONTRACT = {"maker", "maker_team", "trump", "bid", "plays", "made", "revoke", "revoke_team"}
_BEYOND_A_SCORE = {"maker", "trump", "bid", "tricks", "points", "calls", "hands"}
_DISAGREES = later(
    "{field} is written as {written}, but the cards give {right}. Correct it, or leave it out."
)


def check_entries(rules: Rules, entries: Sequence[Entry], explained: int = 1) -> tuple[Array, dict[int, str]]:
    """The deals, and the reason for each that is bad. Only the first `explained` faults get a full one."""
    deals = as_records(entries)
    faults = check_deals(rules, deals)
    reasons = {}
    for count, index in enumerate(np.flatnonzero(faults["wrong"]).tolist()):
        if count < explained:
            reasons[index] = explain(rules, deals[index], faults[index], entries[index].labels.players)
        else:
            reasons[index] = tr(
                "the deal breaks the rules. Mend the rows above, and import again to see how."
            )
    for index in _doubtful(entries, deals):
        if index not in reasons:
            try:
                _complete(rules, entries[index].values, deals[index])
            except IllegalError as error:
                reasons[index] = str(error)
    return deals, reasons


def as_records(entries: Sequence[Entry]) -> Array:
    deals, rows = blank_deals(len(entries)), [entry.values for entry in entries]
    present = set().union(*rows)
    for name in present.intersection(_PLAIN):
        blank = deals[name][0].tolist()
        deals[name] = [row.get(name, blank) for row in rows]
    deals["deal_no"] = [row.get("deal", UNKNOWN) for row in rows]
    deals["ends_match"] = ["match_no" in row and row.get("ends_match", False) for row in rows]
    if "doubled" in present:
        deals["doubled"] = [row["doubled"] if row.get("doubled", 1) > 1 else UNKNOWN for row in rows]
    if "roem" in present:
        claims = (row.get("roem", (None, None)) for row in rows)
        deals["roem"] = [[UNKNOWN if roem is None else roem for roem in claim] for claim in claims]
    for name, length in _SEQUENCES.items():
        width = deals[name].shape[1]
        packed = b"".join([row.get(name, b"").ljust(width, b"\xff") for row in rows])
        deals[name] = np.frombuffer(packed, np.int8).reshape(-1, width)
        deals[length] = [len(row.get(name, b"")) for row in rows]
    return deals


def _doubtful(entries: Sequence[Entry], deals: Array) -> list[int]:
    """All but the deals whose replay plainly gave what they claim, which is nearly all that have cards."""
    doubtful = (deals["cards_played"] == 0) | ((deals["roem"] >= 0) & (deals["roem"] % 10 != 0)).any(axis=1)
    doubtful |= np.isin(deals["roem"], (10, 30)).any(axis=1)
    for name in _CLAIMS:
        column = deals[name]
        found = map(tuple, column.tolist()) if column.ndim == 2 else column.tolist()
        doubtful |= [
            entry.values.get(name, right) != right for entry, right in zip(entries, found, strict=True)
        ]
    doubtful |= [bool(entry.values.get("passed") or entry.values.get("doubled")) for entry in entries]
    return list(np.flatnonzero(doubtful).tolist())


def _complete(rules: Rules, values: Mapping[str, Any], deal: Any) -> None:
    if deal["passed"]:
        _check_passed(values)
        deal["roem"] = UNKNOWN
    elif deal["cards_played"]:
        if deal["doubled"] != UNKNOWN:
            check_doubling(rules)
        _check_claims(rules, values, deal)
    else:
        _write(work_out(rules, _known(rules, values, deal), values.get("roem_kept", True)), deal)
        deal["detail"] = RESULT if _BEYOND_A_SCORE.intersection(values) else SCORE
    if deal["detail"] != CARDS and values.get("detail") in ("score", "result"):
        deal["detail"] = DETAILS.index(values["detail"])


def _check_passed(values: Mapping[str, Any]) -> None:
    figures = (any(values.get(name, ())) for name in ("score", "tricks", "points", "roem"))
    if _OF_A_CONTRACT.intersection(values) or any(figures) or values.get("doubled", 1) > 1:
        raise IllegalError(
            tr("everyone passed, yet the deal has a contract or a result. Leave one of the two out.")
        )


def _check_claims(rules: Rules, values: Mapping[str, Any], deal: Any) -> None:
    for roem in deal["roem"].tolist():
        check_roem(max(roem, 0))
    for name in _CLAIMS:
        written, right = values.get(name), deal[name].tolist()
        if isinstance(written, tuple):
            if right == [UNKNOWN] * 2 and name != "score":
                continue
            written = tuple(
                each if each is not None else own for each, own in zip(written, right, strict=True)
            )
            if written == tuple(right):
                continue
            if name == "score":
                tricks = (int(deal["tricks"][0]), int(deal["tricks"][1]))
                known = _known(rules, values, deal)._replace(tricks=tricks, score=written)
                raise IllegalError(wrong_score(rules, known, tuple(right)))
            raise IllegalError(tr(_DISAGREES, field=name, written=pair_text(written), right=pair_text(right)))
        if written is not None and right not in (UNKNOWN, written):
            right = str(bool(right)).lower() if isinstance(written, bool) else right
            raise IllegalError(tr(_DISAGREES, field=name, written=str(written).lower(), right=right))


def _known(rules: Rules, values: Mapping[str, Any], deal: Any) -> DealResult:
    """Checking the contract may have added to what the row said."""
    maker_team, bid, revoke_team = (int(deal[name]) for name in ("maker_team", "bid", "revoke_team"))
    roem, score = (values.get(name, (None, None)) for name in ("roem", "score"))
    return DealResult(
        maker_team=None if maker_team == UNKNOWN else maker_team,
        bid=None if bid == UNKNOWN else bid,
        tricks=both_sides(values.get("tricks", (None, None)), rules.tricks),
        points=both_sides(values.get("points", (None, None)), all_points(rules)),
        roem=None if roem == (None, None) else (roem[0] or 0, roem[1] or 0),
        roem_total=values.get("roem_total"),
        made=values.get("made"),
        pit=values.get("pit"),
        revoke_team=None if revoke_team == UNKNOWN else revoke_team,
        score=None if score == (None, None) else (score[0] or 0, score[1] or 0),
        doubled=None if values.get("doubled", 1) == 1 else values["doubled"],
    )


def _write(result: DealResult, deal: Any) -> None:
    for name, value in zip(DealResult._fields, result, strict=True):
        deal[name] = UNKNOWN if value is None else value
