"""The one place where compiled code tells the games apart. Elsewhere it asks what a game has."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.masks import partner_of
from trickbook.engine.core.table import Table
from trickbook.engine.games.klaverjas.calls import klaverjas_call, klaverjas_calls
from trickbook.engine.games.klaverjas.game import KLAVERJASSEN
from trickbook.engine.games.klaverjas.legal import klaverjas_denied, klaverjas_legal
from trickbook.engine.games.klaverjas.scoring import klaverjas_score
from trickbook.engine.games.kruisjas.game import KRUISJASSEN
from trickbook.engine.games.kruisjas.legal import kruisjas_denied, kruisjas_legal
from trickbook.engine.games.kruisjas.scoring import kruisjas_score
from trickbook.engine.games.ranking import beaters
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.games.tarneeb.auction import tarneeb_call, tarneeb_calls
from trickbook.engine.games.tarneeb.game import TARNEEB
from trickbook.engine.games.tarneeb.legal import tarneeb_denied, tarneeb_legal
from trickbook.engine.games.tarneeb.scoring import tarneeb_score

Function = TypeVar("Function", bound=Callable[..., Any])

_KLAVERJAS, _KRUISJAS, _TARNEEB = range(3)
if list(GAMES.values()) != [KLAVERJASSEN, KRUISJASSEN, TARNEEB]:
    raise NotImplementedError(f"Each function in games/switch.py needs a branch for each of {list(GAMES)}.")


def for_each_game(function: Function) -> Function:
    """Compile a function of (game, ...) once for each game, so that the compiler drops what a game does not have."""

    def switch(game: int, *rest: Any) -> Any:
        if game == _KLAVERJAS:
            return body(_KLAVERJAS, *rest)
        if game == _TARNEEB:
            return body(_TARNEEB, *rest)
        return body(_KRUISJAS, *rest)

    body = inlined(function)
    # Compiled code is linked and cached by these names.
    switch.__module__, switch.__qualname__ = function.__module__, f"switch_{function.__name__}"
    return cast(Function, inlined(switch))


@compiled
def legal_calls(rules: Rulebook, table: Table) -> int:
    if rules.game == _KLAVERJAS:
        return klaverjas_calls(rules, table)
    return tarneeb_calls(rules, table) if rules.game == _TARNEEB else 0


@inlined
def hear_call(rules: Rulebook, table: Table, call: int) -> None:
    """Move the calling on."""
    if rules.game == _KLAVERJAS:
        klaverjas_call(rules, table, call)
    elif rules.game == _TARNEEB:
        tarneeb_call(rules, table, call)


@inlined
def legal_answers(
    game: int, rules: Rulebook, hand: int, trick: tuple[int, int, int], partner_wins: bool
) -> int:
    """Which of `hand` may be played to a trick, given as its trump, the suit led and the best card so far."""
    trump, led, best = trick
    if game == _KLAVERJAS:
        return klaverjas_legal(rules, hand, trump, led, beaters(_KLAVERJAS, trump, best), partner_wins)
    if game == _TARNEEB:
        return tarneeb_legal(rules, hand, trump, led)
    return kruisjas_legal(hand, trump, led)


@inlined
def denied_by(rules: Rulebook, table: Table, card: int) -> int:
    """The cards that would have made it illegal to play `card` to this trick, which has been led."""
    if rules.game == _KLAVERJAS:
        beating = beaters(_KLAVERJAS, table.trump, table.best)
        return klaverjas_denied(
            rules, card, table.trump, table.led, beating, table.winner == partner_of(table.turn)
        )
    if rules.game == _TARNEEB:
        return tarneeb_denied(rules, card, table.trump, table.led)
    return kruisjas_denied(card, table.trump, table.led)


@inlined
def outcome(
    rules: Rulebook, bid: int, tricks: int, points: int, roem: tuple[int, int]
) -> tuple[bool, int, int]:
    """From what the makers took: whether they made it, their score, and the defenders' score."""
    if rules.game == _KLAVERJAS:
        return klaverjas_score(rules, bid, tricks, points, roem)
    if rules.game == _TARNEEB:
        return tarneeb_score(rules, bid, tricks)
    return kruisjas_score(rules, tricks, points)
