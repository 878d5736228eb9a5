"""Keeping what the bots have played on disk, so that a restart does not play it again.

A result's recipe is its function and that function's positional arguments: rules, bots, sizes and a seed, all as values.
A cache that is missing, damaged or full only costs time.
"""

import hashlib
import pickle
import zlib
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache, update_wrapper
from importlib.metadata import version
from pathlib import Path
from typing import Generic, ParamSpec, TypeVar, cast

from trickbook.engine.core.compile_cache import cache_folder
from trickbook.engine.errors import TrickbookError
from trickbook.pipelines.cache import Cache, CacheKey
from trickbook.pipelines.files import replacing
from trickbook.pipelines.simulation.cluster import release

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MOST_BYTES = 200_000_000  # on disk, for all results together
_BYTES_A_WEIGHT = 100_000
_in_memory = Cache(600)


class by_recipe(Generic[Arguments, Result]):
    """Cache a function in memory and on disk. Its result must pickle, hold no translated text, and not be changed.

    Keyword arguments are no part of the recipe: they are for `workers` and `progress`, which change no result.
    """

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self._function = function
        update_wrapper(self, function)

    def __call__(self, *recipe: Arguments.args, **how: Arguments.kwargs) -> Result:
        if (result := self.kept(*recipe)) is not None:
            return result
        result, key = self._function(*recipe, **how), CacheKey(self._function, recipe)
        content = pickle.dumps((recipe, result))
        if file := _file_for(key):
            _save(file, content)
        return _in_memory.put(key, result, 1 + len(content) // _BYTES_A_WEIGHT)

    def kept(self, *recipe: Hashable) -> Result | None:
        """The result if it is there already, without playing anything."""
        key = CacheKey(self._function, recipe)
        if kept := _in_memory.get(key):
            return cast(Result, kept.result)
        if (file := _file_for(key)) and (content := _load(file)):
            stored_recipe, result = pickle.loads(content)
            if stored_recipe == recipe:  # two recipes may print alike, and so share a file
                return _in_memory.put(key, cast(Result, result), 1 + len(content) // _BYTES_A_WEIGHT)
        return None


def results_folder() -> Path | None:
    return Path(folder, "results") if (folder := cache_folder()) else None


@cache
def _code_version() -> str:
    """Any edit to the code that makes the results, or to the libraries that hold them, gives other files."""
    return " ".join([release(), *map(version, ("numpy", "pandas", "pyarrow"))])


def _file_for(key: CacheKey) -> Path | None:
    if folder := results_folder():
        name = f"{_code_version()} {key.function.__module__}.{key.function.__qualname__}{key.arguments!r}"
        return folder / f"{hashlib.sha256(name.encode()).hexdigest()[:32]}.pickle"
    return None


def _load(file: Path) -> bytes | None:
    with suppress(OSError, zlib.error):
        content = zlib.decompress(file.read_bytes())
        file.touch()  # so that it is among the last to be removed
        return content
    return None


def _save(file: Path, content: bytes) -> None:
    with suppress(OSError, TrickbookError):
        file.parent.mkdir(exist_ok=True)
        with replacing(file) as draft:
            draft.write_bytes(zlib.compress(content, level=0))  # for its checksum alone
        total = 0
        for each in sorted(file.parent.glob("*.pickle"), key=lambda each: -each.stat().st_mtime):
            if (total := total + each.stat().st_size) > MOST_BYTES:
                each.unlink()
