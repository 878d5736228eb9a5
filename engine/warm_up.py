"""Compiling ahead of need, by doing each kind of work once on a tiny scale."""

from collections.abc import Callable

import numpy as np

from trickbook.engine.bots.seating import styles_of
from trickbook.engine.bots.settings import DEFAULT_BOT, DEFAULT_BOTS, Bot, BotRule, Lineup
from trickbook.engine.bots.valuation import best_suit
from trickbook.engine.bots.weight_table import WEIGHTS
from trickbook.engine.checking.replay import check_deals
from trickbook.engine.core.cards import card_text
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import UNKNOWN, Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.klaverjas.scoring import KRAAK, doubled_score
from trickbook.engine.games.match import Match, finish_deal, is_finished, opening_seat, start_deal
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.games.scoring import settle, write_down
from trickbook.engine.games.switch import outcome
from trickbook.engine.match_chance import sampled_wins
from trickbook.engine.public import legal_cards, roem
from trickbook.engine.seated_bots import SeatedBots
from trickbook.engine.simulation import Run, play_matches
from trickbook.engine.solver import Solver, positions
from trickbook.engine.state import State
from trickbook.engine.trials.finding import Setting, Situations, SituationSearch, find_situations
from trickbook.engine.trials.situation import Situation, dice_for
from trickbook.engine.trials.trials import describe_trials
from trickbook.engine.trials.turns import ask_bot, describe_turns, watch_team
from trickbook.engine.words.conditions import TEST
from trickbook.engine.words.features import FEATURES

_RULES = Rules.of("rotterdam trump_source=drawn after_passes=draw")


def _one_deal(bots: str = DEFAULT_BOT) -> Array:
    return play_matches(Run(_RULES, Lineup.of(bots), 0), range(1, 2), 1)


def _import() -> None:
    rules, deals = rulebook(_RULES), _one_deal()
    check_deals(_RULES, deals)
    settle(rules, deals[0])
    doubled_score(rules, KRAAK, outcome(rules, 0, 0, 0, (0, 0)), False)
    is_finished(rules, 0, 0, 0)


def _table() -> None:
    rules, match, dice, table = rulebook(_RULES), Match.new(over=True), Dice.new(), Table.new()
    deal, bots = blank_deals(1)[0], SeatedBots(DEFAULT_BOTS, _RULES, dice)
    start_deal(rules, match, dice, table, deal)
    state = State(_RULES, table, tuple(deal.hands.tolist()))
    bots.move(state.with_table(passes=4))
    while not state.is_over:
        state = state.after(bots.move(state))
    write_down(rules, state.table, deal)
    finish_deal(rules, match, state.table, deal, sum(state.scores))
    opening_seat(rules, 0, UNKNOWN)
    positions(_RULES, deal)
    cards = [card_text(card) for _, card in state.last_trick]
    roem(_RULES, cards, trump="S")
    legal_cards(_RULES, cards[1:], trump="S", trick=cards[:1])


def _advice() -> None:
    rules, state = rulebook(_RULES), positions(_RULES, _one_deal()[0])[0]
    situation = Situation(state.seen_by(state.turn), DEFAULT_BOTS)
    trials = situation.play(situation.draw(1, dice_for(0)), UNKNOWN, UNKNOWN)
    describe_trials(rules, Dice.new(), state.table, trials)
    best_suit(WEIGHTS, rules, Dice.new(), state.table, state.hands[0])
    sampled_wins(_RULES, DEFAULT_BOTS, Table.array(1), np.zeros((1, 2), np.int64), trials["luck"], 1)


def _experiments() -> None:
    styles, tests = styles_of(DEFAULT_BOTS, _RULES), np.zeros(0, TEST)
    setting = Setting(rulebook(_RULES), styles, Dice.new(), SituationSearch.new(), tests)
    find_situations(setting, Match.new(), Table.new(), blank_deals(1)[0], Situations.blank(2, 2))


def _playbooks() -> None:
    bot = Bot(DEFAULT_BOT, rules=(BotRule((), 0),), stored_name="warm-up")
    rules, styles = rulebook(_RULES), styles_of(Lineup(bot, bot), _RULES)
    turns = watch_team(rules, styles, 0, 0, range(1, 2))[0]
    ask_bot(rules, styles[0], Dice.new(), turns, *np.zeros((2, 1), np.int8))
    describe_turns(rules, styles[0], Dice.new(), turns, np.zeros((1, len(FEATURES)), np.int32))


def _solver() -> None:
    position, solver = positions(_RULES, _one_deal()[0])[-4], Solver()
    solver.made(position)
    solver.card_values(position)


# In the order in which a newcomer needs them.
STEPS: dict[str, Callable[[], object]] = {
    "simulate": _one_deal,
    "import": _import,
    "table": _table,
    "advice": _advice,
    "experiments": _experiments,
    "other_bots": lambda: _one_deal("basic,random"),
    "playbooks": _playbooks,
    "solver": _solver,
    "expert": lambda: _one_deal("expert:effort=1"),
}


def compile_all(progress: Callable[[str], None] = lambda step: None) -> None:
    """`progress` is told of each step as it starts."""
    for name, step in STEPS.items():
        progress(name)
        step()
