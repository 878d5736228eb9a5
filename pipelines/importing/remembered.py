"""What a competition's earlier imports tell of the next: its answers, its rules and its season."""

from collections.abc import Sequence

from trickbook.engine.games.rules import Rules
from trickbook.pipelines.competitions import competitions
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.store.database import Connection, Store
from trickbook.pipelines.store.results import ResultRecord

_TOO_MANY_FOR_SLIPS = 3  # changed totals


def earlier_answers(store: Store, competition: str | None) -> dict[tuple[str, str], str]:
    """By layout and question."""
    if not store.path.exists():
        return {}
    query = "SELECT layout, question, answer FROM answers WHERE competition IS NOT DISTINCT FROM ? ORDER BY source_id"
    with store.read() as connection:
        rows = connection.execute(query, [competition]).fetchall()
    return {(layout, question): answer for layout, question, answer in rows}


def keep_answers(connection: Connection, source_id: int, competition: str | None, reading: Reading) -> None:
    for question in reading.findings.questions.values():
        if question.layout and (answer := reading.options.answers.get(question.id)) in question.answers:
            row = [source_id, competition, question.layout, question.id]
            connection.execute(
                """DELETE FROM answers WHERE source_id >= ? AND competition IS NOT DISTINCT FROM ?
                   AND layout = ? AND question = ?""",
                row,
            )
            connection.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?)", [*row, answer])


def usual_rules(store: Store, competition: str | None) -> Rules | None:
    """The competition's last rules. The default one mixes games from any table, so there only results count."""
    if not store.path.exists():
        return None
    if competition:
        return next((each.rules for each in competitions(store) if each.name == competition), None)
    with store.read() as connection:
        found = connection.execute(
            """SELECT rules FROM shares JOIN cohorts USING (cohort_id) JOIN uploads USING (source_id)
               WHERE competition IS NULL AND NOT made_up AND results > 0 ORDER BY source_id DESC, rules LIMIT 1"""
        ).fetchall()
    return next((Rules.of(name) for (name,) in found), None)


def other_season(
    connection: Connection, competition: str | None, season: str, results: Sequence[ResultRecord]
) -> str | None:
    """The season of a competition's undated evenings, if it is not the file's. A sheet that names none has ""."""
    cohort = results[0].cohort
    rows = connection.execute(
        """SELECT season, evening, round, coalesce(player_0, team_a), score_a
           FROM result_rows SEMI JOIN latest_results USING (result_id)
               JOIN cohorts USING (cohort_id) JOIN uploads USING (source_id) LEFT JOIN seatings USING (seating_id)
           WHERE played_on IS NULL AND competition IS NOT DISTINCT FROM ? AND game = ? AND cohorts.made_up = ?
           ORDER BY source_id""",
        [competition, cohort.rules.game, cohort.made_up],
    ).fetchall()
    named = [name for name, *_ in rows if name]
    if season and named:
        return None if season in named else str(named[-1])
    # With a title missing, other totals on evenings of the same names show another season.
    own = {
        (each.evening, each.round, next(filter(None, each.seating), None)): each.outcome.score_a
        for each in results
        if each.evening
    }
    evenings = {evening for evening, _, _ in own}
    stored = {(evening, number, who): total for _, evening, number, who, total in rows if evening in evenings}
    if not season:  # then other players may just be more tables of the same evening
        stored = {key: total for key, total in stored.items() if key in own}
    changed = sum(own.get(key) != total for key, total in stored.items())
    return "" if 2 * changed > len(stored) and (season or changed >= _TOO_MANY_FOR_SLIPS) else None
