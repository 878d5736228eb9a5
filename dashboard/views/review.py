from typing import Any

import pandas as pd
import streamlit as st

from trickbook.dashboard.runtime import background, session
from trickbook.dashboard.runtime.actions import action, edit
from trickbook.dashboard.runtime.heavy_work import counted, turn
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.runtime.work_queue import report
from trickbook.dashboard.views.review_deal import show_deal
from trickbook.dashboard.widgets.card import section_cards
from trickbook.dashboard.widgets.controls import button, switch
from trickbook.dashboard.widgets.filter_bar import filter_bar
from trickbook.dashboard.widgets.progress import watch_task
from trickbook.dashboard.widgets.prose import heading, notice, page_top, panel, prose
from trickbook.engine.core.cards import SUITS
from trickbook.engine.errors import UsageError
from trickbook.engine.language import later, number, tr, trn, whole_number
from trickbook.pipelines.review.deal_list import LISTINGS, ListedDeal, list_deals
from trickbook.pipelines.review.job import review, standing
from trickbook.pipelines.simulation.workers import Workers, cores
from trickbook.pipelines.stats.conditions import read_conditions
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.strategy.words import contract_label

_BOTS_DEALS = 500  # at one press: bots have played too many to review them all


def show() -> None:
    page_top(tr("Deal review"), tr("Go through a deal card by card, and see how much of a result was luck."))
    if session.parameter("deal") or session.parameter("log"):
        show_deal()
        return
    group = filter_bar()
    if group is None:
        return
    with panel("reviewing"):
        reviewed = _reviewing(group)
    with panel("deals", tr("The deals")):
        _deals(group)
    if reviewed:
        section_cards(group, "luck")


def _reviewing(group: Group) -> int:
    now = counted(tr("Counting"), standing, group.store, group.filters)
    heading(tr("Luck or skill?"))
    says = later("A review solves each deal with open cards. Reviewed: {reviewed}. Waiting: {waiting}.")
    prose(tr(says, reviewed=number(now.reviewed), waiting=number(now.waiting)))
    for reason, count in now.left_out.items():
        prose(tr("Cannot be reviewed: {count} ({reason}).", count=number(count), reason=tr(reason)), "small")
    if job := background.running(("review", group.store)):
        this_tab().memory["review"] = job
        says = later("Reviewing: {done} of {total}. You can leave this page.")
        watch_task(job, lambda: tr(says, done=number(job.done), total=number(job.total)))
        return now.reviewed
    if (ended := this_tab().memory.pop("review", None)) and ended.error:
        notice(str(ended.error), "error")
    if now.waiting and not group.store.read_only:
        count = min(
            now.waiting, session.limits().reviewed_deals, now.waiting if group.is_people else _BOTS_DEALS
        )
        title = trn("Review {count} deal", "Review {count} deals", count)
        button(title, action(_start, group, count), icon="play_arrow", type="primary")
    return now.reviewed


def _start(group: Group, count: int) -> None:
    def work() -> None:
        with turn(tr("Deal review")):
            review(group.store, group.filters, count, workers, report)

    workers = Workers(max(1, cores() - 1))  # one core is left for the pages
    task = this_tab().memory["review"] = background.start(("review", group.store), session.user(), work)
    task.total = task.total or count


def _deals(group: Group) -> None:
    listings = {key: tr(each.title) for key, each in LISTINGS.items()}
    listing = session.parameter("list") if session.parameter("list") in listings else "all"
    switch(tr("Show"), "list", listings, listing, lambda chosen: _turn_to(chosen, 0))
    page = (whole_number(session.parameter("page"), range(1, 10**9)) or 1) - 1
    only = _conditions(group)
    deals, more = counted(tr("Counting"), list_deals, group.store, group.filters, listing, page, only)
    if deals:
        _table(deals)
        prose(tr("Tap a deal's number to open it."), "small")
    else:
        prose(
            tr("No deals pass these filters.") if listing != "swings" else tr("Review some deals first."),
            "intro",
        )
    with st.container(horizontal=True, vertical_alignment="center", key="again-pages"):
        button(tr("Previous"), action(_turn_to, listing, page - 1), disabled=not page)
        button(tr("Next"), action(_turn_to, listing, page + 1), disabled=not more)
        prose(tr("Page {page}", page=number(page + 1)), "small")


def _conditions(group: Group) -> str:
    """Those that came from Explore, with a button to drop them."""
    only = session.parameter("only")
    try:
        labels = [each.label(group.game) for each in read_conditions(only)]
    except UsageError as error:
        notice(str(error), "warning")
        return ""
    if labels:
        with st.container(horizontal=True, vertical_alignment="center"):
            prose(tr("Only {conditions}", conditions=" · ".join(labels)))
            button(tr("All deals"), action(session.set_parameters, only=None, page=None), icon="close")
    return only


def _turn_to(listing: str, page: int) -> None:
    session.set_parameters(list=listing, page=page + 1 if page else None)


def _table(deals: list[ListedDeal]) -> None:
    key, table = f"deal-{hash(tuple(deals))}", pd.DataFrame(map(_row, deals))

    def open_deal(click: dict[str, int] | None) -> None:
        if click:
            session.set_parameter("deal", str(deals[click["row"]].deal_id))

    columns: dict[str, Any] = {
        "deal": st.column_config.ButtonColumn(
            tr("Deal"), on_click=edit(key, open_deal), key=key, pinned=True, width=100
        ),
        "score_a": st.column_config.NumberColumn(tr("Score a")),
        "score_b": st.column_config.NumberColumn(tr("Score b")),
    }
    table = table.loc[:, table.ne("").any()]
    st.dataframe(table, hide_index=True, height="content", column_config=columns, placeholder="")


def _row(deal: ListedDeal) -> dict[str, str | int | None]:
    words = {True: tr("made"), False: tr("failed"), None: ""}
    teams = {"a": deal.team_a or tr("Team a"), "b": deal.team_b or tr("Team b"), None: ""}
    return {
        "deal": f"{':material/playing_cards:' * (deal.detail == 'cards')} {deal.deal_id}".strip(),
        tr("Maker"): deal.maker_name or teams[deal.maker_team],
        tr("Contract"): contract_label(SUITS.index(deal.trump), deal.bid)
        if deal.trump
        else str(deal.bid or ""),
        tr("Result"): tr("everyone passed") if deal.passed else words[deal.made],
        tr("Team a"): deal.team_a or "",
        "score_a": deal.score_a,
        "score_b": deal.score_b,
        tr("Team b"): deal.team_b or "",
        tr("With open cards"): words[deal.makeable],
        tr("Date"): str(deal.played_on or ""),
    }
