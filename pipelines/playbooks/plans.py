"""Rules of thumb that are plans for several tricks. Each is tested as one playbook against another."""

from typing import NamedTuple

from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, tr
from trickbook.pipelines.words.playbook import Playbook
from trickbook.pipelines.words.playbook_file import read_rule


class Plan(NamedTuple):
    """It holds if its playbook beats its rival's. `veteran` makes every other move for both."""

    name: str
    title: str
    rules: str
    steps: tuple[tuple[str, str], ...]  # the conditions and the choice of each rule
    rival_title: str
    rival_steps: tuple[tuple[str, str], ...]

    @property
    def game(self) -> str:
        return Rules.of(self.rules).game

    @property
    def playbook(self) -> Playbook:
        return self._written(self.title, self.steps)

    @property
    def rival(self) -> Playbook:
        return self._written(self.rival_title, self.rival_steps)

    def _written(self, title: str, steps: tuple[tuple[str, str], ...]) -> Playbook:
        return Playbook(tr(title), self.game, rules=tuple(read_rule(self.game, *each) for each in steps))


def _drawing_trumps(name: str, rules: str) -> Plan:
    while_out = "decision=lead role=maker trumps_out>=1"
    drawing = f"{while_out} suit_void!=opponent"
    return Plan(
        name,
        later("Draw trumps first"),
        rules,
        ((f"{drawing} holds=top-trump", "highest-trump"), (f"{drawing} trumps>=2", "any-trump")),
        later("Side suits first"),
        ((while_out, "any-side-card"),),
    )


PLANS = {
    each.name: each
    for each in (
        _drawing_trumps("draw-trumps-plan", "rotterdam"),
        _drawing_trumps("draw-trumps-plan-tarneeb", "tarneeb-standard"),
    )
}
