"""Rule sets saved under a name, which then serve wherever a preset does."""

import re
from collections.abc import Mapping

from trickbook.engine.errors import RulesError
from trickbook.engine.language import tr
from trickbook.engine.rules import PRESETS, Rules, parse_settings, unknown_rules
from trickbook.pipelines.store.database import Store


def house_rules(store: Store) -> dict[str, Rules]:
    if not store.path.exists():
        return {}
    with store.read() as connection:
        rows = connection.execute("SELECT name, rules FROM house_rules ORDER BY name").fetchall()
    return {name: Rules.of(rules) for name, rules in rows}


def find_rules(store: Store, name: str | Rules, changes: Mapping[str, object] | None = None) -> Rules:
    """A preset or house rules, with any `option=value` words after the name, and then `changes`."""
    if isinstance(name, Rules):
        return name.changed(changes or {})
    first, *settings = name.lower().replace(",", " ").split() or [""]
    saved = {} if first in PRESETS else house_rules(store)
    if first not in PRESETS and first not in saved:
        raise unknown_rules(first, [*PRESETS, *saved])
    return Rules.of(saved.get(first, first)).changed(parse_settings(settings) | dict(changes or {}))


def save_house_rules(store: Store, name: str, rules: Rules) -> str:
    """Save or replace house rules, and return the name as it is to be typed."""
    name = _as_typed(name)
    if not re.fullmatch(r"\w[\w-]{0,39}", name):
        raise RulesError(tr("Name house rules with up to 40 letters, digits and hyphens, such as our-club."))
    if name in PRESETS:
        raise RulesError(tr("{name} is a preset. Give your house rules another name.", name=name))
    with store.write() as connection:
        connection.execute("DELETE FROM house_rules WHERE name = ?", [name])
        connection.execute("INSERT INTO house_rules VALUES (?, ?)", [name, rules.name])
    return name


def forget_house_rules(store: Store, name: str) -> None:
    """Deals that were played under them stay: each carries its rules in full."""
    with store.write() as connection:
        if not connection.execute(
            "DELETE FROM house_rules WHERE name = ? RETURNING 1", [_as_typed(name)]
        ).fetchall():
            raise RulesError(tr("No house rules are saved as “{name}”.", name=name[:40]))


def _as_typed(name: str) -> str:
    return "-".join(name.lower().split())
