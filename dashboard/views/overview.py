from collections.abc import Iterable, Iterator
from itertools import islice

import streamlit as st

from trickbook.dashboard.charts.catalogue import find_chart
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.empty import FAILED
from trickbook.dashboard.runtime.chart_answers import answers_for
from trickbook.dashboard.widgets.card import cards
from trickbook.dashboard.widgets.demo import demo_banner
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.plot import contained
from trickbook.dashboard.widgets.prose import heading, page_top, prose
from trickbook.dashboard.widgets.terms import terms
from trickbook.engine.language import tr
from trickbook.pipelines.stats.groups import Group

# The findings that a player is likeliest to retell come first. A log that lacks one gives way to the next.
_RETOLD = (
    *("contract-results", "outcome-by-partner-trumps", "roem-turned-the-result", "roem-per-deal"),
    *("winning-bids", "outcome-by-trump-split", "nat-rate-by-player", "trump-splits"),
)
_MOST_RETOLD = 4
# For each place on the page, the charts that may fill it. The first that has data is drawn.
_DRAWN = (
    ("make-rate-by-bid", "nat-rate-by-strength", "contract-results"),
    ("outcome-by-trump-holding", "trump-by-suit"),
    ("roem-by-type", "roem-per-deal", "tricks-against-bid", "pit-and-tegenpit"),
    ("side-aces-by-holding", "nat-rate-by-player"),
    ("variant-summary",),
)


def _with_data(group: Group, names: Iterable[str]) -> Iterator[Answer]:
    found = answers_for(group, map(find_chart, names))
    return (each for each in found if not each.table.empty or each.cause == FAILED)


def show() -> None:
    page_top(
        tr("What the cards say"), tr("Klaverjassen and Tarneeb, measured on simulated deals and on your own.")
    )
    group = filter_bar()
    if group is None:
        return
    told = list(islice(_with_data(group, _RETOLD), _MOST_RETOLD))
    drawn = [each for names in _DRAWN for each in islice(_with_data(group, names), 1)]
    drawn = drawn or list(answers_for(group, [find_chart("contract-results")]))
    with st.grid(max(2, len(told)), min_column_width=220):
        for each in told:
            with st.container(
                border=True, key=f"card-finding-{each.chart.name}", gap="xsmall", height="stretch"
            ):
                with contained(each.title):
                    sentence = each.sentence
                    heading(each.title)
                    prose(sentence)
                st.space("stretch")
                link(each.chart.section)
    cards(drawn, told=[each.chart.name for each in told])
    terms(group.game, "forehand", "nat", "roem", "stuk", "pit", "kaboot", "top", "strength")
    demo_banner()
