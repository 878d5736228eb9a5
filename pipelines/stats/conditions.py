"""Conditions on deals, such as “bid=8 seat=dealer”. A dimension that is named twice may have either value."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from trickbook.engine.errors import UsageError
from trickbook.engine.language import listed, tr
from trickbook.pipelines.stats.dimensions import DIMENSIONS, Dimension

MOST_CONDITIONS = 5  # dimensions, since the database groups by all of them
_LONGEST_VALUE = 200
# A value may have spaces and commas in it, so a condition ends only where the next begins.
_NEXT_CONDITION = re.compile(r"[\s,;](?=[a-z_]+ ?[<>!]?=)")
# The signs that a keyboard lacks, as they are typed.
_TYPED = str.maketrans({"–": "-", "−": "-", "≤": "<=", "…": "..."})


def typed(name: object) -> str:
    return str(name).translate(_TYPED).strip()


class DealCondition(NamedTuple):
    dimension: Dimension
    names: tuple[str, ...]  # as typed

    def passing(self, values: Iterable[Any], game: str) -> set[Any]:
        """Those of the dimension's SQL values that it names. Capitals count only where they tell two apart."""
        known = {typed(self.dimension.name(value, game)): value for value in set(values)}
        in_any_case = {name.casefold(): known[name] for name in sorted(known)}
        return {known.get(name, in_any_case.get(name.casefold())) for name in self.names} - {None}

    def label(self, game: str) -> str:
        values = " / ".join(self.dimension.label(name[:60]) for name in self.names)
        return tr("{dimension}: {value}", dimension=self.dimension.heading(game), value=values)


def names_by_dimension(text: str) -> dict[str, list[str]]:
    """Unchecked: a key may be unknown, or have no names."""
    found: dict[str, list[str]] = {}
    for part in _NEXT_CONDITION.split(text):
        key, _, name = part.strip(" ,;").partition("=")
        names = found.setdefault(key.strip(), [])
        names += {typed(name[:_LONGEST_VALUE])} - {"", *names}
    return {key: names for key, names in found.items() if key or names}


def conditions_text(names: Mapping[str, Sequence[str]]) -> str:
    return " ".join(f"{key}={name}" for key in names for name in names[key])


def read_conditions(text: str) -> tuple[DealCondition, ...]:
    found = names_by_dimension(text)
    for key, names in found.items():
        if key not in DIMENSIONS or not names:
            raise UsageError(
                tr(
                    "only cannot have “{text}”. Write dimensions with their values, such as “bid=8 bid=9 seat=dealer”. "
                    "The dimensions are: {choices}.",
                    text=(conditions_text({key: names}) or key)[:40],
                    choices=listed(DIMENSIONS),
                )
            )
    if len(found) > MOST_CONDITIONS:
        raise UsageError(tr("A chart can have conditions on {count} dimensions.", count=MOST_CONDITIONS))
    return tuple(DealCondition(DIMENSIONS[key], tuple(names)) for key, names in found.items())
