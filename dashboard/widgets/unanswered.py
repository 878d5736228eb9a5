"""The questions that a page's deals cannot answer, folded into one line."""

from collections.abc import Collection, Sequence

import streamlit as st

from trickbook.dashboard.charts.catalogue import find_chart
from trickbook.dashboard.charts.chart import Answer, Chart
from trickbook.dashboard.charts.empty import lacks_records, what_to_write_down
from trickbook.dashboard.runtime.heavy_work import counted
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.prose import panel, paragraph, prose
from trickbook.engine.language import tr, trn
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.needs import Need
from trickbook.pipelines.stats.recorded import unrecorded


def unanswered(group: Group, found: Sequence[Answer]) -> None:
    """List the answers that are empty, and the questions that a narrower one replaced."""
    empty = [each for each in found if each.table.empty]
    lacking = [each.chart for each in empty if each.statistic and lacks_records(each.statistic)]
    wider = [find_chart(each.chart.instead_of) for each in found if each.chart.instead_of]
    if not empty and not wider:
        return
    lines = dict.fromkeys(each.sentence for each in empty if each.chart not in lacking)
    needs = _lacking(group, lacking + wider)
    with panel("unanswered"):
        prose(" ".join([*lines, what_to_write_down(needs)]).strip())
        charts = [each.chart for each in empty] + wider
        count = trn("{count} question is left open", "{count} questions are left open", len(charts))
        with st.expander(count, type="compact"):
            st.html("".join(paragraph(chart.title_for(group.game), "small") for chart in charts))
            if {Need.CARDS, Need.CALLS} & set(needs):
                link("enter", tr("Enter a deal"))


def _lacking(group: Group, charts: Collection[Chart]) -> list[Need]:
    gaps = counted(tr("Counting"), unrecorded, group) if charts else ()
    return [
        need for chart in charts for need in [each for each in chart.needs if each in gaps] or chart.needs
    ]
