"""A chart's table as a file for a spreadsheet."""

import pandas as pd


def table_as_csv(table: pd.DataFrame) -> str:
    """With a byte order mark, without which Excel misreads Arabic."""
    inert = table.map(_as_text).rename(columns=_as_text)
    return "\ufeff" + inert.to_csv(index=False, float_format="%.8g", lineterminator="\r\n")


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    return (
        f"'{cell}"
        if isinstance(cell, str) and cell.lstrip(" ").startswith(("=", "+", "-", "@", "\t", "\r"))
        else cell
    )
