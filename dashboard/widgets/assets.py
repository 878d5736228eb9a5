from functools import cache
from pathlib import Path

ASSETS = Path(__file__).parents[1] / "assets"


@cache
def asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")
