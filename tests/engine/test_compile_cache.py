"""These tests also fail if numba changes the private classes that the cache builds on."""

import errno
import os
import shutil
import time
from pathlib import Path

import pytest
from numba.core import caching

from trickbook.engine.core import compile_cache
from trickbook.engine.core.digest import folder_digest
from trickbook.engine.core.jit import compiled


def double(number):
    return 2 * number


def loaded_from_disk():
    function = compiled(double)
    assert function(21) == 42
    return bool(function.stats.cache_hits)


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("TRICKBOOK_CACHE", str(tmp_path / "cache"))
    compile_cache.cache_folder.cache_clear()
    yield tmp_path / "cache"
    compile_cache.cache_folder.cache_clear()


DAMAGES = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
    "a hole in the middle": lambda content: content[:200] + bytes(40) + content[240:],
}


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_cache_is_made_again(root, files, damage):
    assert not loaded_from_disk()
    [file] = root.rglob(files)
    file.write_bytes(DAMAGES[damage](file.read_bytes()))
    assert not loaded_from_disk()
    assert loaded_from_disk()


def test_a_full_disk_only_costs_time(root, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(caching.IndexDataCacheFile, "_save_data", full)
    assert [loaded_from_disk(), loaded_from_disk()] == [False, False]


def test_without_its_folder_no_other_cache_is_used(root):
    root.write_text("a file where the folder should be")
    assert [loaded_from_disk(), loaded_from_disk()] == [False, False]


def test_only_caches_that_nobody_has_used_lately_are_pruned(root):
    def make(name, touched, read):
        index = root / "compiled" / name / "core" / "deal.nbi"
        index.parent.mkdir(parents=True)
        index.touch()
        os.utime(index, (time.time() - read * 86_400, 0))
        os.utime(index.parents[1], (0, time.time() - touched * 86_400))
        return index

    unused = make("a" * 16, touched=30, read=30)
    kept = [make("b" * 16, touched=2, read=30), make("c" * 16, touched=30, read=2), make("notes", 30, 30)]
    loaded_from_disk()
    assert not unused.parents[1].exists()
    assert all(index.exists() for index in kept)


def test_other_weights_get_another_cache(root, tmp_path, monkeypatch):
    engine, ours = tmp_path / "engine", compile_cache.cache_folder()
    shutil.copytree(Path(compile_cache.__file__).parents[1], engine, ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(compile_cache, "__file__", str(engine / "core" / "compile_cache.py"))
    assert compile_cache.cache_folder.__wrapped__() == ours
    shutil.copy(engine / "bots/veteran/tarneeb.npz", engine / "bots/veteran/klaverjassen.npz")
    assert compile_cache.cache_folder.__wrapped__() != ours


def test_the_digest_is_of_names_and_contents_and_the_same_on_every_system(tmp_path):
    (tmp_path / "rules.py").write_bytes(b"a\nb\n")
    before = folder_digest(tmp_path)
    (tmp_path / "rules.py").write_bytes(b"a\r\nb\r\n")
    (tmp_path / ".DS_Store").touch()
    assert folder_digest(tmp_path) == before
    (tmp_path / "rules.py").rename(tmp_path / "other.py")
    assert folder_digest(tmp_path) != before


def test_loading_marks_the_cache_as_used(root):
    loaded_from_disk()
    os.utime(compile_cache.cache_folder(), (0, 0))
    assert loaded_from_disk()
    assert Path(compile_cache.cache_folder()).stat().st_mtime > time.time() - 60
