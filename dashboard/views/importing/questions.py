"""What only the user can say about a file."""

from collections.abc import Callable
from datetime import date
from functools import partial

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.views.importing.draft import Draft
from trickbook.dashboard.widgets.controls import bound, choice
from trickbook.dashboard.widgets.players_and_date import players_and_date
from trickbook.dashboard.widgets.prose import heading, label, prose
from trickbook.dashboard.widgets.rules_picker import rules_picker
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, tr
from trickbook.pipelines.house_rules import house_rules, rules_title
from trickbook.pipelines.importing import Report
from trickbook.pipelines.importing.inference import UndecidedRulesError
from trickbook.pipelines.importing.labels import seating
from trickbook.pipelines.readers.cells import LONGEST_NAME, tidy
from trickbook.pipelines.readers.dates import read_date
from trickbook.pipelines.readers.log import (
    DEALS,
    RESULTS,
    KindNeededError,
    Layout,
    MappingNeededError,
    UnknownEncodingError,
)
from trickbook.pipelines.readers.sheets.columns import SHARED_ROLES
from trickbook.pipelines.readers.sheets.headers import ROLES
from trickbook.pipelines.readers.teams import split_team
from trickbook.pipelines.readers.text import ENCODINGS

_SIMILAR = {
    "ask": later("Keep the stored version"),
    "replace": later("Replace it with this version"),
    "keep both": later("Keep both: this is another match"),
}


def ask_for_rules(draft: Draft, report: Report, drafts: list[Draft]) -> None:
    key, rules = f"{draft.key}-rules", draft.options.rules or next(iter(report.rules), None)
    if rules:
        rules_picker(tr("Rules"), key, Rules.of(rules), lambda picked: draft.change(rules=picked))
        return
    fitting, saved = _fitting(report), cached(house_rules, session.shared_store())
    games = {each.game for each in fitting}
    names = {
        each.name: rules_title(each, saved, spelt_out=True)
        for each in (*fitting, *saved.values())
        if each.game in games
    }

    def choose(name: str | None) -> None:
        # Sheets that are dropped together were mostly played at the same table.
        for other in drafts:
            if (
                name
                and not other.stored
                and Rules.of(name).game in {each.game for each in _fitting(other.trial())}
            ):
                other.change(rules=Rules.of(name))

    key, changed = bound(f"{key}-first", None, choose)
    st.selectbox(
        tr("Rules"),
        list(names),
        None,
        names.__getitem__,
        key=key,
        on_change=changed,
        placeholder=tr("Choose"),
        width=260,
    )


def _fitting(report: Report) -> list[Rules]:
    return list(map(Rules.of, report.error.fitting)) if isinstance(report.error, UndecidedRulesError) else []


def ask_the_rest(draft: Draft, report: Report) -> None:
    encoding = draft.options.encoding or report.guessed_encoding
    if encoding or isinstance(report.error, UnknownEncodingError):
        titles = {name: tr(title) for name, title in ENCODINGS.items()}
        shown = encoding if encoding in titles else "utf-8"
        choice(
            tr("Encoding"),
            f"{draft.key}-encoding",
            titles,
            shown,
            lambda name: draft.change(encoding=name),
            260,
        )
    if isinstance(report.error, KindNeededError | MappingNeededError) or (
        draft.options.holds and report.layouts
    ):
        kinds = {None: tr("Choose"), DEALS: tr("Deals"), RESULTS: tr("Totals of matches or evenings")}
        choice(
            tr("The sheet holds"),
            f"{draft.key}-holds",
            kinds,
            draft.options.holds,
            lambda kind: draft.change(holds=kind),
            260,
        )
    if report.pit_is_open:
        key, changed = bound(
            f"{draft.key}-pit", report.pit_in_roem, lambda value: draft.change(pit_in_roem=value)
        )
        st.toggle(tr("The roem as written includes the pit's 100"), key=key, on_change=changed)
    if report.has_similar or draft.options.similar != "ask":
        names = {name: tr(text) for name, text in _SIMILAR.items()}
        title = tr("A stored match is almost the same")
        if report.results:
            title, names["keep both"] = (
                tr("A stored result is almost the same"),
                tr("Keep both: this is another result"),
            )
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
    # A column that is headed by a team's name is left to the reader, which then keeps the name.
    shown = [
        "" if header in layout.teams else each
        for header, each in zip(layout.headers, layout.roles, strict=True)
    ]
    so_far = [*shown[: layout.margin], *draft.options.roles.get(layout.signature, shown[layout.margin :])]
    so_far += shown[len(so_far) :]
    roles = ["ignore" if other == role and role not in SHARED_ROLES else other for other in so_far]
    roles[column] = role or "ignore"
    draft.change(roles={**draft.options.roles, layout.signature: roles[layout.margin :]})


def ask_about_teams(draft: Draft, report: Report) -> list[Callable[[], None]]:
    """Two boxes for each team whose names may have been parted in the wrong place."""
    mended = {team: split_team(text) or (text,) for team, text in draft.options.teams.items()}
    return [
        _ask_about_team(draft, team, names)
        for team, names in sorted((report.doubtful_teams | mended).items())
    ]


def _ask_about_team(draft: Draft, team: str, names: tuple[str, ...]) -> Callable[[], None]:
    keys, shown = [f"{draft.key}-team-{hash(team)}-{place}" for place in (0, 1)], [*names, ""][:2]
    prose(tr("Who are the players of “{team}”?", team=team), "small")
    with st.container(horizontal=True):
        for key, title, name in zip(keys, (tr("First player"), tr("Second player")), shown, strict=True):
            st.text_input(title, name, LONGEST_NAME, key, width=150)

    def take() -> None:
        typed = [tidy(st.session_state[key]) for key in keys]
        if typed == shown:
            return
        if not all(typed) or "&" in "".join(typed):
            raise UsageError(tr("Give “{team}” two players, one in each box.", team=team))
        draft.change(teams={**draft.options.teams, team: " & ".join(typed)})

    return take


def ask_for_labels(draft: Draft, report: Report) -> list[Callable[[], None]]:
    options = draft.options
    # Rows are all bad if they name makers whom nobody has seated.
    all_bad = report.rejected and report.layouts and not (report.matches or report.results)
    if report.lacks_players or options.players or all_bad:
        heading(tr("Players and date"))
        prose(tr("These count for the deals that have none."), "small")
        typed = players_and_date(draft.key, options.players or (None,) * 4, options.played_on)
        return [lambda: _take_labels(draft, *typed())]
    if not (report.lacks_date or options.played_on):
        return []
    key = f"{draft.key}-date"
    st.date_input(tr("Date"), options.played_on, date.min, date.max, key, format="DD-MM-YYYY", width=150)
    return [lambda: _take_labels(draft, (), st.session_state[key])]


def _take_labels(draft: Draft, players: tuple[str, ...], day: date | None) -> None:
    draft.change(
        players=seating(players)[:4] if any(players) else (), played_on=day and read_date(day.isoformat())
    )
