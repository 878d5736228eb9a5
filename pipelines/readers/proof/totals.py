"""Asking about a total, an average or a place that the results do not give."""

from collections.abc import Sequence
from typing import NamedTuple

from trickbook.engine.language import number, tr, trn
from trickbook.pipelines.readers.log import Place
from trickbook.pipelines.readers.proof.asking import Asker, slug
from trickbook.pipelines.readers.result_sheets.sizes import CARRIED, SMALLEST_SHARE

RESULTS, TOTAL = "results", "total"


class Miss(NamedTuple):
    place: Place
    name: str
    written: float
    right: float


def ask_about_totals(
    asker: Asker, title: str, misses: Sequence[Miss], rows: int, *, may_stand: bool
) -> str | None:
    first = misses[0]
    values = {"name": first.name[:40], "written": number(first.written), "right": number(first.right)}
    found = tr(
        "{place}: under “{title}” the sheet has {written}, but the results give {right}.",
        place=first.place,
        title=title[:40],
        **values,
    )
    more = (
        trn("{count} more row differs.", "{count} more rows differ.", len(misses) - 1)
        if len(misses) > 1
        else ""
    )
    answers = {RESULTS: tr("The results count: {right}", **values)}
    if may_stand:
        answers[TOTAL] = tr("The sheet's total stands: {written}", **values)
    if may_stand and 2 * sum(each.written - each.right >= 2 * SMALLEST_SHARE for each in misses) > rows:
        answers[CARRIED] = tr(
            "The total includes earlier evenings: {written}, of which {right} on this sheet", **values
        )
    answer = asker.ask(
        f"check-{slug(title)}", " ".join(filter(None, (found, more, tr("Which counts?")))), answers
    )
    if answer:
        asker.findings.note(f"{found} {more}".strip())
    return answer


def ask_about_places(asker: Asker, place: Place, name: str) -> None:
    text = tr(
        "{place}: {name} has more points than the player who is placed above. "
        "If a figure is mistyped, mend the sheet. Do the points count as written?",
        place=place,
        name=name[:40],
    )
    asker.ask("places", text, {RESULTS: tr("Yes, the points count and the places do not")})
