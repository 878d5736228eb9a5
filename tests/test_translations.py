import re
import runpy
import string

import pytest
from babel.messages.pofile import read_po

from support.outside import ROOT
from trickbook.engine.language import listed, number, percent, speaking, tr, trn
from trickbook.pipelines.languages import LANGUAGES, language


@pytest.fixture(scope="module")
def messages():
    found = runpy.run_path(str(ROOT / "tools" / "update_translations.py"))["messages_in_source"]()
    return [message for message in found if message.id]


def forms(texts):
    return [texts] if isinstance(texts, str) else list(texts)


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("code", [code for code in LANGUAGES if code != "en"])
def test_every_message_is_translated_with_its_placeholders(code, messages):
    with (ROOT / "data" / "locales" / f"{code}.po").open("rb") as file:
        catalogue = read_po(file)
    assert len(messages) > 500
    faulty = []
    for message in messages:
        found, wanted = catalogue.get(message.id, message.context), placeholders(forms(message.id)[-1])
        # A plural form may spell its count out, as Arabic does for one and two.
        optional = {"count"} if message.pluralizable else set()
        translations = forms(found.string) if found and not found.fuzzy else [""]
        if not all(text and wanted - optional <= placeholders(text) <= wanted for text in translations):
            faulty.append(message.id)
    assert faulty == [], "run tools/update_translations.py, and translate these"


def test_an_arabic_text_that_only_joins_others_reads_from_the_right(messages):
    """The parts are isolated, so without a letter or a mark of its own it would run from the left inside another text."""
    catalogue = language("ar").catalogue
    texts = [catalogue.gettext(each.id) for each in messages if not each.pluralizable and not each.context]
    assert [
        text for text in texts if text.count("{") > 1 and not re.search("[\u0621-\u064a\u200f]", text)
    ] == []


def test_numbers_and_the_players_own_words():
    assert tr("player {name}", name="Chloë") == "player Chloë"
    assert tr("player {name}", name="رامي") == "player \u2068رامي\u2069"
    with speaking(language("nl")):
        assert (number(-1234.5, 1), percent(0.125, 1), tr("Trump")) == ("−1.234,5", "12,5%", "Troef")
        assert trn("{count} deal", "{count} deals", 2) == "2 spellen"
    with speaking(language("ar")):
        assert (tr("Tarneeb"), tr("Kaboot")) == ("طرنيب", "كبوت")
        assert number(-7) == "\u2066−7\u2069"
        assert "\u2068Rami\u2069" in tr("player {name}", name="Rami")
        assert listed(["Rami", "Lina"]).startswith("\u200f") and not listed([])
