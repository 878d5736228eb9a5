"""What has been imported, with the way to the charts, back to the file, and out again."""

from functools import partial
from pathlib import Path

import streamlit as st

from trickbook.dashboard.runtime import heavy_work, session
from trickbook.dashboard.runtime.actions import say
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.widgets.controls import confirm
from trickbook.dashboard.widgets.pages import link
from trickbook.dashboard.widgets.prose import paragraph
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import isolated, left_to_right, listed, tr, trn
from trickbook.pipelines.export import FORMATS, exported
from trickbook.pipelines.importing.uploads import kept_files, original_file
from trickbook.pipelines.selection import PEOPLE, Filters
from trickbook.pipelines.store.contents import contents_of
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import Source, list_sources, undo_source

_SHOWN_AT_FIRST = 8


def list_imports() -> None:
    store = session.own_store()
    sources = [source for source in reversed(cached(list_sources, store)) if source.kind != "simulation"]
    contents = cached(contents_of, store)
    if sources:
        st.subheader(tr("Imported so far"), anchor=False)
    everything = len(sources) > _SHOWN_AT_FIRST and st.toggle(tr("Show all"))
    for source in sources if everything else sources[:_SHOWN_AT_FIRST]:
        with st.container(
            border=True, key=f"card-source-{source.source_id}", horizontal=True, vertical_alignment="center"
        ):
            held = contents.get(source.source_id)
            title = (held and held.title) or source.name
            _describe(source, title, held.competitions if held else [])
            _offer(store, source._replace(name=title), source.name)
    if len(sources) > 1 and any(source.deals or source.results for source in sources):
        with st.popover(tr("Download all people's games"), icon=":material/download:"):
            _exports(store, Filters(played_by=PEOPLE), "games")


def _describe(source: Source, title: str, competitions: list[str]) -> None:
    deals = source.deals + source.shared_deals
    facts = [
        listed(competitions),
        trn("{count} deal", "{count} deals", deals) if deals else None,
        trn("{count} result", "{count} results", source.results) if source.results else None,
        source.rules and listed(session.rules_title(Rules.of(name)) for name in source.rules.split("; ")),
        source.name if source.name != title and _is_a_file_name(source.name) else None,
        left_to_right(f"{source.created_at:%Y-%m-%d %H:%M}"),
    ]
    facts += [tr("Score pad") if source.kind == "score pad" else None, tr("made up") if source.demo else None]
    about = " · ".join(isolated(fact) for fact in facts if fact)
    st.html(paragraph(isolated(title), "finding") + paragraph(about, "small"), width=420)


def _is_a_file_name(name: str) -> bool:
    """Pasted cells are named for their contents, in the language of that moment."""
    return Path(name).suffix[1:].isalnum()


def _offer(store: Store, source: Source, file_name: str) -> None:
    key, chosen = source.source_id, Filters(source=source.source_id)
    with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
        if source.kind == "correction":
            question = tr("This takes back the correction, so that the score is as it was.")
            confirm(
                tr("Undo"),
                f"undo-{key}",
                question,
                tr("Take it back"),
                partial(_undo, store, source),
                icon=":material/undo:",
            )
            return
        if source.results:
            link("standings", "", chosen, own=True)
        else:
            link("overview", tr("Charts"), chosen, own=True)
        with st.popover(tr("Download"), icon=":material/download:", key=f"download-{key}"):
            if key in cached(kept_files, store):
                original = session.deferred(partial(original_file, store, key))
                st.download_button(
                    tr("The file as it came"),
                    original,
                    file_name if _is_a_file_name(file_name) else f"{file_name}.txt",
                    key=f"original-{key}",
                    on_click="ignore",
                )
            if source.deals or source.shared_deals or source.results:
                _exports(store, chosen, f"source-{key}")
        question = tr(
            "This removes the deals of {name}, apart from those that another import also holds. Any that it replaced come back.",
            name=source.name,
        )
        answer, undo = tr("Remove the deals"), partial(_undo, store, source)
        if source.results:
            answer = tr("Remove the results")
            question = tr(
                "This removes the results of {name}, apart from those that another import also holds. Any that it replaced come back.",
                name=source.name,
            )
        confirm(tr("Undo"), f"undo-{key}", question, answer, undo, icon=":material/undo:")


def _undo(store: Store, source: Source) -> None:
    if all(other.source_id != source.source_id for other in list_sources(store)):
        say(tr("{name} was undone already.", name=source.name), "info")
        return
    say(str(undo_source(store, source.source_id)))
    if session.filters().source == source.source_id:
        session.set_filters(Filters())


def _exports(store: Store, filters: Filters, name: str) -> None:
    for ending in FORMATS:
        content = heavy_work.deferred(partial(exported, store, filters, ending))
        title = tr("The deals as {format}", format=ending)
        st.download_button(title, content, name + ending, key=f"export-{name}{ending}", on_click="ignore")
