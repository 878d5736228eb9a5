"""Entering or correcting one deal. Another phone may be keeping the same score, so the form stays until its user decides."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import streamlit as st

from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.scripts import reveal
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.views.score_pad.form import DealForm
from trickbook.dashboard.views.score_pad.words import contract_text, score_text
from trickbook.dashboard.widgets.controls import confirm
from trickbook.dashboard.widgets.prose import heading, notice
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import tr
from trickbook.pipelines.club.score_pad import (
    Jotting,
    Pad,
    PadDeal,
    correct_deal,
    score_of,
    strike_deal,
    write_deal,
)


@dataclass
class _Draft:
    after: int  # the id of the newest deal that its user knew of
    correcting: PadDeal | None = None
    key: str = field(default_factory=lambda: uuid.uuid4().hex)
    cleared: set[int] = field(default_factory=set)
    is_new: bool = True

    def form(self, pad: Pad) -> DealForm:
        return DealForm(
            pad, self.key, self.correcting.jotting if self.correcting else Jotting(), self.cleared
        )


def _drafts(pad: Pad) -> list[_Draft]:
    """The next deal, and on top of it any correction."""
    drafts: list[_Draft] = this_tab().memory.setdefault(f"pad-{pad.source_id}", [])
    if not drafts:
        drafts.append(_Draft(pad.newest_id))
    return drafts


def being_corrected(pad: Pad) -> PadDeal | None:
    return _drafts(pad)[-1].correcting


def start_correcting(pad: Pad, deal: PadDeal | None) -> None:
    _drafts(pad)[1:] = [_Draft(pad.newest_id, deal)] if deal else []


def has_unsaved_deal(pad: Pad) -> bool:
    draft = _drafts(pad)[-1]
    with suppress(TrickbookError):
        return bool(draft.correcting) or draft.form(pad).read() != Jotting()
    return True


def enter_deal(pad: Pad) -> None:
    draft = _drafts(pad)[-1]
    if not has_unsaved_deal(pad):
        draft.after = pad.newest_id
    form, rival = draft.form(pad), _rival(pad, draft)
    if draft.correcting:
        heading(tr("Correct deal {number}", number=(rival or draft.correcting).number))
    else:
        heading(tr("Deal {number}", number=rival.number if rival else pad.next_number))
    form.draw()
    _buttons(pad, draft, rival)
    # Under the buttons, or they would move just as they are tapped.
    with suppress(TrickbookError):
        deal = score_of(pad.rules, form.read())
        notice(f"{contract_text(pad, deal)}\n{score_text(pad, deal.score)}")
    reveal("card-deal" if draft.correcting and draft.is_new else None)
    draft.is_new = False


def _rival(pad: Pad, draft: _Draft) -> PadDeal | None:
    """The stored deal that the draft is about: the one it corrects, or one that another phone has added since."""
    if draft.correcting:
        return pad.deal(draft.correcting.deal_id)
    return next((deal for deal in pad.deals if deal.deal_id > draft.after), None)


def _buttons(pad: Pad, draft: _Draft, rival: PadDeal | None) -> None:
    store, form, drafts = session.own_store(), draft.form(pad), _drafts(pad)

    def finish(act: Callable[[], None]) -> None:
        if draft in drafts:
            act()
            drafts.remove(draft)

    def button(title: str, act: Callable[[], None], *, main: bool = False) -> None:
        key, click = f"{draft.key}-{title}", action(finish, act)
        st.button(title, key, on_click=click, type="primary" if main else "secondary", width="stretch")

    def add() -> None:
        write_deal(store, pad.source_id, pad.next_number, form.read())

    def replace() -> None:
        assert rival
        correct_deal(store, pad.source_id, rival, form.read())

    undisturbed = (rival and rival.jotting) == (draft.correcting and draft.correcting.jotting)
    if not undisturbed:
        notice(_what_happened(pad, rival), "warning")
    with st.container(horizontal=True):
        if undisturbed:
            button(tr("Save"), replace if rival else add, main=True)
        else:
            if rival:
                button(tr("Replace deal {number}", number=rival.number), replace)
            if not (rival and draft.correcting):
                button(tr("Save as deal {number}", number=pad.next_number), add)
        if rival and draft.correcting:
            question = tr("The later deals move up one place.")
            answer = tr("Yes, delete deal {number}", number=rival.number)

            def strike() -> None:
                finish(lambda: strike_deal(store, pad.source_id, rival))

            confirm(tr("Delete"), draft.key, question, answer, strike, icon=":material/delete:")
        if draft.correcting or rival:
            button(tr("Cancel") if undisturbed else tr("Drop my entry"), lambda: None)


def _what_happened(pad: Pad, rival: PadDeal | None) -> str:
    if rival is None:
        return tr("This deal has been deleted on another phone or tab. Your entry is not saved yet.")
    said = tr(
        "Deal {number} was just entered on another phone or tab. Your entry is not saved yet.",
        number=rival.number,
    )
    return f"{said}\n{contract_text(pad, rival)}\n{score_text(pad, rival.score)}"
