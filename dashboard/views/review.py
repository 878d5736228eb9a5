import pandas as pd
import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.views.review_deal import show_deal
from trickbook.dashboard.widgets.card import section_cards
from trickbook.dashboard.widgets.controls import url_switch
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.prose import heading, notice, page_top, prose
from trickbook.engine.core.cards import SUITS
from trickbook.engine.language import left_to_right, number, tr, trn
from trickbook.pipelines.review import background
from trickbook.pipelines.review.job import standing
from trickbook.pipelines.review.listing import LISTINGS, ListedDeal, list_deals
from trickbook.pipelines.simulation.workers import Workers, cores
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.strategy.words import contract_label

# How many deals one press reviews. Bots have played too many to do them all.
_PUBLIC_DEALS, _BOTS_DEALS = 100, 500
_PUBLIC_REVIEWS = 2  # at one time, among all visitors


def show() -> None:
    page_top(tr("Deal review"), tr("Go through a deal card by card, and see how much of a result was luck."))
    if session.parameter("deal"):
        show_deal(session.parameter("deal"))
        return
    group = filter_bar()
    if group is None:
        return
    with st.container(border=True, key="card-reviewing", gap="xsmall"):
        reviewed = _reviewing(group)
    with st.container(border=True, key="card-deals", gap="xsmall"):
        heading(tr("The deals"))
        _deals(group)
    if reviewed:
        section_cards(group, "luck")


def _reviewing(group: Group) -> int:
    now = cached(standing, group.store, group.filters)
    heading(tr("Luck or skill?"))
    prose(
        tr(
            "A review solves each deal with open cards. Reviewed: {reviewed}. Waiting: {waiting}.",
            reviewed=number(now.reviewed),
            waiting=number(now.waiting),
        )
    )
    for reason, count in now.left_out.items():
        prose(tr("Cannot be reviewed: {count} ({reason}).", count=number(count), reason=tr(reason)), "small")
    if job := background.running(group.store):
        st.session_state["review"] = job
        _watch(job)
        return now.reviewed
    if (ended := st.session_state.pop("review", None)) and ended.error:
        notice(str(ended.error), "error")
    if now.waiting and not group.store.read_only:
        most = _PUBLIC_DEALS if session.is_public() else now.waiting if group.is_people else _BOTS_DEALS
        count = min(most, now.waiting)
        title = trn("Review {count} deal", "Review {count} deals", count)
        st.button(title, type="primary", icon=":material/play_arrow:", on_click=_start, args=(group, count))
    return now.reviewed


@session.attended
def _start(group: Group, count: int) -> None:
    if session.is_public() and background.reviews_running() >= _PUBLIC_REVIEWS:
        notice(tr("Other visitors' reviews are running. Try again in a minute."), "warning")
        return
    # One core is left for the pages.
    workers = Workers(1 if session.is_public() else max(1, cores() - 1))
    st.session_state["review"] = background.start_review(group.store, group.filters, count, workers)


@st.fragment(run_every=1)
@session.attended
def _watch(job: background.Background) -> None:
    if job.finished.is_set():
        st.rerun()
    says = tr(
        "Reviewing: {done} of {total}. You can leave this page.",
        done=number(job.done),
        total=number(job.total),
    )
    st.progress(job.done / max(1, job.total), says)
    st.button(tr("Stop"), icon=":material/stop:", on_click=job.stop.set, disabled=job.stop.is_set())


def _deals(group: Group) -> None:
    listing = url_switch(tr("Show"), "list", {key: tr(each.title) for key, each in LISTINGS.items()})
    pages = st.session_state.setdefault("review-pages", {})
    place = group.filters, listing
    page = pages.get(place, 0)
    deals, more = cached(list_deals, group.store, group.filters, listing, page)
    if deals:
        _table(deals)
        prose(tr("Tap a deal's number to open it."), "small")
    else:
        prose(
            tr("No deals pass these filters.") if listing != "swings" else tr("Review some deals first."),
            "intro",
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(tr("Previous"), disabled=not page, on_click=pages.update, args=({place: page - 1},))
        st.button(tr("Next"), disabled=not more, on_click=pages.update, args=({place: page + 1},))
        prose(tr("Page {page}", page=number(page + 1)), "small")


def _table(deals: list[ListedDeal]) -> None:
    def open_deal() -> None:
        session.set_parameter("deal", str(deals[st.session_state["opened-deal"]["row"]].deal_id))

    table = pd.DataFrame(map(_row, deals))
    button = st.column_config.ButtonColumn(
        tr("Deal"), on_click=open_deal, key="opened-deal", pinned=True, width=100
    )
    st.dataframe(
        table.loc[:, table.ne("").any()], hide_index=True, height="content", column_config={"deal": button}
    )


def _row(deal: ListedDeal) -> dict[str, str]:
    words = {True: tr("made"), False: tr("failed"), None: ""}
    seat = "" if deal.maker is None else tr("Seat {seat}", seat=deal.maker)
    return {
        "deal": f"{':material/playing_cards:' * (deal.detail == 'cards')} {deal.deal_id}".strip(),
        tr("Contract"): contract_label(SUITS.index(deal.trump), deal.bid)
        if deal.trump
        else str(deal.bid or ""),
        tr("Result"): tr("everyone passed") if deal.passed else words[deal.made],
        tr("Score"): ""
        if deal.score_a is None
        else left_to_right(f"{number(deal.score_a)} : {number(deal.score_b or 0)}"),
        tr("Maker"): deal.maker_name or seat,
        tr("With open cards"): words[deal.makeable],
        tr("Date"): str(deal.played_on or ""),
    }
