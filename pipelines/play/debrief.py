"""A person's deal beside the bots': what they do with the same cards, and what each decision was worth."""

from typing import NamedTuple

from trickbook.engine.bots.settings import DEFAULT_BOTS, SETTINGS
from trickbook.engine.core.cards import card_text
from trickbook.engine.core.deal import CARDS, Deal
from trickbook.engine.core.dice import Dice
from trickbook.engine.games.rules import game_of
from trickbook.engine.state import State
from trickbook.engine.trials.situation import Candidate, dice_for
from trickbook.pipelines.batch import Batch, opponent_in
from trickbook.pipelines.play.matches import PERSON
from trickbook.pipelines.play.open_deal import bots_move, is_persons_turn, may_end_match
from trickbook.pipelines.playbooks.naming import as_played
from trickbook.pipelines.playbooks.report import shipped_card
from trickbook.pipelines.playbooks.watching import deciding_rule
from trickbook.pipelines.review.calls import calls_of, judge_call
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.stats.paired import Estimate, mean_of
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.deals import read_deal
from trickbook.pipelines.strategy.card_choices import equal_cards
from trickbook.pipelines.strategy.choice_ranking import distinct_choices
from trickbook.pipelines.strategy.measure import values_of
from trickbook.pipelines.strategy.prospect import Prospect
from trickbook.pipelines.strategy.question import AdviceRequest
from trickbook.pipelines.strategy.race import race

PARTS = ("calls", "leads", "later")
# SQL on deal_rows. An imported log may hold anything under the name of a game against bots.
COMPARABLE = (
    f"detail = {CARDS} AND revoke_team IS NULL AND doubled IS NULL AND (calls IS NOT NULL OR bid IS NULL)"
)
_EFFORT = 0.2  # of the advisor's, since a deal has many decisions
_DEALS_FOR_A_CALL = 500


class Mistake(NamedTuple):
    cost: float  # in expected score
    step: int  # of the deal viewer, just after it
    trick: int  # 0 for a call
    made: Prospect
    better: Prospect


class BrokenRule(NamedTuple):
    place: int  # on the preset's strategy card
    state: State
    move: int  # that it asks for there


class Debrief(NamedTuple):
    own: State  # at the end
    bots: State  # likewise, with a bot in the person's seat
    gains: dict[str, float]  # by PARTS: the expected score of the person's moves, less that of `veteran`'s
    worst: Mistake | None
    broken_rule: BrokenRule | None  # by the worst choice

    @property
    def overall(self) -> int:
        return self.own.scores[0] - self.own.scores[1] - (self.bots.scores[0] - self.bots.scores[1])


def debrief(store: Store, deal_id: int, start: State | None = None) -> Debrief:
    """It also stores its figures, for the Players page. Pass `start` if a card was turned up: a log does not keep that."""
    with store.read() as connection:
        batch = read_deal(connection, deal_id)
        start = start or _start_of(connection, deal_id, batch)
        is_kept = bool(connection.execute(f"FROM debrief_rows WHERE deal_id = {deal_id:d}").fetchall())
    bot = opponent_in(batch.cohort.bots)
    known = as_played(store, bot) if bot in SETTINGS or "@" in bot else None
    found = _compare(start, batch.deals[0], known or DEFAULT_BOTS.name)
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
    """Only the moves in which the person differs from `veteran` are tried."""
    state, theirs, gains, mistakes = start, start, dict.fromkeys(PARTS, 0.0), []
    moves = [*calls_of(start.rules, deal), *deal.plays[: deal.cards_played].tolist()]
    while not state.is_over:
        step = len(state.calls) + len(state.plays)
        move = int(deal.trump) if state.is_naming_trump else moves[step]
        if is_persons_turn(state) and move != (usual := bots_move(DEFAULT_BOTS.name, state)):
            gain, mistake = _weighed(state, deal, move, usual)
            gains["later" if state.plays else "leads" if state.is_playing else "calls"] += gain
            mistakes += [(mistake, state, move)] if mistake.cost else []
        state = state.after(move)
    while not theirs.is_over:
        theirs = theirs.after(bots_move(bot, theirs))
    if not mistakes:
        return Debrief(state, theirs, gains, None, None)
    worst, before, move = max(mistakes, key=lambda each: each[0].cost)
    return Debrief(state, theirs, gains, worst, broken_rule(before, move))


def broken_rule(state: State, move: int) -> BrokenRule | None:
    """The card's rule for this turn, if it asks for another move and that is clearly better here."""
    card = shipped_card(state.rules).result
    place, advised = deciding_rule(card.playbook, state)
    # A count suits only the rules that it was made for.
    if place is None or advised == move or not (state.is_playing or card.rules == state.rules):
        return None
    dice = dice_for(len(state.plays), state.hands[state.turn])
    return BrokenRule(place, state, advised) if _gain(state, advised, move, dice).low > 0 else None


def _gain(state: State, move: int, other: int, dice: Dice) -> Estimate:
    """Of one move over another, on deals that fit what the player in turn has seen."""
    question = AdviceRequest(state.seen_by(state.turn))
    trials = question.fitting_deals(_DEALS_FOR_A_CALL, dice)
    choices = (_as_choice(question.state, each) for each in (move, other))
    first, second = (
        values_of(question, question.situation.play(trials, each.move, each.trump)) for each in choices
    )
    return mean_of(first - second)


def _weighed(state: State, deal: Deal, move: int, usual: int) -> tuple[float, Mistake]:
    """What the person's move gains over the bot's, and what it costs against the advice."""
    step = len(state.calls) + len(state.plays)
    dice = dice_for(step, state.hands[PERSON])
    if state.is_calling:
        call = judge_call(state, deal, move)
        # At the end of a match, a call that loses points may be the only way to win.
        cost = 0 if may_end_match(state) else call.cost
        return _gain(state, move, usual, dice).value, Mistake(cost, step + 1, 0, call.made, call.best)
    question = AdviceRequest(state.seen_by(PERSON))
    made, bots_choice = (_as_choice(question.state, each) for each in (move, usual))
    ranking = race(question, distinct_choices(question), dice, Workers(1), _EFFORT, (made, bots_choice))
    prospects = ranking.prospects()
    return ranking.gain(made, bots_choice).value, Mistake(
        cost=ranking.cost(made),
        step=step + state.is_playing,
        trick=len(state.plays) // 4 + 1 if state.is_playing else 0,
        made=prospects[made]._replace(card=card_text(move) if state.is_playing else None),
        better=prospects[ranking.recommended],
    )


def _as_choice(state: State, move: int) -> Candidate:
    """A call, a trump to name, or the card that stands for this one and its equals."""
    if state.is_calling:
        return Candidate(move)
    if state.is_naming_trump:
        return Candidate(trump=move, bid=int(state.table.bid))
    return next(Candidate(card=card) for card, equals in equal_cards(state).items() if move in equals)
