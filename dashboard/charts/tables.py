"""A chart's table as a file for a spreadsheet."""

import pandas as pd
from pandas.api.types import is_numeric_dtype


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
    return (
        f"'{cell}"
        if isinstance(cell, str) and cell.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r"))
        else cell
    )
