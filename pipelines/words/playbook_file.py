"""Reading a playbook from its words or its TOML file, and keeping it as a document, like a guide."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from trickbook.engine.bots.settings import DEFAULT_BOT, Bot
from trickbook.engine.errors import UnreadableError, UsageError
from trickbook.engine.games.options import bad_choice
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, listed, number, tr
from trickbook.engine.words.conditions import MOST_RULES, MOST_TERMS
from trickbook.pipelines.documents import Document, Fields, FileFormat, placed, read_toml
from trickbook.pipelines.words.playbook import Playbook, PlaybookRule, Term
from trickbook.pipelines.words.reading import (
    Words,
    choice_names,
    read_choice,
    read_conditions,
    read_split,
)
from trickbook.pipelines.words.vocabulary import CHOICES, FEATURES, SUIT_AT_HAND, Choice, Feature

MOST_BYTES, MOST_CONDITIONS, MOST_POINTS = 50_000, 8, 999  # the last two in one rule, and for one term
LONGEST_TITLE = 200


def words_of(game: str) -> Words:
    """Those of any rules of the game, with `count`. No bot doubles, and a rule has one choice."""
    return Words(tr(GAMES[game].title), *_words_of(game))


@cache
def _words_of(game: str) -> tuple[dict[str, Feature], dict[str, Choice]]:
    forms = [Rules.of(preset) for preset in GAMES[game].presets]
    forms += [each.changed({"min_bid": 1}) for each in forms if each.has_bids and "min_bid" in each.options]
    features = {name: each for name, each in FEATURES.items() if any(map(each.applies, forms))}
    choices = {name: each for name, each in CHOICES.items() if any(map(each.applies, forms))}
    del features["choices"]
    return features | {"count": FEATURES["count"]}, choices


def count_words(game: str) -> Words:
    words, others = words_of(game), ("count", "decision", *SUIT_AT_HAND)
    return Words(
        tr("a count"), {name: each for name, each in words.features.items() if name not in others}, {}
    )


def read_rule(game: str, when: str, then: str) -> PlaybookRule:
    if len(re.findall("[<>=]+", when)) > MOST_CONDITIONS:
        raise UsageError(tr("A rule can have {count} conditions at most.", count=MOST_CONDITIONS))
    conditions, names = read_conditions(words_of(game), when), choice_names(then)
    return PlaybookRule(conditions, read_choice(words_of(game), names[0] if len(names) == 1 else then))


def read_term(game: str, what: str, points: object) -> Term:
    """`what` is one condition, or a feature that is a number."""
    found = read_split(count_words(game), what.strip() or "?")
    assert found is not None
    if not found.sign and (values := FEATURES[found.feature].values):
        message = later("{name} is not a number. Give points for one of its words, such as {example}.")
        raise UsageError(
            tr(message, name=found.feature, example=f'"{found.feature}={next(iter(values))}" = 2')
        )
    if type(points) is not int or abs(points) > MOST_POINTS:
        raise bad_choice(str(found), str(points), tr("{low} to {high}", low=-MOST_POINTS, high=MOST_POINTS))
    return Term(found, points)


def read_table(table: object) -> Playbook:
    fields = Fields(table, "format", "version", "title", "game", "base", "count", "rule")
    title, game = fields.words("title") or "", fields.need("game", str).lower()
    if game not in GAMES:
        raise bad_choice("game", game, listed(GAMES))
    terms, tables = fields.get("count", dict) or {}, fields.get("rule", list) or []
    if len(terms) > MOST_TERMS or len(tables) > MOST_RULES or len(title) > LONGEST_TITLE:
        raise too_large()
    with placed("base"):
        base = Bot.of(fields.get("base", str) or DEFAULT_BOT)
        if base.quick_bot != base.base:
            raise UsageError(
                tr("The expert is too slow to play out thousands of deals. Choose a quicker bot.")
            )
    with placed("count"):
        count = tuple(read_term(game, what, points) for what, points in terms.items())
        _check_distinct(count)
    rules = []
    for place, each in enumerate(tables, 1):
        with placed(tr("rule {number}", number=place)):
            given = Fields(each, "when", "then")
            rules.append(read_rule(game, given.get("when", str) or "", given.need("then", str)))
            if not count and any(condition.feature == "count" for condition in rules[-1].when):
                raise UsageError(tr("It asks for the count, but the playbook counts nothing."))
    return Playbook(title, game, base.name, count, tuple(rules))


def read_playbook(content: bytes, file_name: str) -> Playbook:
    with placed(file_name):
        if len(content) > MOST_BYTES:
            raise too_large()
        return read_table(read_toml(content, "playbook"))


def open_playbook(path: Path) -> Playbook:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UnreadableError(f"{path}: {error.strerror}") from None
    return read_playbook(content, str(path))


def _check_distinct(count: tuple[Term, ...]) -> None:
    for place, term in enumerate(count):
        if any(term.what == earlier.what for earlier in count[:place]):
            raise UsageError(tr("{name} is counted twice.", name=term.what))


def too_large() -> UnreadableError:
    message = later(
        "A playbook can have {rules} rules, {terms} terms in its count, a title of {letters} characters and {size} bytes."
    )
    sizes = {"rules": MOST_RULES, "terms": MOST_TERMS, "letters": LONGEST_TITLE, "size": number(MOST_BYTES)}
    return UnreadableError(tr(message, **sizes))


class Heading(NamedTuple):
    """The first item of a playbook as a document. The others are its rules."""

    game: str
    base: str = DEFAULT_BOT
    terms: tuple[Term, ...] = ()  # of the count


PlaybookItem: TypeAlias = Heading | PlaybookRule


def as_document(playbook: Playbook) -> Document[PlaybookItem]:
    return Document(playbook.title, (Heading(playbook.game, playbook.base, playbook.count), *playbook.rules))


def from_document(document: Document[PlaybookItem]) -> Playbook:
    """Checked as a file is, so that nothing is saved which would not open."""
    heading, *rules = document.items
    if not isinstance(heading, Heading) or not all(isinstance(each, PlaybookRule) for each in rules):
        raise UsageError(tr("That was changed in another tab in the meantime. Look at it again first."))
    _check_distinct(heading.terms)
    ruled = tuple(each for each in rules if isinstance(each, PlaybookRule))
    return read_table(Playbook(document.title, heading.game, heading.base, heading.terms, ruled).table)


class _PlaybookFormat:
    name = "playbook"

    def read(self, content: bytes, file_name: str) -> Document[PlaybookItem]:
        return as_document(read_playbook(content, file_name))

    def write(self, document: Document[PlaybookItem]) -> str:
        text = from_document(document).to_toml()
        if len(text.encode()) > MOST_BYTES:
            raise too_large()
        return text


PLAYBOOK: FileFormat[PlaybookItem] = _PlaybookFormat()
