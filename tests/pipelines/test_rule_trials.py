"""Following a playbook's rule against skipping it, as an experiment."""

import pytest

from trickbook.engine.bots.settings import DEFAULT_BOTS, Lineup
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.state import State
from trickbook.pipelines.experiments.design import read_experiment
from trickbook.pipelines.experiments.verdict import reach_verdict
from trickbook.pipelines.playbooks.from_verdict import rules_from
from trickbook.pipelines.playbooks.watching import deciding_rule
from trickbook.pipelines.words.playbook import Playbook
from trickbook.pipelines.words.playbook_file import read_rule
from trickbook.pipelines.words.written_bots import write_bots

RULES = Rules.of("rotterdam")
# No condition can leave out the first rule's turns, and the second picks its suit.
LEADS = (
    ("", "side-master"),
    ("suit_length>=3", "spare-card"),
    ("trumps>=2", "highest-trump"),
    ("", "spare-card"),
)
PLAYBOOK = Playbook(
    "", RULES.game, rules=tuple(read_rule(RULES.game, f"decision=lead {when}", then) for when, then in LEADS)
)
BOTS = write_bots(Lineup(PLAYBOOK.bot, DEFAULT_BOTS.a))


def test_a_rule_is_tried_where_it_decides_against_what_is_played_without_it():
    options = {"when": "choices=differ", "try": "rule-2 skip-2", "bots": BOTS, "situations": "200"}
    verdict, instead = reach_verdict(read_experiment(RULES, options), checked=False), set()
    assert len(verdict.result.kept) == 200
    for found in verdict.result.kept:
        followed, skipped = found.trials[0]
        state = State(RULES, found.tables[0], tuple(followed["hands"].tolist()))
        assert deciding_rule(PLAYBOOK, state) == (1, followed["move"])
        place, move = deciding_rule(PLAYBOOK.without(1), state)
        assert move == skipped["move"] != followed["move"]
        instead.add(place)
    assert instead == {1, 2}
    assert verdict.advice and rules_from(verdict) == []


@pytest.mark.parametrize(
    ("bots", "choices"), [("veteran", "rule-1 skip-1"), (BOTS, "rule-4 skip-5")], ids=["bot", "rule"]
)
def test_a_rule_that_the_bot_does_not_have_is_refused(bots, choices):
    with pytest.raises(UsageError, match="the bot must be a playbook that has such a rule"):
        read_experiment(RULES, {"try": choices, "bots": bots})


def test_no_playbook_can_use_these_choices():
    with pytest.raises(UsageError, match="no choice “skip-1”"):
        read_rule(RULES.game, "decision=lead", "skip-1")
