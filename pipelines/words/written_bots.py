"""Bots in a text that needs no database or file: their names, and a playbook's whole contents as JSON.

A chart's options and a guide keep bots in this form, so that no later edit of a playbook changes them.
"""

import json
import tomllib
from functools import lru_cache

from trickbook.engine.bots.settings import Bot, Lineup
from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.documents import placed
from trickbook.pipelines.words.playbook import Playbook
from trickbook.pipelines.words.playbook_file import MOST_BYTES, read_table, too_large


def is_written_out(text: str) -> bool:
    return text.lstrip().startswith(("{", "["))


def write_bots(bots: Lineup) -> str:
    if not (bots.a.source or bots.b.source):
        return bots.name
    each = [tomllib.loads(bot.source) if bot.source else bot.name for bot in dict.fromkeys((bots.a, bots.b))]
    return json.dumps(each if each[1:] else each[0], ensure_ascii=False)


@lru_cache(maxsize=64)  # a match reads its bot at every move
def written_bots(text: str) -> Lineup:
    if not is_written_out(text):
        return Lineup.of(text)
    with placed("bots"):
        value = _from_json(text)
        pair = value if isinstance(value, list) and len(value) == 2 else [value]
        bots = [Bot.of(each) if isinstance(each, str) else read_table(each).bot for each in pair]
    return Lineup(bots[0], bots[-1])


def written_playbook(text: str) -> Playbook:
    with placed("playbook"):
        return read_table(_from_json(text))


def _from_json(text: str) -> object:
    if len(text) > 2 * MOST_BYTES:
        raise too_large()
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(tr("It cannot be read as a playbook: {cause}", cause=error)) from None
