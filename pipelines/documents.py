"""Guides and notebooks: a title and a list of items, written as a versioned TOML file."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, is_dataclass, replace
from typing import Any, Generic, Protocol, TypeVar

import tomli_w

from trickbook.engine.errors import TrickbookError, UnreadableError
from trickbook.engine.language import later, listed, number, spoken, tr

VERSION = 1
MOST_ITEMS, MOST_BYTES = 200, 1_000_000

Item = TypeVar("Item")
Value = TypeVar("Value")
_TYPES = {str: later("text"), int: later("a whole number"), dict: later("a table"), list: later("a list")}


@dataclass(frozen=True)
class Document(Generic[Item]):
    title: str
    items: tuple[Item | str, ...] = ()  # text is Markdown


class InLanguages(str):
    """A text in its reader's language, which remembers the others so that they are written again."""

    by_language: dict[str, str]

    @staticmethod
    def of(by_language: dict[str, str]) -> "InLanguages":
        text = InLanguages(by_language.get(spoken().code, next(iter(by_language.values()))))
        text.by_language = by_language
        return text


def with_other_languages(old: object, new: Any) -> Any:
    """An edit of a text, or of an item's texts, changes the editor's language alone."""
    if isinstance(old, InLanguages) and isinstance(new, str):
        return old if new == old else InLanguages.of(old.by_language | {spoken().code: str(new)})
    if is_dataclass(new) and not isinstance(new, type) and isinstance(old, type(new)):
        texts = {name: text for name, text in vars(old).items() if isinstance(text, InLanguages)}
        return replace(new, **{name: with_other_languages(texts[name], getattr(new, name)) for name in texts})
    return new


class Fields:
    """A TOML table that may hold only the `known` keys."""

    def __init__(self, table: object, *known: str) -> None:
        if not isinstance(table, dict):
            raise UnreadableError(tr("{name} must be {kind}.", name=str(table)[:40], kind=tr(_TYPES[dict])))
        for key in sorted(table.keys() - set(known)):
            message = later("“{name}” has no meaning here. Choose from: {choices}.")
            raise UnreadableError(tr(message, name=key[:40], choices=listed(known)))
        self._table = table

    def get(self, key: str, kind: type[Value]) -> Value | None:
        value = self._table.get(key)
        if value is not None and type(value) is not kind:
            raise UnreadableError(tr("{name} must be {kind}.", name=key, kind=tr(_TYPES[kind])))
        return value

    def need(self, key: str, kind: type[Value]) -> Value:
        value = self.get(key, kind)
        if value is None:
            raise UnreadableError(tr("{name} is missing.", name=key))
        return value

    def words(self, key: str) -> str | None:
        """Text, or a table of it by language, from which the reader's is taken if it is there."""
        value = self._table.get(key)
        if isinstance(value, dict) and value:
            return InLanguages.of(
                {code: Fields({key: text}, key).need(key, str) for code, text in value.items()}
            )
        return self.get(key, str)


class FileFormat(Protocol[Item]):
    @property
    def name(self) -> str: ...
    def read(self, content: bytes, file_name: str) -> Document[Item]: ...
    def write(self, document: Document[Item]) -> str: ...


@dataclass(frozen=True)
class Kind(Generic[Item]):
    name: str
    keys: tuple[str, ...]  # of an item that is not text, which must have the first
    read_item: Callable[[Fields], Item]
    write_item: Callable[[Item], dict[str, Any]]  # whatever is None is left out

    def read(self, content: bytes, file_name: str) -> Document[Item]:
        with placed(file_name):
            fields, items = Fields(read_toml(content, self.name), "format", "version", "title", "item"), []
            tables = fields.get("item", list) or []
            _check_size(len(tables), len(content))
            for index, each in enumerate(tables, 1):
                with placed(tr("item {number}", number=index)):
                    items.append(self._item(each))
            return Document(fields.words("title") or "", tuple(items))

    def write(self, document: Document[Item]) -> str:
        head = {"format": f"trickbook-{self.name}", "version": VERSION, "title": _written(document.title)}
        parts = [tomli_w.dumps(head)]
        for item in document.items:
            table = {"text": item} if isinstance(item, str) else self.write_item(item)
            given = {key: _written(value) for key, value in table.items() if value is not None}
            # Written as the table [item], so that its own tables come out as [item.name].
            written = tomli_w.dumps({"item": given}, multiline_strings=True)
            parts.append("[[item]]\n" + written.removeprefix("[item]\n"))
        text = "\n".join(parts)
        _check_size(len(document.items), len(text.encode()))
        return text

    def _item(self, table: object) -> Item | str:
        fields = Fields(table, "text", *self.keys)
        text = fields.words("text")
        if (text is None) == (fields.get(self.keys[0], str) is None):
            raise UnreadableError(
                tr("Give it either {first} or {second}.", first="text", second=self.keys[0])
            )
        if text is None:
            return self.read_item(fields)
        Fields(table, "text")
        return text


def read_toml(content: bytes, kind: str) -> dict[str, Any]:
    """A file of this kind, in a version that is known."""
    table = _parsed(content)
    if table.get("format") != f"trickbook-{kind}":
        message = later("It is not the right kind of file: it lacks the line {line}.")
        raise UnreadableError(tr(message, line=f'format = "trickbook-{kind}"'))
    version = Fields(table, *table).need("version", int)
    if not 1 <= version <= VERSION:
        message = later(
            "It has version {version}, and this Trickbook reads up to {known}. Upgrade to open it."
        )
        raise UnreadableError(tr(message, version=version, known=VERSION))
    return table


@contextmanager
def placed(place: str) -> Iterator[None]:
    """Put the place in front of an error's message."""
    try:
        yield
    except TrickbookError as error:
        raise UnreadableError(f"{place}: {error}") from None


def _written(value: object) -> object:
    return value.by_language if isinstance(value, InLanguages) else value


def _parsed(content: bytes) -> dict[str, Any]:
    _check_size(0, len(content))
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise UnreadableError(tr("It cannot be read as TOML in UTF-8: {cause}", cause=error)) from None


def _check_size(items: int, size: int) -> None:
    if items > MOST_ITEMS or size > MOST_BYTES:
        raise UnreadableError(
            tr(
                "A guide or notebook can have {items} items and {size} bytes.",
                items=MOST_ITEMS,
                size=number(MOST_BYTES),
            )
        )
