"""A DataFrame as the file that it may have come from, so that the other readers can take it."""

import re

import pandas as pd

from trickbook.pipelines.readers.log import Upload


def as_file(table: pd.DataFrame) -> Upload:
    """A sheet, or JSON Lines if its cells hold lists. A named index counts as a column."""
    table = table.reset_index(drop=not any(table.index.names))
    table = table.convert_dtypes()  # a gap had turned its column's whole numbers into floats
    if table.map(pd.api.types.is_list_like).any(axis=None):
        lines = table.to_json(orient="records", lines=True, date_format="iso")
        return Upload("DataFrame.jsonl", lines.encode())
    is_numbered = table.columns.equals(pd.RangeIndex(table.shape[1]))
    headers = not is_numbered and [_as_written(str(name), table.columns) for name in table.columns]
    return Upload("DataFrame.csv", table.to_csv(index=False, header=headers).encode("utf-8-sig"))


def _as_written(name: str, names: pd.Index) -> str:
    """pandas calls an empty header `Unnamed: 3`, and a repeated one `Roem.1`."""
    if re.fullmatch(r"Unnamed: \d+", name):
        return ""
    first = re.sub(r"\.\d+$", "", name)
    return first if first in names else name
