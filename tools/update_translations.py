"""Bring data/locales/*.po in line with the source: new messages are added empty, and unused ones go.

python tools/update_translations.py
"""

from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
LOCALES = ROOT / "data" / "locales"
_KEYWORDS = {"tr": None, "later": None, "trn": (1, 2)}
_HEADER = "# Trickbook in {name}. Model-translated: corrections from players are welcome."


def messages_in_source() -> Catalog:
    found = Catalog()
    for layer in ("engine", "pipelines", "dashboard", "api"):
        for source in sorted((ROOT / layer).rglob("*.py")):
            for _, message, _, _ in extract_from_file("python", source, _KEYWORDS):
                if message:
                    found.add(message, locations=[(source.relative_to(ROOT).as_posix(), None)])
    return found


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
