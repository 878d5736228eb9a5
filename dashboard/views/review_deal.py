"""The deal viewer."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from trickbook.dashboard.charts.catalogue.luck import PARTS
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.runtime import session
from trickbook.dashboard.runtime.actions import action
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.chart_answers import answer_to
from trickbook.dashboard.runtime.heavy_work import remembered, turn
from trickbook.dashboard.runtime.scripts import reveal
from trickbook.dashboard.runtime.tab import this_tab
from trickbook.dashboard.widgets.card import card
from trickbook.dashboard.widgets.card_table import card_table
from trickbook.dashboard.widgets.controls import bound, button, problem_switch
from trickbook.dashboard.widgets.pages import share
from trickbook.dashboard.widgets.prose import heading, notice, panel, paragraph, prose
from trickbook.dashboard.widgets.table_frames import Names, frame
from trickbook.dashboard.widgets.text_table import text_table
from trickbook.engine.core.calls import call_label
from trickbook.engine.core.cards import parse_cards
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import left_to_right, number, tr, whole_number
from trickbook.pipelines.review import words
from trickbook.pipelines.review.deal_review import Review, card_worths, review_deal
from trickbook.pipelines.review.job import DOUBLED, obstacle
from trickbook.pipelines.review.positions import NamedDeal
from trickbook.pipelines.review.scenes import (
    has_cards,
    is_complete,
    last_step,
    log_line,
    scene_at,
    shared_deal,
    state_at,
    stored_deal,
)
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.tally import REVOKED
from trickbook.pipelines.wording import rounded


def show_deal() -> None:
    """The stored deal that the address names, or else the deal or position that it holds as a line of a log."""
    button(
        tr("All deals"),
        action(session.set_parameters, deal=None, log=None, step=None),
        icon="list",
        type="tertiary",
    )
    named, title = _asked_for()
    heading(" · ".join([title, session.rules_title(named.rules)]))
    if not has_cards(named):
        prose(_score(named))
        notice(tr("The log of this deal does not have every card, so it cannot be shown."))
        return
    line, is_whole = log_line(named), is_complete(named)
    helped = tr("It was played with a hint or a take-back, or for a second time.") * (
        int(named.deal.helped) == 1
    )
    prose(f"{words.contract_text(named)} {_score(named) * is_whole} {helped}")
    reason = REVOKED if named.deal.revoke_team != UNKNOWN else obstacle(named.rules)
    reason = DOUBLED if named.deal.doubled != UNKNOWN else reason
    with st.spinner(tr("Solving")):
        review = remembered(tr("Solving"), _review, line) if is_whole and not reason else None
    with st.grid(2, min_column_width=400):
        with st.container(gap="xsmall", key="viewer"):
            step = _steps(named, review)
            diagram = partial(answer_to, "deal-diagram", Filters(rules=named.rules.name))
            position = {"log": line, "step": str(step)}
            _table(named, step, diagram(position))
            share("review", **position)
            box = st.expander(tr("As a diagram, to print or export"), key="diagram", on_change="rerun")
            if box.open:
                with box:
                    card(diagram(position | {"problem": "yes"} if problem_switch() else position))
        with st.container():
            if reason:
                notice(tr("This deal cannot be solved: {reason}.", reason=tr(reason)))
            elif review:
                _split(named, review)
                _costly_cards(named, review)
            else:
                _card_values(named, step)
            _calls(named, review)
            _tricks(named)
    reveal(this_tab().memory.pop("reveal", None))


def _asked_for() -> tuple[NamedDeal, str]:
    if given := session.parameter("deal"):
        if (deal_id := whole_number(given)) is None:
            raise UsageError(tr("There is no deal {id}.", id=given[:40]))
        return cached(stored_deal, session.store(), deal_id), tr("Deal {id}", id=deal_id)
    named = shared_deal(session.parameter("log"))
    return named, tr("Deal") if is_complete(named) else tr("Position")


def _review(line: str) -> Review:
    """Kept by the deal's `line`, so that it outlives the writes of a review in the background."""
    named = shared_deal(line)
    return review_deal(named.rules, named.deal)


def _table(named: NamedDeal, step: int, diagram: Answer) -> None:
    """A card that was better than the last one played is marked."""
    cards, state = diagram.table, state_at(named, step)
    best = parse_cards(cards["card"][cards["best"]]) if len(cards) else []
    marked = best if any(card not in best for _, card in state.plays[-1:]) else []
    card_table(
        "viewer", [frame(state, Names.of(named.rules, named.players), says=diagram.sentence, marked=marked)]
    )


