"""Rule sets saved under a name, which then serve wherever a preset does."""

import re
from collections.abc import Mapping

from trickbook.engine.errors import RulesError
from trickbook.engine.games.rules import PRESETS, Rules, parse_settings, unknown_rules
from trickbook.engine.language import listed, tr
from trickbook.pipelines.store.database import Store


class NameTakenError(RulesError):
    """Other house rules are saved under this name."""


def house_rules(store: Store) -> dict[str, Rules]:
    if not store.path.exists():
        return {}
    with store.read() as connection:
        rows = connection.execute("SELECT name, rules FROM house_rules ORDER BY name").fetchall()
    return {name: Rules.of(rules) for name, rules in rows}


def rules_title(rules: Rules, saved: Mapping[str, Rules], *, spelt_out: bool = False) -> str:
    """What a reader sees of these rules: the name that they have in `saved`, or else their own title.

    `spelt_out` adds what the name stands for, for readers outside the club.
    """
    names = listed(name for name, each in saved.items() if each == rules)
    if not names:
        return rules.title
    # Rules that equal a preset are still that preset, in the demo and in other people's logs too.
    return f"{names}: {rules.title}" if spelt_out or not rules.changes else names


def find_rules(store: Store, name: str | Rules, changes: Mapping[str, object] | None = None) -> Rules:
    """A preset or house rules, with any `option=value` words after the name, and then `changes`."""
    if isinstance(name, Rules):
        return name.changed(changes or {})
    first, *settings = name.lower().replace(",", " ").split() or [""]
    saved = {} if first in PRESETS else house_rules(store)
    if first not in PRESETS and first not in saved:
        raise unknown_rules(first, [*PRESETS, *saved])
    return Rules.of(saved.get(first, first)).changed(parse_settings(settings) | dict(changes or {}))


def save_house_rules(store: Store, name: str, rules: Rules, *, replace: bool = False) -> str:
    """Return the name as it is to be typed. Other rules of that name give way only to `replace`."""
    name = _as_typed(name)
    if not re.fullmatch(r"\w[\w-]{0,39}", name):
        raise RulesError(tr("Name house rules with up to 40 letters, digits and hyphens, such as our-club."))
    if name in PRESETS:
        raise RulesError(tr("{name} is a preset. Give your house rules another name.", name=name))
    with store.write() as connection:
        taken = connection.execute("SELECT rules FROM house_rules WHERE name = ?", [name]).fetchone()
        if taken and not replace and (old := Rules.of(taken[0])) != rules:
            raise NameTakenError(
                tr("The name {name} is in use for other rules: {rules}.", name=name, rules=old.title)
            )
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
