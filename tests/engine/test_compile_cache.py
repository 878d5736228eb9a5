"""These tests also fail if numba changes the private classes that the compiler builds on."""

import errno
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from trickbook.engine.core import compile_cache
from trickbook.engine.core.digest import code_digests, folder_digest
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
    monkeypatch.setattr(
        compile_cache, "code_digests", lambda *_: {}
    )  # slow, and these functions are not in it
    compile_cache.cache_folder.cache_clear()
    yield tmp_path / "cache"
    compile_cache.cache_folder.cache_clear()


DAMAGES = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
    "a hole in the middle": lambda content: content[:200] + bytes(40) + content[240:],
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_cache_is_made_again(root, damage):
    assert not loaded_from_disk()
    [file] = root.glob("*/code/*")
    file.write_bytes(DAMAGES[damage](file.read_bytes()))
    assert not loaded_from_disk()
    assert loaded_from_disk()


def test_a_full_disk_only_costs_time(root, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full)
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
    old_code, new_code = (root / "compiled" / "code" / name for name in ("old", "new"))
    old_code.parent.mkdir()
    for file, days in ((old_code, 30), (new_code, 2)):
        file.touch()
        os.utime(file, (0, time.time() - days * 86_400))
    loaded_from_disk()
    assert not unused.parents[1].exists()
    assert (old_code.exists(), new_code.exists()) == (False, True)
    assert all(index.exists() for index in kept)


def test_other_weights_get_another_cache(root, tmp_path, monkeypatch):
    engine, ours = tmp_path / "engine", compile_cache.cache_folder()
    shutil.copytree(Path(compile_cache.__file__).parents[1], engine, ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(compile_cache, "_ENGINE", engine)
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
    used = [Path(compile_cache.cache_folder()), *root.glob("*/code/*")]
    for path in used:
        os.utime(path, (0, 0))
    compile_cache._module_digests.cache_clear()  # as in a new process
    assert loaded_from_disk()
    assert [path.stat().st_mtime > time.time() - 60 for path in used] == [True, True]


def test_a_modules_digest_follows_its_code_and_imports_but_not_its_prose(tmp_path):
    (tmp_path / "bot.py").write_text("from game.table import LIMIT\n")
    (tmp_path / "table.py").write_text("from game import rules\n")
    (tmp_path / "other.py").write_text("import math\n")

    def with_rules(source):
        (tmp_path / "rules.py").write_text(source)
        return code_digests(tmp_path, "game")

    before = with_rules('def limit():\n    return 8, tr("Too many.", count=1)\n')
    assert before == with_rules(
        '"""Rules."""\n\n\ndef limit():\n    """Doc."""\n    return (8, tr("No more!", count=1))  # why\n'
    )
    after = with_rules('def limit():\n    return 9, tr("Too many.", count=1)\n')
    assert {name for name in before if before[name] == after[name]} == {"game.other"}


PROBE = """
import sys, types
sys.modules["trickbook"] = package = types.ModuleType("trickbook")
package.__path__ = [sys.argv[1]]
from trickbook.engine.games.hands import side_aces
assert side_aces.py_func.__code__.co_filename.startswith(sys.argv[1])
print(side_aces(1 << 12, 3), bool(side_aces.stats.cache_hits))
"""


def test_editing_prose_costs_no_compile_and_editing_a_callee_does(root, tmp_path):
    engine = tmp_path / "engine"
    shutil.copytree(Path(compile_cache.__file__).parents[1], engine, ignore=shutil.ignore_patterns("*.pyc"))

    def run_after(*edits):
        for name, old, new in edits:
            source = (engine / name).read_text("utf-8")
            assert old in source
            (engine / name).write_text(source.replace(old, new), "utf-8")
        return subprocess.check_output([sys.executable, "-B", "-c", PROBE, tmp_path], text=True).split()

    assert run_after() == ["1", "False"]
    assert run_after(
        ("games/hands.py", "import numpy", "# A comment that moves every line.\nimport numpy"),
        ("core/masks.py", "Compiled arithmetic", "Sums"),
        ("games/tarneeb/game.py", "Duty to trump", "Having to trump"),
    ) == ["1", "True"]
    assert run_after(("core/masks.py", "ONE_SUIT << SUIT_WIDTH * suit", "ONE_SUIT")) == ["0", "False"]
