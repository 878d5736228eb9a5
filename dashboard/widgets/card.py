"""A chart on a page: its question, its finding, the figure, what it rests on, and what can be done with it."""

from collections.abc import Collection, Iterable
from itertools import groupby, tee

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from trickbook.dashboard.charts.answers import fits_group
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.empty import FAILED
from trickbook.dashboard.runtime.chart_answers import answers_for, in_page_order
from trickbook.dashboard.widgets.export_dialog import open_export_dialog
from trickbook.dashboard.widgets.files import FILE_BUTTONS, download
from trickbook.dashboard.widgets.guides import add_to_guide, guide_button
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.dashboard.widgets.pages import go_to
from trickbook.dashboard.widgets.plot import Button, contained, plot
from trickbook.dashboard.widgets.prose import heading, panel, paragraph, title
from trickbook.dashboard.widgets.unanswered import unanswered
from trickbook.engine.language import tr
from trickbook.pipelines.stats.groups import Group


def section_cards(group: Group, section: str) -> None:
    """Advice leads the page. It has to be simulated, so its place is kept while the stored deals are drawn."""
    charts = [chart for chart in in_page_order(section) if fits_group(chart, group)]
    simulated = [chart for chart in charts if chart.scope == "rules"]
    advice = [chart for chart in simulated if not chart.wide]
    top = st.container(key="advice") if advice else None
    # Each card is drawn as soon as it is counted. One line follows for all that the deals cannot answer.
    to_draw, to_fold = tee(answers_for(group, (chart for chart in charts if chart not in simulated)))
    _lay_out(filter(is_worth_a_card, to_draw))
    unanswered(group, [each for each in to_fold if each.cause != FAILED])
    if top:
        with top, st.spinner(tr("Simulating")):
            found = list(answers_for(group, advice))
        with top, st.grid(min(2, len(found)), min_column_width=430):
            for each in found:
                card(each)
    _lay_out(answers_for(group, (chart for chart in simulated if chart not in advice)))


def is_worth_a_card(found: Answer) -> bool:
    """It has data, or a fault to report."""
    return not found.table.empty or found.cause == FAILED


def cards(found: Iterable[Answer], told: Collection[str] = ()) -> None:
    """`told` names the charts whose sentences the page has already given."""
    _lay_out(sorted(found, key=lambda each: (each.table.empty, each.chart.wide)), told)


def _lay_out(found: Iterable[Answer], told: Collection[str] = ()) -> None:
    """Two abreast where there is room."""
    for wide, run in groupby(found, lambda each: each.chart.wide and not each.table.empty):
        with st.grid(1 if wide else 2, min_column_width=200 if wide else 430):
            for each in run:
                card(each, each.chart.name in told)


def card(found: Answer, told: bool = False, key: str = "", lead: str = "") -> DeltaGenerator:
    """`key` tells several cards of one chart apart. `lead` is HTML to go under the title."""
    key = key or found.chart.name
    with (box := panel(key, height="stretch")):
        _content(found, told, key, lead)
    return box


@st.fragment
@page_part()
def _content(found: Answer, told: bool, key: str, lead: str) -> None:
    """A fragment, so that a click does not draw the whole page again."""
    with contained(found.title):
        if found.table.empty:
            heading(found.title)
            st.html(paragraph(found.sentence, "intro") + paragraph(found.footer, "small"))
        else:
            _chart(found, told, key, lead)


def _chart(found: Answer, told: bool, key: str, lead: str) -> None:
    buttons = [*FILE_BUTTONS, Button("export", tr("Export"), "tune"), guide_button()]
    if found.chart.scope == "group" and found.chart.tallies:
        buttons.append(Button("deals", tr("Deals"), "replay"))
    notes = paragraph(tr(found.chart.reading), "small") + paragraph(found.footer, "small")
    above = paragraph(found.method.label, f"method tb-{found.method}") + title(found.title) + lead
    match plot(found, key, buttons, above, notes if told else paragraph(found.sentence) + notes):
        case "":
            pass
        case "export":
            open_export_dialog(found)
        case "guide":
            add_to_guide(found)
        case "deals":
            only = found.request.options.get("only")
            go_to("review", found.request.filters, own=False, **({"only": only} if only else {}))
        case kind:
            download(found, f"{found.chart.name}.{kind}")
