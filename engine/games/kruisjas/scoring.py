"""What a deal puts on the score sheet: a game point for reaching the goal, and another for every trick."""

from trickbook.engine.core.jit import inlined
from trickbook.engine.games.rulebook import Rulebook


@inlined
def kruisjas_score(rules: Rulebook, tricks: int, points: int) -> tuple[bool, int, int]:
    made, others_made = points >= rules.goal, rules.total_points - points >= rules.goal
    return made, int(made) + (tricks == rules.tricks), int(others_made) + (tricks == 0)
