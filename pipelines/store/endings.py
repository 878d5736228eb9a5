"""What changes as one of people's matches gains or loses deals: which deal ends it, and its running totals."""

from collections.abc import Iterable

from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.match_totals import update_totals
from trickbook.pipelines.store.queries import column, register_ids


def mark_endings(connection: Connection, match_ids: Iterable[int]) -> list[int]:
    """Set `ends_match` on the last deal of each finished match and on no other. Returns the sources to recount."""
    from trickbook.engine.games.match import is_finished  # late, since listing sources needs no compiled code

    register_ids(connection, "touched", "match_id", match_ids)
    update_totals(connection, "FROM touched")
    matches = connection.execute(
        """SELECT arg_max(deal_id, deal_no), arg_max(rules, deal_no), count(*),
               coalesce(sum(score_a), 0)::BIGINT, coalesce(sum(score_b), 0)::BIGINT,
               (match_id, count(*)) IN (SELECT (match_id, deals) FROM short_matches)
           FROM deal_rows SEMI JOIN touched USING (match_id) JOIN cohorts USING (cohort_id) GROUP BY match_id"""
    ).fetchall()
    books = {rules: rulebook(Rules.of(rules)) for rules in {rules for _, rules, *_ in matches}}
    last = [
        deal_id for deal_id, rules, *totals, short in matches if short or is_finished(books[rules], *totals)
    ]
    register_ids(connection, "last_deals", "deal_id", last)
    wrong = """match_id IN (SELECT match_id FROM touched)
               AND (ends_match = 1) <> (deal_id IN (SELECT deal_id FROM last_deals))"""
    owners = column(connection, f"SELECT DISTINCT source_id FROM deal_rows WHERE {wrong}")
    connection.execute(f"UPDATE deal_rows SET ends_match = 1 - ends_match WHERE {wrong}")
    return owners
