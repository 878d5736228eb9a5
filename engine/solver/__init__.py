"""Best play with open cards.

A value is the makers' final score less the defenders'. In Tarneeb it is the bidders' total tricks.
"""

from trickbook.engine.core.deal import Deal
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.games.switch import outcome
from trickbook.engine.language import tr
from trickbook.engine.solver.klaverjas import KlaverjasSolver
from trickbook.engine.solver.tarneeb import TarneebSolver, check_tarneeb
from trickbook.engine.state import State


def check_solvable(rules: Rules) -> None:
    """Raise a `TrickbookError` that says why, if deals under these rules cannot be solved here."""
    if game_of(rules).solver == "tricks":
        check_tarneeb(rules)
    elif rules.has_bids and rules.options["nat_bonus"]:
        raise UsageError(
            tr("An auction with nat_bonus cannot be solved: the solver does not weigh that bonus there.")
        )


def positions(rules: Rules, deal: Deal) -> list[State]:
    """The position before each recorded play of a deal, and the one after the last."""
    found = [State.before_calls(rules, deal).with_contract(deal.maker, deal.trump, deal.bid)]
    _check_open(found[0])
    for card in deal.plays[: deal.cards_played]:
        found.append(found[-1].after(card))
    return found


def _check_open(position: State) -> None:
    """Refuse what would make a solver read past its cards."""
    rules, table, hands = position.rules, position.table, position.hands
    whole = hands[0] | hands[1] | hands[2] | hands[3] == game_of(rules).pack and all(
        hand.bit_count() == rules.tricks and not table.gone_from[seat] & ~hand
        for seat, hand in enumerate(hands)
    )
    if not whole or UNKNOWN in (table.maker, table.trump) or (rules.has_bids and table.bid == UNKNOWN):
        raise UsageError(tr("A deal can be solved only when all four hands and the contract are known."))


def scores_of(position: State, value: int) -> tuple[int, int]:
    """A solver's value as the makers' score and the defenders'. Of card points it tells only the difference."""
    if game_of(position.rules).solver == "tricks":
        return outcome(rulebook(position.rules), int(position.table.bid), int(value), 0, (0, 0))[1:]
    return max(0, int(value)), max(0, -int(value))


class Solver:
    """It has a memory of its own, so use one for each thread and keep it for many positions."""

    def __init__(self) -> None:
        self._klaverjas, self._tarneeb = KlaverjasSolver(), TarneebSolver()

    def made(self, position: State) -> bool:
        """Whether the makers can make their contract against any defence."""
        return self._for(position).made(position)

    def value(self, position: State) -> int:
        return self._for(position).value(position)

    def outcome(self, position: State) -> tuple[bool, int, int]:
        """Whether the makers make it, their score and the defenders'. All roem counts for the side that is ahead."""
        game, value = game_of(position.rules), self.value(position)
        makers, defenders = scores_of(position, value)
        if game.solver == "tricks":
            return bool(value >= position.table.bid), makers, defenders
        made = value > 0 or (position.rules.has_bids and self.made(position))
        shared = max(0, game.total_points - abs(value)) // 2 if made and not game.goal else 0
        return made, makers + shared, defenders + shared

    def card_values(self, position: State) -> dict[int, int]:
        """The value after each legal card. The makers' best card has the highest, a defender's the lowest."""
        return self._for(position).card_values(position)

    def _for(self, position: State) -> KlaverjasSolver | TarneebSolver:
        check_solvable(position.rules)
        _check_open(position)
        return self._tarneeb if game_of(position.rules).solver == "tricks" else self._klaverjas
