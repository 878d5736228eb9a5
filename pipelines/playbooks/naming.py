"""A playbook wherever a bot is named.

| The text | Means |
|---|---|
| `count-to-twelve` | the saved playbook of that title, or else a preset's card or a ready plan of that name |
| `count-to-twelve@1a2b3c4d` | the contents that a stored run or match was played with |
| `mine.toml` | that file, only where `files` is given |
| JSON | the playbook itself, which is how a guide keeps it |
"""

from pathlib import Path

from trickbook.data import FOLDER
from trickbook.engine.bots.settings import SETTINGS, TABLES, Bot, Lineup
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import PRESETS
from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.playbooks.plans import PLANS
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.documents import Documents, played_playbook
from trickbook.pipelines.words.playbook import Playbook, typed_name
from trickbook.pipelines.words.playbook_file import (
    LONGEST_TITLE,
    PLAYBOOK,
    as_document,
    from_document,
    open_playbook,
    read_playbook,
)
from trickbook.pipelines.words.written_bots import is_written_out, write_bots, written_bots, written_playbook

SHIPPED = FOLDER / "playbooks"


def saved_playbooks(store: Store | None) -> list[Playbook]:
    """The one that was saved last comes first."""
    if store is None or not store.path.exists():
        return []
    saved = Documents(store, PLAYBOOK)
    with store.read():
        return [from_document(saved.load(each)) for each in saved.titles()]


def can_name(playbook: Playbook) -> bool:
    return playbook.name not in ("", *SETTINGS, *TABLES)


def check_title(playbook: Playbook) -> None:
    if not can_name(playbook) or len(playbook.title) > LONGEST_TITLE:
        raise UsageError(tr("Give the playbook a title of its own, by which it can be named as a bot."))


def save_playbook(store: Store, playbook: Playbook) -> int:
    """In place of any with the same name. Returns its id among the documents."""
    check_title(playbook)
    saved = Documents(store, PLAYBOOK)
    with store.write():
        for document_id in saved.titles():
            if from_document(saved.load(document_id)).name == playbook.name:
                saved.delete(document_id)
        return saved.add(as_document(playbook))


def find_playbook(store: Store | None, text: str, *, files: bool = False) -> Playbook:
    text = text.strip()
    if is_written_out(text):
        return written_playbook(text)
    if text.lower().endswith(".toml"):
        if not files:
            raise UsageError(
                tr("A playbook's file cannot be named here. Open it in the Lab, and use its title.")
            )
        return open_playbook(Path(text).expanduser())
    if store and "@" in text and store.path.exists() and (content := played_playbook(store, text)):
        return read_playbook(content.encode(), text)
    saved = saved_playbooks(store)
    found = {each.bot: each for each in saved if text == each.bot.name or typed_name(text) == each.name != ""}
    if len(found) > 1:
        raise UsageError(
            tr("Several playbooks are called “{name}”. Give each a title of its own.", name=text[:40])
        )
    if found:
        return next(iter(found.values()))
    if text.lower() in PLANS:
        return PLANS[text.lower()].playbook
    if text.lower() in PRESETS:
        return open_playbook(SHIPPED / f"{text.lower()}.toml")
    names = dict.fromkeys([*(each.name for each in saved if each.name), *PRESETS, *PLANS])
    message = later(
        "There is no bot or playbook called “{name}”. The bots are: {bots}. The playbooks are: {playbooks}."
    )
    raise UsageError(tr(message, name=text[:40], bots=listed(SETTINGS), playbooks=listed(names)))


def find_bot(store: Store | None, text: str, *, files: bool = False) -> Bot:
    return Bot.of(text) if _is_a_bot(text) else find_playbook(store, text, files=files).bot


def find_bots(store: Store | None, text: str, *, files: bool = False) -> Lineup:
    """One bot for everyone, or two with a comma between them."""
    if is_written_out(text) or all(map(_is_a_bot, text.split(","))):
        return written_bots(text)
    is_one = "," in text and any(each.name == typed_name(text) for each in saved_playbooks(store))
    names = [text] if is_one else text.split(",")
    if len(names) > 2:
        raise UsageError(tr("Name one bot for everyone, or two for teams a and b, such as basic,random."))
    return Lineup(find_bot(store, names[0], files=files), find_bot(store, names[-1], files=files))


def written_out(store: Store | None, text: str, *, files: bool = False) -> str:
    """With its playbooks in full, as `written_bots` reads them. Other bots and the names of tables stay as they are."""
    if not text.strip() or all(_is_a_bot(each) or each.strip().lower() in TABLES for each in text.split(",")):
        return text
    return write_bots(find_bots(store, text, files=files))


def as_played(store: Store, bots: str) -> str | None:
    """The bots that deals are stored under, written out. None for a playbook that an imported log only names."""
    if "@" not in bots:
        return bots
    names = bots.split(",")
    if not all(_is_a_bot(name) or played_playbook(store, name) for name in names):
        return None
    return write_bots(Lineup(find_bot(store, names[0]), find_bot(store, names[-1])))


def _is_a_bot(text: str) -> bool:
    return text.strip().lower().partition(":")[0] in SETTINGS
