"""What only the user can say about a file."""

from datetime import date
from functools import partial

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.views.importing.draft import Draft
from trickbook.dashboard.widgets.controls import bound, choice
from trickbook.dashboard.widgets.prose import label, prose
from trickbook.dashboard.widgets.rules_picker import rules_picker
from trickbook.engine.language import later, tr
from trickbook.engine.rules import Rules
from trickbook.pipelines.house_rules import house_rules
from trickbook.pipelines.importing import Report
from trickbook.pipelines.importing.inference import UndecidedRulesError
from trickbook.pipelines.importing.labels import seating
from trickbook.pipelines.readers.cells import LONGEST_NAME
from trickbook.pipelines.readers.log import Layout, MappingNeededError
from trickbook.pipelines.readers.sheets.columns import SHARED_ROLES
from trickbook.pipelines.readers.sheets.headers import ROLES

_SIMILAR = {
    "ask": later("Keep the stored version"),
    "replace": later("Replace it with this version"),
    "keep both": later("Keep both: this is another match"),
}
_SEATS = {
    0: later("Team a, first player"),
    2: later("Team a, second player"),
    1: later("Team b, first player"),
    3: later("Team b, second player"),
}
EARLIEST_DAY = date(1900, 1, 1)


def ask_for_rules(draft: Draft, report: Report, drafts: list[Draft]) -> None:
    key, rules = f"{draft.key}-rules", draft.options.rules or next(iter(report.rules), None)
    if rules:
        rules_picker(tr("Rules"), key, Rules.of(rules), lambda picked: draft.change(rules=picked))
        return
    fitting = _fitting(report)
    names = {each.name: each.title for each in fitting}
    for name, each in cached(house_rules, session.shared_store()).items():
        if any(each.game == other.game for other in fitting):
            names[each.name] = f"{name}: {each.title}"

    def choose(name: str) -> None:
        # Sheets that are dropped together were mostly played at the same table.
        for other in drafts:
            if not other.stored and Rules.of(name).game in {each.game for each in _fitting(other.trial())}:
                other.change(rules=Rules.of(name))

    picked = st.selectbox(
        tr("Rules"),
        list(names),
        None,
        names.__getitem__,
        key=f"{key}-first",
        placeholder=tr("Choose"),
        width=260,
    )
    if picked:
        choose(picked)
        st.rerun()


def _fitting(report: Report) -> list[Rules]:
    return list(map(Rules.of, report.error.fitting)) if isinstance(report.error, UndecidedRulesError) else []


def ask_the_rest(draft: Draft, report: Report) -> None:
    if report.pit_is_open:
        key, changed = bound(
            f"{draft.key}-pit", report.pit_in_roem, lambda value: draft.change(pit_in_roem=value)
        )
        st.toggle(tr("The roem as written includes the pit's 100"), key=key, on_change=changed)
    if report.has_similar or draft.options.similar != "ask":
        names = {name: tr(text) for name, text in _SIMILAR.items()}
        title = tr("A stored match is almost the same")
        choice(
            title,
            f"{draft.key}-similar",
            names,
            str(draft.options.similar),
            lambda name: draft.change(similar=name),
            320,
        )


def ask_about_columns(draft: Draft, report: Report) -> None:
    if not report.layouts:
        return
    needed = isinstance(report.error, MappingNeededError) or bool(draft.options.roles)
    names = {"": tr("Not understood")} | {role: tr(text) for role, text in ROLES.items()}
    with st.expander(tr("Columns"), needed, icon=":material/view_column:"):
        prose(tr("Say what a column holds. That is remembered for sheets with the same headers."), "small")
        for sheet, layout in enumerate(report.layouts[:5]):
            with st.container(horizontal=True):
                for column, (header, example) in enumerate(zip(layout.headers, layout.examples, strict=True)):
                    if header or example:
                        with st.container(width=210, gap="xxsmall"):
                            title = label(header[:40] or tr("Column {number}", number=column + 1))
                            change = partial(_map_column, draft, layout, column)
                            choice(
                                title,
                                f"{draft.key}-role-{sheet}-{column}",
                                names,
                                layout.roles[column],
                                change,
                            )
                            prose(example, "small")


def _map_column(draft: Draft, layout: Layout, column: int, role: str) -> None:
    roles = ["ignore" if other == role and role not in SHARED_ROLES else other for other in layout.roles]
    roles[column] = role or "ignore"
    draft.change(roles={**draft.options.roles, layout.signature: roles[layout.margin :]})


def ask_for_labels(draft: Draft, report: Report) -> None:
    asked = report.lacks_players or report.lacks_date or draft.options.players
    if not asked and not (report.rejected and report.layouts):
        return
    with st.expander(tr("Players and date"), icon=":material/group:"), session.attending():
        prose(tr("These count for the deals that have none."), "small")
        with st.form(f"{draft.key}-labels", border=False):
            players = ask_for_players(draft.key)
            day = st.date_input(
                tr("Date"), None, EARLIEST_DAY, key=f"{draft.key}-date", format="DD-MM-YYYY", width=170
            )
            applied = st.form_submit_button(tr("Apply"))
        if applied:
            draft.change(players=seating(players)[:4], played_on=day)
            st.rerun()


def ask_for_players(key: str) -> tuple[str, ...]:
    """Four names, by seat."""
    with st.container(horizontal=True):
        names = {
            seat: st.text_input(tr(title), max_chars=LONGEST_NAME, key=f"{key}-player-{seat}", width=150)
            for seat, title in _SEATS.items()
        }
    return tuple(names[seat] for seat in range(4))
