"""What each import holds, to list it by: its evenings, or its match."""

from datetime import date
from typing import NamedTuple

from babel.dates import format_date, format_interval

from trickbook.engine.language import isolated, listed, spoken, tr, trc, trn
from trickbook.pipelines.store.database import Store


class StoredCounts(NamedTuple):
    days: int
    first_day: date | None
    last_day: date | None
    evenings: list[str]  # the names of those without a date, in order
    teams: tuple[str | None, str | None]  # if it is all one match
    competitions: list[str]  # those with a name

    @property
    def title(self) -> str:
        """Or "" if it has neither dates nor names."""
        teams = all(self.teams) and tr("{a} against {b}", a=self.teams[0], b=self.teams[1])
        return listed(filter(None, (teams, self._when())))

    def _when(self) -> str:
        locale = "en_GB" if spoken().code == "en" else spoken().code  # with the day first, as sheets are read
        if self.first_day and self.days == 1:
            pattern = trc("date pattern", "EEEE, d MMMM") + " y" * (self.first_day.year != date.today().year)
            text = format_date(self.first_day, pattern, locale)
            return text[0].upper() + text[1:]
        if self.first_day and self.last_day:
            span = format_interval(self.first_day, self.last_day, "yMMMd", locale=locale)
            return listed((trn("{count} evening", "{count} evenings", self.days), span))
        return " – ".join(map(isolated, dict.fromkeys(self.evenings[:1] + self.evenings[-1:])))


def contents_of(store: Store, only: int | None = None) -> dict[int, StoredCounts]:
    """By source."""
    rows = store.rows(
        """WITH imports AS (SELECT source_id FROM uploads WHERE source_id = coalesce(?, source_id)),
        held AS (
            SELECT source_id, cohort_id, played_on, match_id, seating_id FROM deal_rows SEMI JOIN imports USING (source_id)
            UNION SELECT holdings.source_id, cohort_id, played_on, match_id, seating_id
            FROM holdings SEMI JOIN imports USING (source_id) JOIN deal_rows USING (deal_id)
            UNION ALL BY NAME SELECT source_id, cohort_id, played_on, evening, result_id
            FROM result_rows SEMI JOIN imports USING (source_id) WHERE NOT removed
        )
        SELECT source_id, days, first_day, last_day, evenings, competitions,
            coalesce(nullif(concat_ws(' & ', player_0, player_2), ''), team_a),
            coalesce(nullif(concat_ws(' & ', player_1, player_3), ''), team_b)
        FROM (
            SELECT source_id, count(DISTINCT played_on) AS days, min(played_on) AS first_day, max(played_on) AS last_day,
                list_filter([arg_min(evening, result_id), arg_max(evening, result_id)], lambda name: name <> '') AS evenings,
                list_sort(list_distinct(list(DISTINCT competition))) AS competitions,
                if(count(DISTINCT match_id) = 1 AND count(result_id) = 0, min(seating_id), NULL) AS seating_id
            FROM held JOIN cohorts USING (cohort_id) GROUP BY source_id
        ) LEFT JOIN seatings USING (seating_id)""",
        only,
    )
    return {
        source_id: StoredCounts(days, first, last, evenings, (a, b), names)
        for source_id, days, first, last, evenings, names, a, b in rows
    }


def name_by_contents(store: Store, source_id: int) -> None:
    with store.write() as connection:
        contents = contents_of(store, source_id).get(source_id)
        if contents and contents.title:
            connection.execute(
                "UPDATE source_rows SET name = ? WHERE source_id = ?", [contents.title, source_id]
            )
