"""Telling whether two copies of the code and its data are the same."""

import hashlib
from pathlib import Path


def folder_digest(folder: Path) -> str:
    """Of the names and contents of all its files, the bots' weights included. It is the same on every system."""
    digest = hashlib.sha256()
    for name in sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()):
        if not any(part.startswith(".") or part == "__pycache__" for part in name.split("/")):
            content = (folder / name).read_bytes().replace(b"\r\n", b"\n")  # as git may write it on Windows
            digest.update(f"{name} {len(content)} ".encode() + content)
    return digest.hexdigest()
