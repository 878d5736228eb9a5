"""Asking about a remark on a sheet of results that gives a player a figure."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from trickbook.engine.language import number, tr
from trickbook.pipelines.readers.log import Row
from trickbook.pipelines.readers.proof.asking import KEEP, slug
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.groups import Remark, ResultGroup, name_of, owner
from trickbook.pipelines.readers.result_sheets.list_lines import figures_in
from trickbook.pipelines.readers.result_sheets.sizes import MATCH, SMALLEST_SHARE
from trickbook.pipelines.readers.vocabulary import NAME_PARTICLES, key

_SMALLEST_PENALTY = 10

_Results: TypeAlias = list[tuple[ResultGroup, Row]]


def prove_remarks(remarks: Sequence[Remark], groups: Sequence[ResultGroup], reading: Reading) -> None:
    with_figures = [(each, found) for each in remarks if (found := _amounts(each.text))]
    asked, index = set(), _by_row_and_name(groups if with_figures else ())
    for remark, amounts in with_figures:
        about = _results_meant(remark, index)
        known = {score for _, result in about for score in result.fields.get("score", ())}
        if about and (amounts := [each for each in amounts if each not in known]):
            _ask(remark, amounts, about, reading)
            asked.add(remark)
    for remark in remarks:
        if not remark.is_in_a_row and remark not in asked:
            text = remark.text[:60]
            reading.note(
                tr("{place} is not a result, and is left out: “{text}”.", place=remark.place, text=text)
            )


def _amounts(text: str) -> list[int]:
    return [abs(each) for each in figures_in(text) if abs(each) >= _SMALLEST_PENALTY]


def _by_row_and_name(groups: Sequence[ResultGroup]) -> dict[tuple[str, int | str], _Results]:
    index = defaultdict[tuple[str, int | str], _Results](list)
    for group in groups:
        for result in group.results:
            index[result.place.sheet, result.place.row].append((group, result))
            for word in _words(name_of(result)):
                index[result.place.sheet, word].append((group, result))
    return index


def _words(text: str) -> set[str]:
    return set(key(text).split()) - NAME_PARTICLES


def _results_meant(remark: Remark, index: Mapping[tuple[str, int | str], _Results]) -> _Results:
    """Those on its own row, or else on the nearest row of the player whom it names most fully."""
    if remark.is_in_a_row:
        return index.get((remark.place.sheet, remark.place.row), [])
    words, found = _words(remark.text), []
    named = {
        id(each[1]): each for word in sorted(words) for each in index.get((remark.place.sheet, word), ())
    }
    for group, result in named.values():
        distance = remark.place.row - result.place.row
        found.append(((len(words & _words(name_of(result))), distance >= 0, -abs(distance)), group, result))
    best = max((fit for fit, _, _ in found), default=None)
    return [(group, result) for fit, group, result in found if fit == best]


def _ask(remark: Remark, amounts: list[int], about: _Results, reading: Reading) -> None:
    group, result = about[0]
    totals: dict[str, int] = {}
    if len(about) == len(amounts) == 1 and group.detail != MATCH:
        total, amount = result.fields["score"][0], amounts[0]
        is_a_total = amount > max(SMALLEST_SHARE, total / 2)
        totals = {"total": amount} if is_a_total else {"penalty": total - amount, "bonus": total + amount}
    answers = {KEEP: tr("No: the figures count as written")} | {
        answer: tr("Yes: {name} scored {total}", name=name_of(result), total=number(total))
        for answer, total in totals.items()
    }
    text = tr(
        "{place}: “{text}” has a figure that is not in the results of {name}. Does it change them?",
        place=remark.place, text=remark.text[:80], name=name_of(result),
    )  # fmt: skip
    whose = slug(f"{remark.place.sheet} {owner(result)}")
    answer = reading.ask(f"remark-{whose}-{remark.place.row}", text, answers)
    if answer in totals:
        group.set_total(result, totals[answer])
