"""Whether a sheet's columns are enough to go on. A mapping is asked for only when they are not."""

from collections.abc import Collection

from trickbook.engine.games.registry import GAMES
from trickbook.engine.language import listed, tr
from trickbook.engine.rules import game_of
from trickbook.pipelines.readers.log import Findings, Layout, MappingNeededError, Reading
from trickbook.pipelines.readers.sheets.columns import SHARED_ROLES
from trickbook.pipelines.readers.sheets.headers import meaning_of

_SIDES = [{f"{kind}_a", f"{kind}_b"} for kind in ("points", "score", "total")]
_BY_POINTS = [*_SIDES, {"maker", "points"}, {"maker", "points_defenders"}]
_BY_TRICKS = [{"maker", "bid", tricks} for tricks in ("tricks", "tricks_a", "tricks_b")] + _SIDES
_ONE_SIDE = [{"points_a"}, {"points_b"}]


def with_implied(roles: Collection[str]) -> set[str]:
    """A column of bids for each team also tells who went."""
    return {*roles, "bid", "maker"} if "bid_a" in roles and "bid_b" in roles else set(roles)


def check_layout(layout: Layout, reading: Reading, findings: Findings) -> None:
    _check_doubtful_columns(layout)
    roles = with_implied(layout.roles)
    unknown = [
        layout.headers[index] or str(index + 1)
        for index, role in enumerate(layout.roles)
        if not role and (layout.headers[index] or layout.examples[index])
    ]
    games = [game_of(reading.rules)] if reading.rules else GAMES.values()
    by_points = {game.has_card_points for game in games}
    # With an unknown column beside it, a lone side is more likely half of a pair.
    points = _BY_POINTS + ([] if unknown and not layout.mapped else _ONE_SIDE)
    enough = (points if True in by_points else []) + (_BY_TRICKS if False in by_points else [])
    if not any(needed <= roles for needed in enough):
        raise MappingNeededError(_what_is_missing(by_points, unknown))
    if unknown:
        findings.note(
            tr("These columns were not understood, and are left out: {names}.", names=listed(unknown))
        )


def _check_doubtful_columns(layout: Layout) -> None:
    for role in layout.roles:
        if role not in SHARED_ROLES and layout.roles.count(role) > 1:
            raise MappingNeededError(
                tr(
                    "Several columns seem to hold {role}. Matches must stand under each other.",
                    role=role,
                )
            )
    for header, role, example in zip(layout.headers, layout.roles, layout.examples, strict=True):
        if not role and example and meaning_of(header).kind == "roem":
            raise MappingNeededError(tr("It is unclear whose roem column “{name}” holds.", name=header))


def _what_is_missing(by_points: set[bool], unknown: list[str]) -> str:
    if by_points == {False}:
        message = tr("The sheet needs columns for maker, bid and tricks, or for total_a and total_b.")
    elif by_points == {True}:
        message = tr("The sheet needs columns for points_a and points_b.")
    else:
        message = tr("The sheet needs columns for points_a and points_b, or for maker, bid and tricks.")
    if not unknown:
        return message
    cure = tr(
        "These were not understood: {names}.",
        names=listed(name[:30] for name in unknown[:12]),
    )
    return f"{message} {cure}"
