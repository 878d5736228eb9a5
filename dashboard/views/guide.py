from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.look import STYLES
from trickbook.dashboard.charts.picture import LONGEST_CAPTION, LONGEST_TITLE
from trickbook.dashboard.guide.formats import PAPERS, Edition
from trickbook.dashboard.guide.pins import fingerprint, rebuild, warning
from trickbook.dashboard.guide.queries import guide_chart
from trickbook.dashboard.guide.spec import EXAMPLES, GUIDE, ChartSource, Guide, GuideChart
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.guide_limits import check_chart
from trickbook.dashboard.runtime.heavy_work import counted, remembered
from trickbook.dashboard.runtime.open_document import OpenDocument
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.widgets.controls import button, typed, url_choice
from trickbook.dashboard.widgets.document_editor import (
    add_buttons,
    document_bar,
    file_name,
    item_buttons,
    note,
)
from trickbook.dashboard.widgets.export_dialog import missing_chrome
from trickbook.dashboard.widgets.files import file_buttons, hand_over
from trickbook.dashboard.widgets.guides import GUIDES
from trickbook.dashboard.widgets.plot import contained, plot
from trickbook.dashboard.widgets.progress import progress_bar
from trickbook.dashboard.widgets.prose import heading, notice, page_top, panel, prose
from trickbook.engine.bots.settings import BOTS_VERSION
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import tr
from trickbook.pipelines.store.database import Store


def show() -> None:
    page_top(
        tr("Guide"),
        tr(
            "Gather charts with “Add to guide”, put them in order and write between them. Each change is saved."
        ),
    )
    examples = {
        tr("Example: {game}", game=tr(game_of(game).title)): partial(_example, path)
        for game, path in EXAMPLES.items()
    }
    opened = document_bar(GUIDES, tr("Guide"), examples)
    guide = opened.seen.document
    if not guide.items:
        notice(tr("This guide is empty. Press “Add to guide” under any chart, or open an example."))
    fits, exports = _fits(guide), st.container()
    # Only until the guide has been shown whole, since a spinner would move the page at every edit.
    memory, says = this_tab().memory, tr("Making the charts. Then the guide can be downloaded.")
    with nullcontext() if memory.get("guide-shown") == opened.key else exports.spinner(says):
        answers = _items(opened, fits)
    memory["guide-shown"] = opened.key
    add_buttons(opened, {tr("Add text"): ""})
    if not fits:
        return
    with exports:
        if any(isinstance(item, GuideChart) and item.source not in answers for item in guide.items):
            notice(tr("A chart below cannot be made. Remove it to export the guide."), "warning")
        elif guide.items:
            _exports(Edition(guide, answers))


def _items(opened: OpenDocument[GuideChart], fits: bool) -> dict[ChartSource, Answer]:
    """Shows them, and returns the charts that could be made."""
    answers = {}
    for index, (item_id, item) in enumerate(list(opened.seen.items.items())):
        with panel(f"item-{index}"):
            if isinstance(item, str):
                note(opened, item_id, item)
            elif not fits:
                heading(item.title or _title(item.source))
            else:
                with st.container(gap="xsmall"), contained(item.source.chart):
                    if found := _chart(opened, item_id, item):
                        answers[item.source] = found
                        _edit_words(opened, item_id, item, found)
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                item_buttons(opened, item_id)
    return answers


def _example(path: Path) -> Guide:
    return GUIDE.read(path.read_bytes(), path.name)


def _chart(opened: OpenDocument[GuideChart], item_id: int, entry: GuideChart) -> Answer | None:
    try:
        with st.spinner(tr("Counting")):
            found = _rebuilt(entry.source)
    except TrickbookError as error:
        notice(f"{entry.source.chart}: {error}", "error")
        return None
    heading(found.title if entry.title is None else entry.title)
    if said := warning(entry.source, found):
        notice(said, "warning")
        if found.table.empty:
            return found
        source = replace(entry.source, bots_version=BOTS_VERSION, fingerprint=fingerprint(found))
        accept = action(_change, opened, item_id, source=source)
        button(tr("Accept the new figures"), accept, f"accept-{item_id}", size="small")
    prose(found.sentence if entry.caption is None else entry.caption)
    with st.container(width=760):
        plot(found, f"item-{item_id}")
    prose(found.footer, "small")
    return found


def _rebuilt(source: ChartSource) -> Answer:
    check_chart(source, session.store(), session.limits())
    pinned = source.runs or guide_chart(source.chart).scope == "rules"
    # Whatever is stored later, pinned figures stay the same.
    if pinned and not warning(source, found := remembered(_title(source), rebuild, session.store(), source)):
        return found
    # A visitor's guide may hold charts of the site's games beside charts of their own.
    stores = dict.fromkeys([session.store(), session.shared_store(), session.own_store()])
    for store in stores if len(stores) > 1 else ():
        try:
            if not warning(source, found := _counted(store, source)):
                return found
        except TrickbookError:
            continue
    return _counted(session.store(), source)


def _counted(store: Store, source: ChartSource) -> Answer:
    return counted(_title(source), rebuild, store, source, session.limits().sql)


def _title(source: ChartSource) -> str:
    return tr(guide_chart(source.chart).title)


def _fits(guide: Guide) -> bool:
    try:
        GUIDES.check(guide)
    except TrickbookError as error:
        notice(str(error), "error")
        return False
    return True


def _change(opened: OpenDocument[GuideChart], item_id: int, **changes: Any) -> None:
    opened.edit(item_id, lambda old: replace(old, **changes) if isinstance(old, GuideChart) else old)


def _edit_words(opened: OpenDocument[GuideChart], item_id: int, entry: GuideChart, found: Answer) -> None:
    """A title or caption that the user has not changed is updated when the data changes."""

    def box(part: str, own: str) -> dict[str, Any]:
        def change(text: str) -> None:
            _change(opened, item_id, **{part: None if text == own else text})

        given = getattr(entry, part)
        return typed(f"{part}-{opened.key}-{item_id}", own if given is None else given, change)

    with st.expander(
        tr("Edit the title and caption"), key=f"words-{opened.key}-{item_id}", icon=":material/edit:"
    ):
        st.text_input(tr("Title"), max_chars=LONGEST_TITLE, **box("title", found.title[:LONGEST_TITLE]))
        caption = box("caption", found.sentence[:LONGEST_CAPTION])
        st.text_area(tr("Caption"), max_chars=LONGEST_CAPTION, **caption)


def _exports(edition: Edition) -> None:
    styles, lacking = {name: tr(style.title) for name, style in STYLES.items()}, missing_chrome()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        style = url_choice(tr("Style"), "style", styles, "light", 180)
        paper = url_choice(
            tr("Paper"), "paper", {name: each.title for name, each in PAPERS.items()}, "a4", 100
        )
        kinds = {"html": tr("Web page"), "pdf": "PDF", "zip": tr("Markdown with images")}
        wanted = file_buttons(kinds, ["pdf", "zip"] if lacking else [], type="primary")
    for kind in wanted:
        with progress_bar(tr("Making the file")) as progress:
            content = replace(edition, style=style, paper=paper).file(kind, progress)
        hand_over(content, f"{file_name(edition.guide.title, GUIDE.name)}.{kind}")
    if lacking:
        prose(f"PDF, Markdown: {lacking}", "small")
