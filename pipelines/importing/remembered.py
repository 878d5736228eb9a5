"""What a competition's earlier imports tell of the next: its answers, its rules and its season."""

from collections.abc import Mapping, Sequence

from trickbook.engine.games.rules import Rules
from trickbook.pipelines.competitions import competitions
from trickbook.pipelines.readers.questions import Question
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.results import ResultRecord


def earlier_answers(store: Store, competition: str | None) -> dict[tuple[str, str], str]:
    """By layout and question."""
    if not store.path.exists():
        return {}
    query = "SELECT layout, question, answer FROM answers WHERE competition IS NOT DISTINCT FROM ? ORDER BY source_id"
    with store.read() as connection:
        rows = connection.execute(query, [competition]).fetchall()
    return {(layout, question): answer for layout, question, answer in rows}


def keep_answers(
    connection: Connection,
    source_id: int,
    competition: str | None,
    questions: Sequence[Question],
    answers: Mapping[str, str],
) -> None:
    for question in questions:
        if question.layout and (answer := answers.get(question.id)) in question.answers:
            row = [source_id, competition, question.layout, question.id]
            connection.execute(
                """DELETE FROM answers WHERE source_id >= ? AND competition IS NOT DISTINCT FROM ?
                   AND layout = ? AND question = ?""",
                row,
            )
            connection.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?)", [*row, answer])


def usual_rules(store: Store, competition: str | None) -> Rules | None:
    """The default competition takes in games from any table, so there only a club's results set a habit."""
    if not store.path.exists():
        return None
    if competition:
        return next((each.rules for each in competitions(store) if each.name == competition), None)
    with store.read() as connection:
        found = connection.execute(
            """SELECT rules FROM shares JOIN cohorts USING (cohort_id) JOIN uploads USING (source_id)
               WHERE competition IS NULL AND NOT made_up AND results > 0 ORDER BY source_id DESC, rules LIMIT 1"""
        ).fetchall()
    return Rules.of(found[0][0]) if found else None


def other_season(connection: Connection, season: str, results: Sequence[ResultRecord]) -> str | None:
    """The season of the stored evenings without dates, unless it is this one. It is "" if their sheet named none."""
    cohort = results[0].cohort
    rows = connection.execute(
        """SELECT season, evening, list(score_a) FROM result_rows SEMI JOIN latest_results USING (result_id)
               JOIN cohorts USING (cohort_id) JOIN uploads USING (source_id)
           WHERE played_on IS NULL AND competition IS NOT DISTINCT FROM ? AND game = ? AND made_up = ?
           GROUP BY ALL ORDER BY max(source_id) DESC""",
        [cohort.competition, cohort.rules.game, cohort.made_up],
    ).fetchall()
    if named := [each for each, _, _ in rows if each]:
        return None if season in named else str(named[0])
    # With no title to go by, evenings of the same names with other totals show another season.
    own = {(each.evening, each.outcome.score_a) for each in results if each.evening}
    evenings = {evening for evening, _ in own}
    stored = {(evening, total) for _, evening, totals in rows if evening in evenings for total in totals}
    return "" if 2 * len(stored & own) < len(stored) else None
