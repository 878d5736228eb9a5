"""Telling whether two copies of the code and its data are the same."""

import ast
import hashlib
from pathlib import Path

_TRANSLATORS = ("tr", "trn", "trc", "later")


def folder_digest(folder: Path) -> str:
    """Of the names and contents of all its files, the bots' weights included. It is the same on every system."""
    digest = hashlib.sha256()
    for name in sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()):
        if not any(part.startswith(".") or part == "__pycache__" for part in name.split("/")):
            content = (folder / name).read_bytes().replace(b"\r\n", b"\n")  # as git may write it on Windows
            digest.update(f"{name} {len(content)} ".encode() + content)
    return digest.hexdigest()


def code_digests(folder: Path, package: str) -> dict[str, str]:
    """For each module, a digest of its code and of all that it imports from `package`, directly or not.

    Comments, docstrings, layout and the sentences for users are left out, since they change no compiled code.
    """
    trees = {
        ".".join([package, *file.relative_to(folder).with_suffix("").parts]).removesuffix(
            ".__init__"
        ): ast.parse(file.read_bytes())
        for file in folder.rglob("[!.]*.py")
    }
    imports = {name: _imports(tree) & trees.keys() for name, tree in trees.items()}
    own = {name: hashlib.sha256(_without_prose(tree).encode()).digest() for name, tree in trees.items()}
    digests = {}
    for name in trees:
        reached = {name}
        while more := set().union(*(imports[each] for each in reached)) - reached:
            reached |= more
        digests[name] = hashlib.sha256(b"".join(own[each] for each in sorted(reached))).hexdigest()
    return digests


def _imports(tree: ast.Module) -> set[str]:
    found = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)}
    return found


def _without_prose(tree: ast.Module) -> str:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = node.body[ast.get_docstring(node) is not None :]
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _TRANSLATORS:
            node.args = [each for each in node.args if not isinstance(each, ast.Constant)]
    return ast.dump(tree)