def _card_values(named: NamedDeal, step: int) -> None:
    if not (state := state_at(named, step)).is_playing:
        return
    with turn(tr("Solving")):
        worth = card_worths(state)
    rows = [
        {tr("Card"): words.cards_text([each]), tr("Own score less theirs"): rounded(worth[each], signed=True)}
        for each in sorted(worth, key=worth.__getitem__, reverse=True)
    ]
    name = words.player_name(named, state.turn)
    _box("values", tr("What each card of {name} leads to, with open cards", name=name), rows)


def _go_to(step: int) -> None:
    session.set_parameter("step", str(step))


def _look_at(step: int) -> None:
    _go_to(step)
    this_tab().memory["reveal"] = "viewer"


def _score(named: NamedDeal) -> str:
    if named.deal.passed:
        return ""
    a, b = map(number, named.deal.score)
    teams = {"team_a": words.team_name(named, 0), "team_b": words.team_name(named, 1)}
    return tr("Score: {a} for {team_a}, {b} for {team_b}.", a=a, b=b, **teams)


def _first_card(named: NamedDeal) -> int:
    return last_step(named) - int(named.deal.cards_played) + 1


def _steps(named: NamedDeal, review: Review | None) -> int:
    last, first = last_step(named), _first_card(named)
    step = min(last, whole_number(session.parameter("step")) or 0)
    costly = [first + index for index, play in enumerate(review.plays if review else ()) if play.cost]
    moves = (
        (tr("Back"), step - 1),
        (tr("Next"), step + 1),
        (tr("Next trick"), next((end for end in range(first + 3, last + 1, 4) if end > step), UNKNOWN)),
        (tr("Costly card"), next((each for each in costly if each > step), UNKNOWN)),
    )
    with st.container(horizontal=True, gap="xxsmall", key="again-steps"):
        for index, (title, target) in enumerate(moves):
            kind, off = "primary" if index == 1 else "secondary", not 0 <= target <= last
            button(title, action(_go_to, target), f"move-{index}", type=kind, disabled=off)
    if last:
        key, changed = bound("step", step, _go_to)
        st.slider(tr("Step"), 0, last, key=key, on_change=changed, label_visibility="collapsed")
    return step


def _split(named: NamedDeal, review: Review) -> None:
    team = max(0, int(named.deal.maker_team))
    parts = {tr(title): getattr(review, part) * (1 - 2 * team) for part, title in PARTS.items()}
    with panel("split"):
        result = rounded(sum(parts.values()), signed=True)
        heading(
            tr("Where the {result} of {team} came from", result=result, team=words.team_name(named, team))
        )
        with st.container(horizontal=True):
            for title, value in parts.items():
                st.html(paragraph(rounded(value, signed=True), "big") + paragraph(title, "small"), width=95)
        prose(
            tr(
                "The cards: what the bots' contract gives with perfect play. The contract: what this one gives beyond that. "
                "Perfect play sees all four hands, so this is hindsight."
            ),
            "small",
        )


def _costly_cards(named: NamedDeal, review: Review) -> None:
    if not review.plays:
        return
    with st.container(border=True, key="card-costly", gap="xxsmall"):
        heading(tr("Cards that cost points"))
        st.html("<style>.st-key-card-costly button p { text-align: start; }</style>")
        for index, play in enumerate(review.plays):
            if play.cost:
                says = f"{words.played_text(named, index, play.seat, play.card)} {words.card_verdict(play)}"
                go = action(_look_at, _first_card(named) + index)
                button(says, go, f"costly-{index}", icon="visibility", type="tertiary", wrap=True)
        if not any(play.cost for play in review.plays):
            prose(tr("None: the play was perfect."))


def _calls(named: NamedDeal, review: Review | None) -> None:
    judged = review.calls if review else []
    rows = [
        {tr("Player"): words.player_name(named, seat), tr("Call"): left_to_right(call_label(call))}
        | ({tr("Verdict"): words.call_verdict(named, judged[index])} if judged else {})
        for index, (seat, call) in enumerate(scene_at(named, last_step(named)).calls)
    ]
    _box("calls", tr("The calls"), rows)


def _tricks(named: NamedDeal) -> None:
    rows = []
    for step in range(_first_card(named) + 3, last_step(named) + 1, 4):
        scene = scene_at(named, step)
        assert scene.table is not None and scene.roem is not None
        row = {
            tr("Trick"): number(scene.cards_played // 4),
            tr("Cards"): words.cards_text(played for _, played in scene.trick),
            tr("Taken by"): words.player_name(named, int(scene.table.winner)),
        }
        roem = words.roem_text(scene.roem) if scene.roem.points else ""
        rows.append(row | ({tr("Roem"): roem} if game_of(named.rules).has_roem else {}))
    _box("tricks", tr("The tricks"), rows)


def _box(key: str, title: str, rows: Sequence[dict[str, str]]) -> None:
    if rows:
        with panel(key, title):
            text_table(rows)
