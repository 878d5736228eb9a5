"""What the user has said that a sheet's columns hold, now or for an earlier sheet with the same headers."""

import hashlib
from collections.abc import Mapping

from trickbook.engine.errors import UsageError
from trickbook.engine.language import listed, tr
from trickbook.pipelines.readers.cells import Cells, as_number, plain
from trickbook.pipelines.readers.limits import MOST_COLUMNS
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.sheets.headers import ROLES


def signature(headers: Cells) -> str:
    """A digest, since headers can be names, which must not outlive their import."""
    text = "\t".join(plain(header[:80]) for header in headers).strip("\t")
    return text and hashlib.sha256(text.encode(errors="replace")).hexdigest()


def told_roles(headers: Cells, reading: Reading) -> dict[int, str]:
    margin = next((index for index, header in enumerate(headers) if header), 0)
    kept = reading.options.roles.get(signature(headers), ())
    told = {index: role for index, role in enumerate(kept, margin) if role}
    return told | mapped_columns(headers, reading.options.mapping)


def mapped_columns(headers: Cells, mapping: Mapping[str, str]) -> dict[int, str]:
    names, told = [plain(header[:200]) for header in headers], dict[int, str]()
    for column, role in mapping.items():
        if plain(role) not in ROLES and plain(column) in ROLES:
            column, role = role, column
        if plain(role) not in ROLES:
            raise UsageError(
                tr(
                    "A column cannot be mapped to “{role}”. Choose from: {choices}.",
                    role=role[:40],
                    choices=listed(ROLES),
                )
            )
        if plain(column) in names:
            told[names.index(plain(column))] = plain(role)
        elif (number := as_number(column)) and 0 < number <= MOST_COLUMNS:
            told[number - 1] = plain(role)
    return told
