"""Whether a sheet's columns are enough to go on. A mapping is asked for only when they are not."""

from collections.abc import Collection

from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import listed, tr
from trickbook.pipelines.readers.log import Findings, Layout, MappingNeededError, Reading
from trickbook.pipelines.readers.sheets.headers import SHARED_ROLES, meaning_of

_SIDES = [{f"{kind}_a", f"{kind}_b"} for kind in ("points", "score", "total")]
_BY_POINTS = [*_SIDES, {"maker", "points"}, {"maker", "points_defenders"}]
_BY_TRICKS = [{"maker", "bid", tricks} for tricks in ("tricks", "tricks_a", "tricks_b")] + _SIDES
_ONE_SIDE = [{"points_a"}, {"points_b"}]


def with_implied(roles: Collection[str]) -> set[str]:
    """A column of bids for each team also tells who went."""
    return {*roles, "bid", "maker"} if "bid_a" in roles and "bid_b" in roles else set(roles)


def is_enough(roles: Collection[str], reading: Reading, *, one_side: bool = False) -> bool:
    """With an unknown column beside it, a lone side is more likely half of a pair."""
    by_points = _by_points(reading)
    enough = (_BY_POINTS + _ONE_SIDE * one_side) * (True in by_points) + _BY_TRICKS * (False in by_points)
    return any(needed <= with_implied(roles) for needed in enough)


def _by_points(reading: Reading) -> set[bool]:
    return {game.has_card_points for game in ([game_of(reading.rules)] if reading.rules else GAMES.values())}


def check_layout(layout: Layout, reading: Reading, findings: Findings) -> None:
    _check_doubtful_columns(layout)
    roles = with_implied(layout.roles)
    unknown = [
        layout.headers[index] or str(index + 1)
        for index, role in enumerate(layout.roles)
        if not role and (layout.headers[index] or layout.examples[index])
    ]
    if not is_enough(roles, reading, one_side=not unknown or layout.mapped):
        raise MappingNeededError(_what_is_missing(_by_points(reading), roles, unknown))
    if unknown:
        findings.note(
            tr("These columns were not understood, and are left out: {names}.", names=listed(unknown))
        )


def _check_doubtful_columns(layout: Layout) -> None:
    for role in layout.roles:
        if role not in SHARED_ROLES and layout.roles.count(role) > 1:
            names = (
                header
                for header, its_role in zip(layout.headers, layout.roles, strict=True)
                if its_role == role
            )
            raise MappingNeededError(
                tr(
                    "The columns {names} seem to hold the same thing. Matches must stand under each other.",
                    names=listed(names),
                )
            )
    for header, role, example in zip(layout.headers, layout.roles, layout.examples, strict=True):
        if not role and example and meaning_of(header).kind == "roem":
            raise MappingNeededError(tr("It is unclear whose roem column “{name}” holds.", name=header))


def _what_is_missing(by_points: set[bool], roles: set[str], unknown: list[str]) -> str:
    if roles & {"tricks", "tricks_a", "tricks_b"} and False in by_points:
        message = tr(
            "The sheet has the tricks, but to score them it also needs columns for who bid and for the bid."
        )
    elif by_points == {False}:
        message = tr(
            "The sheet needs columns for who bid, the bid and the tricks, or one for each team's score."
        )
    elif by_points == {True}:
        message = tr("The sheet needs a column for each team's points.")
    else:
        message = tr(
            "The sheet needs a column for each team's points or score, or columns for who bid, the bid and the tricks."
        )
    if not unknown:
        return message
    cure = tr(
        "These were not understood: {names}.",
        names=listed(name[:30] for name in unknown[:12]),
    )
    return f"{message} {cure}"
