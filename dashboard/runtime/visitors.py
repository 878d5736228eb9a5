"""The visitors of a public server. A cookie tells who has only reloaded, and what they added goes when they have left."""

import asyncio
import re
import secrets
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from trickbook.dashboard.runtime.limits import PUBLIC
from trickbook.dashboard.runtime.users import User
from trickbook.engine.errors import TrickbookError
from trickbook.pipelines import cache
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.documents import has_documents

MOST_VISITORS = 100
MOST_TABS = 10  # of one visitor, or at one table
_REMEMBERED = 10_000  # expired visits, so that their visitors can be told


@dataclass(eq=False)
class Visitor(User):
    lost_data: bool = False  # on their last visit, and has yet to be told
    holds_place: bool = True  # also while away, if they have added something
    _scratch: tempfile.TemporaryDirectory[str] | None = None
    _first_revision: str | None = None
    _lock: threading.RLock = field(default_factory=threading.RLock)

    @property
    def folder(self) -> Path:
        with self._lock:
            self._scratch = self._scratch or tempfile.TemporaryDirectory(
                prefix="trickbook-visitor-", ignore_cleanup_errors=True
            )
            return Path(self._scratch.name)

    def own_store(self) -> Store:
        with self._lock:
            store = Store.at(self.folder / "own.duckdb")
            self._first_revision = self._first_revision or store.revision()
        return store

    def has_data(self) -> bool:
        if self._first_revision is None:
            return False
        try:
            return (store := self.own_store()).revision() != self._first_revision or has_documents(store)
        except TrickbookError:
            return True

    def delete_data(self) -> None:
        if self._scratch:
            cache.forget(self.folder)
            self._scratch.cleanup()


class Visitors:
    """Who is here or may come back, by the token in their cookie. Only the server's event loop uses this."""

    def __init__(self, absence: Callable[[], float]) -> None:
        self._absence = absence
        self._run = secrets.token_hex(4)  # the prefix of each token, which tells those from before a restart
        self._visitors: dict[str, Visitor] = {}
        self._away: dict[str, asyncio.Task[None]] = {}
        self._lost_data: dict[str, bool] = {}

    def token(self, cookie: str) -> str:
        return cookie if re.fullmatch("[0-9a-f]{40}", cookie) else self._run + secrets.token_hex(16)

    def find(self, token: str) -> Visitor | None:
        return self._visitors.get(token)

    def uploaded_bytes(self) -> int:
        return sum(sum(each.uploads.values()) for each in self._visitors.values())

    def has_room(self, token: str) -> bool:
        if (known := self.find(token)) and known.holds_place:
            return known.tabs < MOST_TABS
        return sum(each.holds_place for each in self._visitors.values()) < MOST_VISITORS

    def arrive(self, token: str) -> Visitor:
        if away := self._away.pop(token, None):
            away.cancel()
        if token not in self._visitors:
            lost_data = self._lost_data.pop(token, not token.startswith(self._run))
            self._visitors[token] = Visitor(PUBLIC, tabs=0, lost_data=lost_data)
        self._visitors[token].holds_place = True
        return self._visitors[token]

    def leave(self, token: str) -> None:
        if not self._visitors[token].is_here:
            self._away[token] = asyncio.create_task(self._wait_for_return(token))

    async def _wait_for_return(self, token: str) -> None:
        visitor = self._visitors[token]
        visitor.holds_place = await asyncio.to_thread(visitor.has_data)
        await asyncio.sleep(self._absence())
        del self._visitors[token], self._away[token]
        self._lost_data[token] = visitor.holds_place or visitor.lost_data
        if len(self._lost_data) > _REMEMBERED:
            del self._lost_data[next(iter(self._lost_data))]
        await asyncio.to_thread(visitor.delete_data)
