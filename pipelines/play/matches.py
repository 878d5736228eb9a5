"""Matches against bots, as the database has them. The person sits in seat 0."""

import secrets
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import pyarrow as pa

from trickbook.engine.bots.settings import Bot, Lineup
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.core.table import Table
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.dealing import first_dealer
from trickbook.engine.games.match import Match, is_finished, start_deal
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import tr
from trickbook.engine.state import State
from trickbook.pipelines.batch import Batch, Cohort, against
from trickbook.pipelines.importing.labels import Labels, clean_name, label_table
from trickbook.pipelines.play.deal_record import recorded
from trickbook.pipelines.playbooks.naming import as_played, find_bot
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.deals import add_deals
from trickbook.pipelines.store.documents import keep_playbooks
from trickbook.pipelines.store.queries import column, scalar
from trickbook.pipelines.store.schema import next_ids
from trickbook.pipelines.store.sources import add_source, undo_source

PERSON = 0
_MOST_LISTED = 8


class Scored(NamedTuple):
    ours: int
    theirs: int
    winners: int | None  # the team, unless everyone passed


class PracticeMatch(NamedTuple):
    source_id: int
    match_id: int
    rules: Rules
    bot: str
    player: str | None
    seed: int  # it tells every hand, so it never leaves the server
    deals: tuple[Scored, ...]
    written_bot: str  # for `bots_move`: a playbook in full, as it was when the match began

    @property
    def totals(self) -> tuple[int, int]:
        return _totals(self.deals)

    @property
    def is_finished(self) -> bool:
        return is_finished(rulebook(self.rules), len(self.deals), *self.totals)

    def dealt(self, number: int) -> State:
        """Before the first call of the deal with this number, which is at most the next."""
        earlier, dice, table, deal = self.deals[: number - 1], Dice.new(), Table.new(), blank_deals(1)[0]
        match = Match.new(seed=self.seed, number=1, deals_played=len(earlier), totals=_totals(earlier))
        match.dealer = first_dealer(dice, self.seed, 1) + len(earlier) & 3
        winners = [each.winners for each in earlier if each.winners is not None]
        match.last_winners = winners[-1] if winners else UNKNOWN
        start_deal(rulebook(self.rules), match, dice, table, deal)
        return State(self.rules, table, tuple(deal.hands.tolist()))


def start_match(store: Store, rules: Rules, bot: Bot | str, player: str = "") -> int:
    """Returns its source's id. It also removes matches without a finished deal that are too old to be listed."""
    found, name = find_bot(store, bot) if isinstance(bot, str) else bot, clean_name(player)
    Lineup(found, found).check_game(rules)
    with store.write() as connection:
        keep_playbooks(connection, found)
        source_id = add_source(connection, "play", " – ".join([name or rules.title, found.name]))
        [match_id], seed = next_ids(connection, "match"), secrets.randbits(62)
        values = [source_id, match_id, rules.name, found.name, name, seed]
        connection.execute("INSERT INTO practice_matches VALUES (?, ?, ?, ?, ?, ?)", values)
        unused = f"""FROM (SELECT source_id FROM practice_matches ORDER BY 1 DESC OFFSET {_MOST_LISTED})
                     ANTI JOIN shares USING (source_id)"""
        for old in column(connection, unused):
            undo_source(store, old)
    return source_id


def load_match(store: Store, source_id: int) -> PracticeMatch:
    for match in _matches(store, f"WHERE source_id = {source_id:d}"):
        return match
    raise TrickbookError(tr("There is no match {id}. It may have been removed.", id=source_id))


def recent_matches(store: Store) -> list[PracticeMatch]:
    return _matches(store, f"ORDER BY source_id DESC LIMIT {_MOST_LISTED}")


def store_deal(store: Store, source_id: int, number: int, end: State, *, helped: bool) -> int:
    """Returns its id. A deal that is played again is kept outside the match, where the first result stands."""
    deals = recorded(end)
    with store.write() as connection:
        match = load_match(store, source_id)
        counts = number > len(match.deals)
        deals["helped"] = helped or not counts
        if counts:
            after = match._replace(deals=(*match.deals, Scored(*end.scores, None)))
            deals["deal_no"], deals["ends_match"] = number, after.is_finished
        # The name is a team's and no player's, which keeps it out of the club's lists.
        labels = label_table([Labels(played_on=date.today(), team_a=match.player, team_b=match.bot)])
        labels = labels.append_column("match_id", pa.array([match.match_id if counts else None], pa.int64()))
        add_deals(connection, source_id, Batch(Cohort(match.rules, against(match.bot)), deals, labels))
        deal_id = scalar(connection, "SELECT last FROM counters WHERE kind = 'deal'")
    return int(deal_id)


def _totals(deals: Sequence[Scored]) -> tuple[int, int]:
    return sum(deal.ours for deal in deals), sum(deal.theirs for deal in deals)


def _matches(store: Store, which: str) -> list[PracticeMatch]:
    scores = """SELECT coalesce(score_a, 0), coalesce(score_b, 0), xor(maker_team, 1 - made)
                FROM deal_rows WHERE match_id = ? ORDER BY deal_no"""
    found = []
    with store.read():
        for source_id, match_id, rules, bot, player, seed in store.rows(f"FROM practice_matches {which}"):
            deals = tuple(map(Scored._make, store.rows(scores, match_id)))
            written = as_played(store, bot) or bot
            found.append(
                PracticeMatch(source_id, match_id, Rules.of(rules), bot, player, seed, deals, written)
            )
    return found
