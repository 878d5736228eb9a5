"""Bring data/locales/*.po in line with the source: new messages are added empty, and unused ones go.

python tools/update_translations.py
"""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "data" / "locales"
_FORMS = {"tr": 1, "later": 1, "trn": 2, "trc": 2}
_HEADER = "# Trickbook in {name}. Model-translated: corrections from players are welcome."


def messages_in_source() -> Catalog:
    found = Catalog()
    for layer in ("engine", "pipelines", "dashboard", "api"):
        for source in sorted((ROOT / layer).rglob("*.py")):
            for context, message in _messages(source):
                found.add(message, context=context, locations=[(source.relative_to(ROOT).as_posix(), None)])
    return found


def _messages(source: Path) -> Iterator[tuple[str | None, str | tuple[str, ...]]]:
    """From the syntax tree, because Babel's own extractor misses a call inside an f-string."""
    calls = [node for node in ast.walk(ast.parse(source.read_text("utf-8"))) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        forms = _FORMS.get(name := getattr(call.func, "id", ""), 0)
        texts = tuple(each.value for each in call.args[:forms] if isinstance(each, ast.Constant))
        if forms and len(texts) == forms and texts[0]:
            yield (texts[0], texts[1]) if name == "trc" else (None, texts if forms > 1 else texts[0])


def update(code: str, wanted: Catalog) -> Catalog:
    path = LOCALES / f"{code}.po"
    with path.open("rb") as file:
        catalogue = read_po(file, locale=code)
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.header_comment = _HEADER.format(name=catalogue.locale.english_name)
    with path.open("wb") as file:
        write_po(file, catalogue, width=None, no_location=True, ignore_obsolete=True)
    return catalogue


if __name__ == "__main__":
    template = messages_in_source()
    for path in sorted(LOCALES.glob("*.po")):
        empty = [
            message for message in update(path.stem, template) if message.id and not any(message.string or ())
        ]
        print(f"{path.name}: {len(empty)} of {len(template)} messages to translate")
