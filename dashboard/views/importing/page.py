from functools import partial
from uuid import uuid4

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.views.importing.draft import Draft
from trickbook.dashboard.views.importing.list import list_imports
from trickbook.dashboard.views.importing.preview import preview
from trickbook.dashboard.widgets.competition_choice import last_competition
from trickbook.dashboard.widgets.controls import typed
from trickbook.dashboard.widgets.page_part import page_part
from trickbook.dashboard.widgets.prose import notice, page_top, prose
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, tr
from trickbook.pipelines.export.blanks import RESULT_SHEETS, SHEET_GAMES, score_sheet
from trickbook.pipelines.importing import Options, Report, Upload
from trickbook.pipelines.readers.limits import MEGABYTE


def show() -> None:
    page_top(
        tr("Import"),
        tr(
            "Bring in a score sheet, a club's results, a score app's backup or a log. "
            "You see what was understood before anything is stored."
        ),
    )
    drafts = _drafts()
    ready = [(draft, draft.trial()) for draft in drafts if draft.is_ready()]
    if len(ready) > 1:
        st.button(
            tr("Import all that are ready"), "import-all", type="primary", on_click=action(_import_all, ready)
        )
    for draft in drafts:
        with st.container(border=True, key=f"card-{draft.key}"), page_part():
            preview(draft, drafts)
    list_imports()
    _blank_sheets()


def _import_all(ready: list[tuple[Draft, Report]]) -> None:
    for draft, seen in ready:
        draft.store(seen)


def _drafts() -> list[Draft]:
    """What has been dropped or pasted, with all that the user has said about it so far."""
    limits = session.limits()
    with st.container(border=True, key="card-upload"):
        files = st.file_uploader(
            tr("CSV, Excel, ods, JSON, JSON Lines or Parquet"),
            accept_multiple_files=True,
            key="files",
            max_upload_size=limits.upload_megabytes,
        )
        if limits.public:  # Streamlit marks a refused file in red, without a reason
            says = later("A visitor can upload files of up to {size} MB, and {total} MB in all.")
            prose(tr(says, size=limits.upload_megabytes, total=limits.megabytes_in_a_visit), "small")
        with st.expander(tr("Or paste cells"), icon=":material/content_paste:", key="pasting"):
            _paste_box()
        if len(files) > limits.files_at_once:
            notice(
                tr(
                    "A visitor can import up to {count} files at a time. The rest are left out.",
                    count=limits.files_at_once,
                ),
                "warning",
            )
            files = files[: limits.files_at_once]
    kept: dict[str, Draft] = this_tab().memory.get("drafts", {})
    drafts = [
        kept.get(file.file_id) or _new_draft(file.file_id, _upload(file.name, file.getvalue()))
        for file in files
    ]
    this_tab().memory["drafts"] = {draft.key: draft for draft in drafts}
    return drafts + [draft for draft in [this_tab().memory.get("pasted")] if draft]


def _paste_box() -> None:
    """Not in a form, so that a figure which is mended just before a click on Import still counts."""
    memory = this_tab().memory
    if "read-cells" not in st.session_state and "pasted" in memory and memory["pasted"].stored:
        del memory["pasted"]  # on an earlier visit to the page
    st.text_area(
        tr("Copy them from a spreadsheet, with their headers."),
        height=150,
        max_chars=session.limits().pasted_characters,
        **typed("pasted", memory["pasted"].upload.content.decode() if "pasted" in memory else "", _paste),
    )
    st.button(tr("Read the cells"), "read-cells")  # a box sends its text when it loses the focus


def _paste(text: str) -> None:
    memory, upload = this_tab().memory, Upload(tr("Pasted cells"), text.encode(errors="replace"))
    draft = memory.pop("pasted", None)
    if draft and not draft.stored:
        draft.reread(upload)
    else:
        draft = _new_draft(uuid4().hex, upload, nameless=True)
    if text.strip():
        memory["pasted"] = draft


def _new_draft(key: str, upload: Upload, *, nameless: bool = False) -> Draft:
    return Draft(key, upload, Options(competition=last_competition(), nameless=nameless))


def _upload(name: str, content: bytes) -> Upload:
    return Upload(name, content, session.limits().unpacked_megabytes * MEGABYTE)


def _blank_sheets() -> None:
    st.subheader(tr("Sheets to fill in"), anchor=False)
    prose(tr("Write the names once, on a match's first row. The examples are made up."), "small")
    titles = {game: tr(game_of(game).title) for game in SHEET_GAMES}
    for game, what in (titles | {name: tr(title) for name, title in RESULT_SHEETS.items()}).items():
        with st.container(horizontal=True):
            for filled, title, name in (
                (False, tr("{game}: blank sheet", game=what), f"{game}-blank.xlsx"),
                (True, tr("{game}: example", game=what), f"{game}-example.xlsx"),
            ):
                content = session.deferred(partial(score_sheet, game, filled=filled))
                st.download_button(title, content, name, on_click="ignore", icon=":material/download:")
