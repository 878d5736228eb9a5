"""The table that advice is for: which bots stand in for the players, and how boldly they call."""

from trickbook.engine.bots.settings import DEFAULT_BOTS, TABLES, Bot, Lineup
from trickbook.engine.errors import UsageError
from trickbook.engine.language import later, tr
from trickbook.pipelines.words.written_bots import written_bots

USUAL = "usual"
TABLE_NAMES = {"careful": later("careful"), USUAL: later("usual"), "bold": later("bold")}


def read_bots(text: str) -> Lineup:
    """A table by its name, or bots as `simulate` takes them: the player's own team first."""
    name = text.strip().lower() or USUAL
    bots = at_table(DEFAULT_BOTS, name) if name in TABLES else written_bots(text)
    if bots.is_slow:
        raise UsageError(tr("The expert is too slow to play out thousands of deals. Choose a quicker bot."))
    return bots


def at_table(bots: Lineup, table: str) -> Lineup:
    """The same bots with this table's boldness, as far as they have any. A playbook calls by its own rules."""
    return Lineup(
        *(
            Bot.of(f"{bot.name}:boldness={TABLES[table]}")
            if "boldness" in bot.settings and not bot.source
            else bot
            for bot in (bots.a, bots.b)
        )
    )
