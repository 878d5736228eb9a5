"""Things that the tests need from outside the project: other programs' results, and a browser."""

import json
import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def missing(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def reference_file(name):
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        missing(f"the reference file {name} is not in ../shared/data")
    return path


def reference_lines(name):
    return [json.loads(line) for line in reference_file(name).read_text().splitlines()]


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    found = os.environ.get("BROWSER_PATH") or next(filter(None, map(shutil.which, names)), None)
    return found or missing("no Chromium or Chrome on PATH or in BROWSER_PATH")
