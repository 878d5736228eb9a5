"""Whether a sheet's columns are enough to go on. A mapping is asked for only when they are not."""

from collections.abc import Collection

from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.readers.log import MappingNeededError
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.sheets.column_rules import DealColumn
from trickbook.pipelines.readers.sheets.headers import SHARED_ROLES
from trickbook.pipelines.readers.tables.columns import Columns

_SIDES = [{f"{kind}_a", f"{kind}_b"} for kind in ("points", "score", "total")]
_BY_POINTS = [*_SIDES, {"maker", "points"}, {"maker", "points_defenders"}]
_BY_TRICKS = [{"maker", "bid", tricks} for tricks in ("tricks", "tricks_a", "tricks_b")] + _SIDES
_ONE_SIDE = [{"points_a"}, {"points_b"}]


def with_implied(roles: Collection[str]) -> set[str]:
    """A column of bids for each team also tells who went."""
    return {*roles, "bid", "maker"} if "bid_a" in roles and "bid_b" in roles else set(roles)


def is_enough(roles: Collection[str], reading: Reading, *, one_side: bool = False) -> bool:
    """With an unknown column beside it, a lone side is more likely half of a pair."""
    by_points = _BY_POINTS + _ONE_SIDE * one_side
    ways = (
        needed for game in reading.games for needed in (by_points if game.has_card_points else _BY_TRICKS)
    )
    return any(needed <= with_implied(roles) for needed in ways)


def check_columns_suffice(columns: Columns[DealColumn], reading: Reading) -> None:
    for column in columns:
        if column.role not in SHARED_ROLES and (rivals := columns.where(column.role))[1:]:
            says = later(
                "The columns {names} seem to hold the same thing. Matches must stand under each other."
            )
            raise MappingNeededError(tr(says, names=listed(each.header for each in rivals)))
    for name in (each.header for each in columns.where("") if each.cells and each.meaning.kind == "roem"):
        raise MappingNeededError(tr("It is unclear whose roem column “{name}” holds.", name=name))
    unknown = [each.header or str(each.index + 1) for each in columns.where("") if each.header or each.cells]
    if not is_enough(columns.roles, reading, one_side=not unknown or columns.is_mapped):
        message = _what_is_missing({game.has_card_points for game in reading.games}, set(columns.roles))
        cure = tr("These were not understood: {names}.", names=listed(name[:30] for name in unknown[:12]))
        raise MappingNeededError(f"{message} {cure}" if unknown else message)
    if names := listed(unknown):
        reading.note(tr("These columns were not understood, and are left out: {names}.", names=names))


def _what_is_missing(by_points: set[bool], roles: set[str]) -> str:
    if roles & {"tricks", "tricks_a", "tricks_b"} and False in by_points:
        return tr(
            "The sheet has the tricks, but to score them it also needs columns for who bid and for the bid."
        )
    if by_points == {False}:
        return tr(
            "The sheet needs columns for who bid, the bid and the tricks, or one for each team's score."
        )
    if by_points == {True}:
        return tr("The sheet needs a column for each team's points.")
    return tr(
        "The sheet needs a column for each team's points or score, or columns for who bid, the bid and the tricks."
    )
