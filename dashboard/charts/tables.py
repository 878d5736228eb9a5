"""A chart's table as rows, and as a file for a spreadsheet."""

from collections.abc import Hashable, Mapping
from typing import Any, TypeAlias

import pandas as pd
from pandas.api.types import is_numeric_dtype

Row: TypeAlias = Mapping[Hashable, Any]


def records(table: pd.DataFrame) -> list[Row]:
    """Its rows, with None for what is missing."""
    return list(table.astype(object).where(table.notna(), None).to_dict("records"))


def table_as_csv(table: pd.DataFrame) -> str:
    """With a byte order mark, without which Excel misreads Arabic."""
    inert: pd.DataFrame = table.apply(
        lambda column: column if is_numeric_dtype(column) else column.map(_as_text)
    )
    # Fifteen digits are as many as a spreadsheet keeps.
    return "\ufeff" + inert.rename(columns=_as_text).to_csv(
        index=False, float_format="%.15g", lineterminator="\r\n"
    )


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if is_formula else cell
