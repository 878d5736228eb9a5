"""A person's deal beside the bots': what they do with the same cards, and what each decision was worth."""

from typing import NamedTuple

from trickbook.engine.bots.settings import DEFAULT_BOTS, SETTINGS
from trickbook.engine.core.deal import CARDS, Deal
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import tr
from trickbook.engine.state import State
from trickbook.engine.trials.situation import Candidate, dice_for
from trickbook.pipelines.batch import Batch, opponent_in
from trickbook.pipelines.play.matches import PERSON
from trickbook.pipelines.play.open_deal import bots_move, is_persons_turn, may_end_match
from trickbook.pipelines.review.calls import calls_of, judge_call
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.deals import read_deals
from trickbook.pipelines.strategy.choice_ranking import Weighing, values_of
from trickbook.pipelines.strategy.prospect import Prospect
from trickbook.pipelines.strategy.question import AdviceRequest

PARTS = ("calls", "leads", "later")
# SQL on deal_rows. An imported log may hold anything under the name of a game against bots.
COMPARABLE = (
    f"detail = {CARDS} AND revoke_team IS NULL AND doubled IS NULL AND (calls IS NOT NULL OR bid IS NULL)"
)
_STAGES = (150, 500)  # trials


class Mistake(NamedTuple):
    cost: float  # in expected score
    step: int  # of the deal viewer, just after it
    trick: int  # 0 for a call
    made: Prospect
    better: Prospect


class Debrief(NamedTuple):
    own: State  # at the end
    bots: State  # likewise, with a bot in the person's seat
    gains: dict[str, float]  # by PARTS: the expected score of the person's moves, less that of `veteran`'s
    worst: Mistake | None

    @property
    def overall(self) -> int:
        return self.own.scores[0] - self.own.scores[1] - (self.bots.scores[0] - self.bots.scores[1])


def debrief(store: Store, deal_id: int, start: State | None = None) -> Debrief:
    """Also keeps its figures, for the Players page. The `start` knows a card that was turned up, which a log does not."""
    with store.read() as connection:
        batch = next(read_deals(connection, f"deal_id = {deal_id:d}"), None)
        if batch is None:
            raise UsageError(tr("There is no deal {id}.", id=deal_id))
        start = start or _start_of(connection, deal_id, batch)
        is_kept = bool(connection.execute(f"FROM debrief_rows WHERE deal_id = {deal_id:d}").fetchall())
    bot = opponent_in(batch.cohort.bots)
    found = _compare(start, batch.deals[0], bot if bot in SETTINGS else DEFAULT_BOTS.name)
    if not is_kept:
        with store.write() as connection:
            connection.execute(
                f"""INSERT INTO debrief_rows SELECT deal_id, ?, ?, ?, ? FROM deal_rows
                    ANTI JOIN debrief_rows USING (deal_id) WHERE deal_id = {deal_id:d}""",
                [found.overall, *map(found.gains.get, PARTS)],
            )
    return found


def _start_of(connection: Connection, deal_id: int, batch: Batch) -> State:
    [(played, *totals)] = connection.execute(
        f"""SELECT count(*), coalesce(sum(earlier.score_a), 0), coalesce(sum(earlier.score_b), 0)
            FROM deal_rows earlier JOIN deal_rows this USING (match_id)
            WHERE this.deal_id = {deal_id:d} AND earlier.deal_no < this.deal_no"""
    ).fetchall()
    rules, deal = batch.cohort.rules, batch.deals[0]
    start = State.before_calls(rules, deal).with_table(totals=totals, deals_played=played)
    return start if game_of(rules).has_calls else start.with_contract(deal.maker, deal.trump)


def _compare(start: State, deal: Deal, bot: str) -> Debrief:
    """A move that `veteran` would have made too gains nothing, and is not looked into."""
    state, theirs, gains, mistakes = start, start, dict.fromkeys(PARTS, 0.0), []
    moves = [*calls_of(start.rules, deal), *deal.plays[: deal.cards_played].tolist()]
    while not state.is_over:
        step = len(state.calls) + len(state.plays)
        move = int(deal.trump) if state.is_naming_trump else moves[step]
        if is_persons_turn(state) and move != (usual := bots_move(DEFAULT_BOTS.name, state)):
            gain, mistake = _weighed(state, deal, move, usual)
            gains[PARTS[0 if not state.is_playing else 2 if state.plays else 1]] += gain
            mistakes += [mistake] if mistake.cost else []
        state = state.after(move)
    while not theirs.is_over:
        theirs = theirs.after(bots_move(bot, theirs))
    return Debrief(state, theirs, gains, max(mistakes, key=lambda each: each.cost, default=None))


def _weighed(state: State, deal: Deal, move: int, usual: int) -> tuple[float, Mistake]:
    question, step = (
        AdviceRequest(state.seen_by(PERSON), DEFAULT_BOTS, False),
        len(state.calls) + len(state.plays),
    )
    situation = question.situation
    trials = situation.draw(_STAGES[-1], dice_for(step, state.hands[PERSON]))
    own, bots = (
        values_of(
            question, situation.play(trials, *((UNKNOWN, each) if state.is_naming_trump else (each, UNKNOWN)))
        )
        for each in (move, usual)
    )
    gain = float((own - bots).mean())
    if state.is_calling:
        call = judge_call(state, deal, move)
        # At the end of a match, a call that loses points may be the only way to win.
        return gain, Mistake(0 if may_end_match(state) else call.cost, step + 1, 0, call.made, call.best)
    weighing = Weighing(question, trials, situation.choices(), _STAGES, Workers(1))
    made = Candidate(card=move) if state.is_playing else Candidate(UNKNOWN, move, int(state.table.bid))
    prospects, trick = weighing.prospects(), state.is_playing * (len(state.plays) // 4 + 1)
    return gain, Mistake(
        weighing.cost(made), step + state.is_playing, trick, prospects[made], prospects[weighing.recommended]
    )
