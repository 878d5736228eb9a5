"""Results that all sessions share until the database changes."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar, cast

from trickbook.pipelines.store.database import Store

Result = TypeVar("Result")


def cached(function: Callable[..., Result], store: Store, *arguments: Hashable) -> Result:
    """`function(store, *arguments)`. The result must hold no translated text, and must not be changed."""
    return cast(Result, _call(function, store, store.revision(), arguments))


@lru_cache(maxsize=512)
def _call(function: Callable[..., Any], store: Store, revision: str, arguments: tuple[Hashable, ...]) -> Any:
    return function(store, *arguments)
