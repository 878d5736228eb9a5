"""The differences of a comparison, as a figure and in words."""

from collections.abc import Iterable
from functools import partial

import pandas as pd

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.findings import too_few
from trickbook.dashboard.charts.grids import GridCell, text_grid, unsure
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.tables import Row
from trickbook.dashboard.charts.text import literal
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, listed, percent, tr
from trickbook.pipelines.comparing.rule_sets import COMPARED
from trickbook.pipelines.stats.intervals import ENOUGH

_NAMED_IN_A_SENTENCE = 3
_EDGES = ("forehand_edge", "net_score")


def scale_of(key: str, game: str) -> AxisScale:
    measure = COMPARED[key]
    fine = key in ("bid", "maker_tricks") or (game_of(game).scale.decimals and not measure.is_percentage)
    return AxisScale(measure.label(game), measure.is_percentage, 2 if fine else 1)


def difference_text(row: Row, game: str) -> tuple[str, str]:
    """The difference and its interval. Those of percentages are in percentage points."""
    scale = scale_of(row["measure"], game)
    size = scale.show(row["difference"], signed=True)
    interval = scale.interval(row["low"], row["high"], signed=True)
    return tr("{size} pp", size=size) if scale.percentage else size, interval


def verdict(row: Row) -> str:
    if row["low"] == row["high"] == 0:
        return tr("no difference")
    return tr("real") if row["real"] else tr("could be chance")


def _rules_titles(answer: Answer) -> list[str]:
    return [answer.rules_title(answer.table[side].iloc[0]) for side in ("first_rules", "second_rules")]


def differences_figure(answer: Answer, look: Look) -> Figure:
    cells = []
    for row in answer.table.to_dict("records"):
        scale, (size, interval) = scale_of(row["measure"], answer.game), difference_text(row, answer.game)
        hover = literal(
            f"{scale.title}: {verdict(row)}\n" + tr("95% interval: {interval}", interval=interval)
        )
        cell = partial(GridCell, scale.title, hover=hover, deals=row["pairs"])
        cells += [cell(0, scale.show(row["first"])), cell(1, scale.show(row["second"]))]
        cells.append(cell(2, size, shade=0.8) if row["real"] else cell(2, unsure(size)))
    headings = [*_rules_titles(answer), tr("Difference")]
    return text_grid(headings, cells, look, top=tr("In brackets: could be chance"), signed=False)


def differences_finding(answer: Answer) -> str:
    found, game = answer.table.to_dict("records"), answer.game
    if max(row["pairs"] for row in found) < ENOUGH:
        return too_few()
    if all(row["low"] == row["high"] == 0 for row in found):
        return tr("On these cards the two rule sets do not differ at all.")
    real = _real_ones(found)
    if not real:
        return tr("The differences between these rule sets could be chance.")
    first, second = _rules_titles(answer)
    changes = listed(_change(row, game) for row in real[:_NAMED_IN_A_SENTENCE])
    return tr("Under {second}, against {first}: {changes}.", first=first, second=second, changes=changes)


def presets_figure(answer: Answer, look: Look) -> Figure:
    """The first column has the rules that were asked about, and each other a preset's figures on the same cards."""
    table, cells = answer.table, dict[tuple[str, str], GridCell]()
    names = list(dict.fromkeys([table["first_rules"].iloc[0], *table["second_rules"]]))
    largest = table["difference"].abs().groupby(table["measure"], observed=True).max()
    for row in table.sort_values("measure", kind="stable").to_dict("records"):
        scale, (size, interval) = scale_of(row["measure"], answer.game), difference_text(row, answer.game)
        cell, rules = partial(GridCell, scale.title, deals=row["pairs"]), row["second_rules"]
        cells.setdefault((scale.title, ""), cell(0, scale.show(row["first"]), hover=literal(scale.title)))
        hover = f"{scale.title}: {size}, {verdict(row)}\n" + tr("95% interval: {interval}", interval=interval)
        text = scale.show(row["second"]) + ("▲" if row["difference"] > 0 else "▼") * row["real"]
        shade = 0.8 * abs(row["difference"]) / largest[row["measure"]] if row["real"] else 0
        cells[scale.title, rules] = cell(names.index(rules), text, shade, literal(hover))
    return text_grid(list(map(answer.rules_title, names)), list(cells.values()), look, signed=False)


def presets_finding(answer: Answer) -> str:
    """The most telling figure under each preset that changes it, and the preset that plays most like these rules."""
    table, own = answer.table, _rules_titles(answer)[0]
    if table["pairs"].max() < ENOUGH:
        return too_few()
    real = _real_ones(table.to_dict("records"))
    if not real:
        return tr("The differences between these rule sets could be chance.")
    told = [row for row in real if row["measure"] == real[0]["measure"]]
    scale = scale_of(told[0]["measure"], answer.game)
    others = (
        tr(
            "{value} under {rules}",
            value=scale.show(row["second"]),
            rules=answer.rules_title(row["second_rules"]),
        )
        for row in sorted(told, key=lambda row: row["second"])
    )
    says = later("{measure}: {value} under {rules}, but {others}.")
    sentence = tr(
        says, measure=scale.title, value=scale.show(told[0]["first"]), rules=own, others=listed(others)
    )
    distances = {
        name: sum(_relative(row) for row in real if row["second_rules"] == name)
        for name in table["second_rules"]
    }
    if len(distances) == 1:
        return sentence
    nearest = answer.rules_title(min(distances, key=distances.__getitem__))
    return f"{sentence} {tr('The preset that plays most like it is {rules}.', rules=nearest)}"


def _real_ones(rows: Iterable[Row]) -> list[Row]:
    """How often contracts fail is what players ask first. After it come the figures that change most for their size."""
    return sorted(
        (row for row in rows if row["real"]), key=lambda row: (row["measure"] != "failed", -_relative(row))
    )


def _relative(row: Row) -> float:
    """A figure near zero would always seem to change most. So edges come last, and a rate is taken as a few percent more."""
    size = abs(row["first"]) + abs(row["second"]) + 0.05 * COMPARED[row["measure"]].is_percentage
    return 0 if row["measure"] in _EDGES else float(abs(row["difference"]) / size)


def _change(row: Row, game: str) -> str:
    scale = scale_of(row["measure"], game)
    new, old = scale.show(row["second"]), scale.show(row["first"])
    return tr("{measure} {new} instead of {old}", measure=scale.title, new=new, old=old)


def changes_finding(changes: pd.DataFrame) -> str:
    share = changes.set_index("change")["value"]
    return tr(
        "On the same cards, the rules change the score of {score} of deals, and hand {outcome} to the other team.",
        score=percent(share["score"], 1),
        outcome=percent(share["outcome"], 1),
    )
