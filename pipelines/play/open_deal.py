"""The deal that a match against bots is in.

Its moves are kept in a small file beside the database, since a write to that would hold up each card and empty every cache.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path

import filelock
import orjson

from trickbook.engine.errors import IllegalError
from trickbook.engine.games.match import is_finished
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import game_of
from trickbook.engine.seated_bots import SeatedBots
from trickbook.engine.state import State
from trickbook.engine.trials.situation import dice_for
from trickbook.pipelines.files import replacing
from trickbook.pipelines.play.matches import PERSON, PracticeMatch, store_deal
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.strategy.question import AdviceRequest
from trickbook.pipelines.words.written_bots import written_bots

_KEPT = ("number", "moves", "attempt", "helped", "hinted", "deal_id")
_MOST_FILES = 50


@dataclass(frozen=True)
class OpenDeal:
    """The person is in turn, unless it is over."""

    match: PracticeMatch
    number: int
    moves: tuple[int, ...] = ()
    attempt: int = 0  # raised whenever moves are undone, so that a late tap cannot land in another position
    helped: bool = False
    hinted: bool = False  # at this move
    deal_id: int | None = None  # once it is stored

    @cached_property
    def states(self) -> list[State]:
        """Before each move, and after the last."""
        return list(accumulate(self.moves, State.after, initial=self.match.dealt(self.number)))

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def own_moves(self) -> list[int]:
        """The places in `moves` of those that the person made."""
        return [index for index, state in enumerate(self.states[:-1]) if is_persons_turn(state)]

    @property
    def is_repeat(self) -> bool:
        """Whether these cards have a result already, and are being played again."""
        return self.deal_id is None and self.number <= len(self.match.deals)

    def after(self, move: int) -> "OpenDeal":
        self.state.after(move)
        return replace(self, moves=(*self.moves, move), hinted=False)

    def with_hint(self) -> "OpenDeal":
        return self if self.state.is_over else replace(self, helped=True, hinted=True)

    def taken_back(self) -> "OpenDeal":
        """To the person's last real choice."""
        chosen = [index for index in self.own_moves if len(self.states[index].legal_moves) > 1]
        if self.state.is_over or not self.own_moves:
            return self
        return self._rewound(chosen[-1] if chosen else self.own_moves[0])

    def again(self) -> "OpenDeal":
        return self._rewound(0) if self.state.is_over else self

    def next_deal(self) -> "OpenDeal":
        waits = self.match.is_finished or self.number > len(self.match.deals)
        return self if waits else OpenDeal(self.match, self.number + 1)

    def _rewound(self, moves: int) -> "OpenDeal":
        return OpenDeal(self.match, self.number, self.moves[:moves], self.attempt + 1, helped=True)


def is_persons_turn(state: State) -> bool:
    return state.turn == PERSON and not (state.is_over or state.is_drawing)


def bots_move(bot: str, state: State) -> int:
    """The same position always gets the same move, so a take-back or a restart changes nothing that the bots do."""
    dice = dice_for(len(state.calls) + len(state.plays), state.hands[state.turn])
    return int(SeatedBots(written_bots(bot), state.rules, dice).move(state))


def may_end_match(state: State) -> bool:
    reach, table = game_of(state.rules).scale.lead_step, state.table
    return is_finished(rulebook(state.rules), table.deals_played + 1, *(table.totals + reach))


def question_at(state: State) -> AdviceRequest:
    """For the advisor, who sees what the person sees. Near the end of a match a call is about winning that."""
    return AdviceRequest(state.seen_by(PERSON), for_match=state.is_calling and may_end_match(state))


def open_deal(store: Store, match: PracticeMatch) -> OpenDeal:
    """A file that is missing, or that does not fit the database, only means that the deal starts afresh."""
    stored = len(match.deals)
    with suppress(OSError, ValueError, TypeError, KeyError, IllegalError):
        kept = orjson.loads(_file(store, match).read_bytes())
        found = OpenDeal(match, **kept | {"moves": tuple(kept["moves"])})
        if found.number - stored in (0, found.deal_id is None) and found.state.is_over == bool(found.deal_id):
            return found
    return _answered(OpenDeal(match, stored + (not match.is_finished), helped=match.is_finished))


def change_deal(
    store: Store, load: Callable[[], PracticeMatch], change: Callable[[OpenDeal], OpenDeal]
) -> None:
    """Make a change, let the bots answer, and store the deal if that ends it. Other tabs wait their turn."""
    with filelock.FileLock(_folder(store) / "lock"):
        old = open_deal(store, load())
        if (new := change(old)) is old:
            return
        new, match = _answered(new), old.match
        if new.state.is_over:
            deal_id = store_deal(store, match.source_id, new.number, new.state, helped=new.helped)
            new = replace(new, deal_id=deal_id)
        with replacing(_file(store, match)) as draft:
            draft.write_bytes(orjson.dumps({name: getattr(new, name) for name in _KEPT}))
        oldest_first = sorted(_folder(store).glob("*.json"), key=lambda path: path.stat().st_mtime)
        for stale in oldest_first[:-_MOST_FILES]:
            stale.unlink()


def _answered(deal: OpenDeal) -> OpenDeal:
    state, moves = deal.state, deal.moves
    while not (state.is_over or is_persons_turn(state)):
        moves = (*moves, bots_move(deal.match.written_bot, state))
        state = state.after(moves[-1])
    return deal if moves == deal.moves else replace(deal, moves=moves)


def _folder(store: Store) -> Path:
    return Path(f"{store.path}.play")


def _file(store: Store, match: PracticeMatch) -> Path:
    """Not named by an id, which a restored backup can give to another match."""
    return _folder(store) / f"{match.seed}.json"
