"""Rule sets saved under a name, which then serve wherever a preset does."""

import re
from collections.abc import Mapping
from itertools import takewhile
from unicodedata import normalize

from trickbook.engine.errors import RulesError
from trickbook.engine.games.rules import PRESETS, Rules, parse_settings, unknown_rules
from trickbook.engine.language import listed, tr
from trickbook.pipelines.store.database import Store

_LONGEST_NAME = 40


class NameTakenError(RulesError):
    """Other house rules are saved under this name."""


def house_rules(store: Store) -> dict[str, Rules]:
    rows = store.rows("SELECT name, rules FROM house_rules ORDER BY name") if store.path.exists() else []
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
    words = name.lower().replace(",", " ").split()
    title = list(takewhile(lambda word: "=" not in word, words))
    saved = {} if _as_typed(" ".join(title)) in PRESETS else house_rules(store)
    # The longest name comes first, since house rules may be called Amsterdam Oost.
    for length in range(min(len(title), _LONGEST_NAME), 0, -1):
        if (known := _as_typed(" ".join(title[:length]))) in saved or known in PRESETS:
            settings = parse_settings(words[length:]) | dict(changes or {})
            return Rules.of(saved.get(known, known)).changed(settings)
    unknown = unknown_rules(" ".join(title or words[:1]), [*PRESETS, *saved])
    if store.path.exists():
        raise unknown
    cause = tr("House rules are kept in a database, and there is none at {path}.", path=store.path)
    raise RulesError(f"{unknown} {cause}")


def save_house_rules(store: Store, name: str, rules: Rules, *, replace: bool = False) -> str:
    """Return the name as it is to be typed. Other rules of that name are overwritten only with `replace`."""
    name = _as_typed(name)
    if not re.fullmatch(r"\w[\w-]*", name) or len(name) > _LONGEST_NAME:
        raise RulesError(tr("Name house rules with up to 40 letters, digits and hyphens, such as our-club."))
    if name in PRESETS:
        raise RulesError(tr("{name} is a preset. Give your house rules another name.", name=name))
    with store.write() as connection:
        if not replace and (old := house_rules(store).get(name, rules)) != rules:
            raise NameTakenError(
                tr("The name {name} is in use for other rules: {rules}.", name=name, rules=old.title)
            )
        connection.execute("DELETE FROM house_rules WHERE name = ?", [name])
        connection.execute("INSERT INTO house_rules VALUES (?, ?)", [name, rules.name])
    return name


def forget_house_rules(store: Store, name: str) -> None:
    """Deals that were played under them stay: each carries its rules in full."""
    if _as_typed(name) not in house_rules(store):
        raise RulesError(tr("No house rules are saved as “{name}”.", name=name[:40]))
    with store.write() as connection:
        connection.execute("DELETE FROM house_rules WHERE name = ?", [_as_typed(name)])


def _as_typed(name: str) -> str:
    return "-".join(normalize("NFC", name).lower().split())
