"""A breakdown narrowed to one value of a dimension, such as a bid of 8."""

from dataclasses import replace

from trickbook.engine.language import later
from trickbook.pipelines.stats.measures import EVERY_DEAL
from trickbook.pipelines.stats.statistic import Statistic

_OTHER_VALUE = later("outside the chosen value")
_NO_SUCH_VALUE = later("None of these deals has the chosen value. They have: {choices}.")
_MOST_CHOICES = 40
# The signs that a keyboard lacks, as they are typed.
_TYPED = str.maketrans({"–": "-", "−": "-", "≤": "<=", "…": "..."})


def typed(value: object) -> str:
    return str(value).translate(_TYPED).strip()


def narrowed(statistic: Statistic, key: str, value: str) -> Statistic:
    """The rows of a table of one measure whose column `key` has this value, in any case if none has it exactly."""
    table = statistic.table
    if table.empty:
        return statistic
    names = table[key].astype(str).map(typed)
    exact = names == typed(value)
    kept = table[exact if exact.any() else names.str.casefold() == typed(value).casefold()]
    kept = kept[kept[key].isin(kept[key].head(1))]
    deals = int(kept["total" if table["measure"].iloc[0] == EVERY_DEAL.key else "deals"].sum())
    others = {_OTHER_VALUE: statistic.deals - deals} if deals < statistic.deals else {}
    return replace(
        statistic,
        table=kept.reset_index(drop=True),
        deals=deals,
        left_out={**statistic.left_out, **others},
        cause=_NO_SUCH_VALUE,
        choices=tuple(names.unique()[:_MOST_CHOICES]),
    )
