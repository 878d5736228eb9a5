from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

import streamlit as st

from trickbook.dashboard.charts.catalogue import find_chart
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.look import STYLES
from trickbook.dashboard.charts.runs import matches_in
from trickbook.dashboard.guide.building import Edition
from trickbook.dashboard.guide.pinning import fingerprint, rebuild, stored_runs, warning
from trickbook.dashboard.guide.spec import EXAMPLES, GUIDE, Entry, Guide, Source
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.widgets.export_dialog import edited_words, missing_chrome
from trickbook.dashboard.widgets.files import hand_over
from trickbook.dashboard.widgets.guides import GUIDES
from trickbook.dashboard.widgets.plot import plot
from trickbook.dashboard.widgets.progress import progress_bar
from trickbook.dashboard.widgets.prose import heading, notice, page_top, prose
from trickbook.dashboard.widgets.shelf import file_name
from trickbook.engine.bots.settings import BOTS_VERSION, Lineup
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.engine.rules import GAMES, Rules
from trickbook.pipelines.store.database import Store

_PUBLIC_DEALS = 200_000


def show() -> None:
    page_top(
        tr("Guide"),
        tr(
            "Gather charts with “Add to guide”, put them in order and write between them. Each change is saved."
        ),
    )
    examples = {
        tr("Example: {game}", game=tr(GAMES[game])): partial(_example, path)
        for game, path in EXAMPLES.items()
    }
    guide = GUIDES.show(tr("Guide"), examples)
    if not guide.items:
        notice(tr("This guide is empty. Press “Add to guide” under any chart, or open an example."))
    exports, answers = st.container(), {}
    for index, item in enumerate(guide.items):
        with st.container(border=True, key=f"card-item-{index}", gap="xsmall"):
            found = None
            if isinstance(item, str):
                GUIDES.note(index, item)
            elif found := _chart(index, item):
                answers[item.source] = found
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                if found and isinstance(item, Entry):
                    _edit_words(index, item, found)
                GUIDES.item_buttons(index, len(guide.items))
    GUIDES.adders({tr("Add text"): ""})
    with exports:
        if any(isinstance(item, Entry) and item.source not in answers for item in guide.items):
            notice(tr("A chart below cannot be made. Remove it to export the guide."), "warning")
        elif guide.items:
            _exports(Edition(guide, answers))


def _example(path: Path) -> Guide:
    return GUIDE.read(path.read_bytes(), path.name)


def _chart(index: int, entry: Entry) -> Answer | None:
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
        accept = session.attended(partial(_accept, index, entry, found))
        st.button(tr("Accept the new figures"), f"accept-{index}", on_click=accept, size="small")
    prose(found.sentence if entry.caption is None else entry.caption)
    with st.container(width=760):
        plot(found, f"item-{index}")
    prose(found.footer, "small")
    return found


def _rebuilt(source: Source) -> Answer:
    if session.is_public():
        _check_for_visitor(source)
    pinned = source.runs or find_chart(source.chart).scope == "rules"
    if pinned and not warning(source, found := _pinned(session.store(), source)):
        return found
    # A visitor's guide may hold charts of the site's games beside charts of their own.
    stores = dict.fromkeys([session.store(), session.shared_store(), session.own_store()])
    for store in stores if len(stores) > 1 else ():
        try:
            if not warning(source, found := cached(rebuild, store, source)):
                return found
        except TrickbookError:
            continue
    return cached(rebuild, session.store(), source)


@lru_cache(maxsize=256)
def _pinned(store: Store, source: Source) -> Answer:
    """Whatever is stored, these figures stay the same."""
    return rebuild(store, source)


def _check_for_visitor(source: Source) -> None:
    rules = Rules.of(
        source.filters.resolved(session.store()).rules or "kruisjassen"
    )  # else the longest matches
    limits = {"deals": 20_000, "matches": matches_in(_PUBLIC_DEALS // 2, rules)}
    options = {**find_chart(source.chart).options, **dict(source.options)}
    sizes = [(options[key], most) for key, most in limits.items() if key in options]
    long_run = sum(pin.deals for pin in source.runs) > _PUBLIC_DEALS or any(
        Lineup.of(pin.bots).is_slow for pin in source.runs
    )
    if any(text.isdecimal() and (len(text) > 9 or int(text) > most) for text, most in sizes) or (
        long_run and stored_runs(session.store(), source) is None
    ):
        raise TrickbookError(
            tr("It needs more simulation than a visitor may run. Download the guide and build it at home.")
        )


def _accept(index: int, entry: Entry, found: Answer) -> None:
    source = replace(entry.source, bots_version=BOTS_VERSION, fingerprint=fingerprint(found))
    GUIDES.put(index, entry, replace(entry, source=source))


def _edit_words(index: int, entry: Entry, found: Answer) -> None:
    key = f"words-{index}-{hash(entry)}"
    with (
        st.popover(tr("Edit"), icon=":material/edit:", size="small", key=key),
        st.form(f"{key}-form", border=False, width=420),
    ):
        finish = edited_words(found, entry.finish(), key)
        if st.form_submit_button(tr("Save")):
            GUIDES.put(index, entry, replace(entry, title=finish.title, caption=finish.caption))
            st.rerun()


def _exports(edition: Edition) -> None:
    styles, lacking = {name: tr(style.title) for name, style in STYLES.items()}, missing_chrome()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        style = st.selectbox(tr("Style"), styles, format_func=styles.__getitem__, width=180)
        wanted = [
            kind
            for kind, title in (("html", tr("Web page")), ("pdf", "PDF"), ("zip", tr("Markdown with images")))
            if st.button(
                title, type="primary", icon=":material/download:", disabled=kind != "html" and bool(lacking)
            )
        ]
    for kind in wanted:
        with progress_bar(tr("Making the file")) as progress:
            content = replace(edition, style=style).file(kind, progress)
        hand_over(content, f"{file_name(edition.guide.title, GUIDE.name)}.{kind}")
    if lacking:
        prose(f"PDF, Markdown: {lacking}", "small")
