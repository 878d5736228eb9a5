"""Best play with open cards.

A value is the makers' final score less the defenders'. In Tarneeb it is the bidders' total tricks.
"""

from trickbook.engine.rules import Rules
from trickbook.engine.solver.klaverjas import KlaverjasSolver
from trickbook.engine.solver.position import Position, positions
from trickbook.engine.solver.tarneeb import TarneebSolver, check_tarneeb

__all__ = ["Position", "Solver", "check_solvable", "positions"]


def check_solvable(rules: Rules) -> None:
    """Raise a `TrickbookError` that says why, if deals under these rules cannot be solved here."""
    if rules.game == "tarneeb":
        check_tarneeb(rules)


class Solver:
    """It has a memory of its own, so use one for each thread and keep it for many positions."""

    def __init__(self) -> None:
        self._klaverjas, self._tarneeb = KlaverjasSolver(), TarneebSolver()

    def made(self, position: Position) -> bool:
        """Whether the makers can make their contract against any defence."""
        return self._for(position).made(position)

    def value(self, position: Position) -> int:
        return self._for(position).value(position)

    def card_values(self, position: Position) -> dict[int, int]:
        """The value after each legal card. The makers' best card has the highest, a defender's the lowest."""
        return self._for(position).card_values(position)

    def _for(self, position: Position) -> KlaverjasSolver | TarneebSolver:
        check_solvable(position.rules)
        position.check()
        return self._tarneeb if position.rules.game == "tarneeb" else self._klaverjas
