"""The languages that Trickbook speaks."""

import gettext
import io
from functools import cache

from trickbook.data import FOLDER
from trickbook.engine.games.options import bad_choice
from trickbook.engine.language import ENGLISH, Language, listed

LANGUAGES = {"en": "English", "nl": "Nederlands", "ar": "العربية"}


@cache
def language(code: str) -> Language:
    if code not in LANGUAGES:
        raise bad_choice("lang", code, listed(LANGUAGES))
    if code == "en":
        return ENGLISH
    # Arabic keeps Western digits and marks, as score sheets in the Levant mostly do.
    marks = (",", ".") if code == "nl" else (".", ",")
    return Language(code, _catalogue(code), code == "ar", *marks)


def _catalogue(code: str) -> gettext.GNUTranslations:
    """Compiled as it is loaded, so that no binary file can fall behind its source."""
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (FOLDER / "locales" / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
