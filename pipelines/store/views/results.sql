-- matches and results are public: add to them, never take away.

CREATE OR REPLACE VIEW latest_versions AS
FROM result_rows
QUALIFY row_number() OVER (PARTITION BY result_id ORDER BY version DESC, source_id) = 1;

CREATE OR REPLACE VIEW latest_results AS FROM latest_versions WHERE NOT removed;

-- Results can tell of each other only within a pool: one game, one competition, and real or made-up people.
CREATE OR REPLACE VIEW pools AS
SELECT cohort_id, game, made_up, competition, min(cohort_id) OVER (PARTITION BY game, made_up, competition) AS pool
FROM cohorts;

CREATE OR REPLACE MACRO winner_of(score_a, score_b) AS
CASE WHEN score_a > score_b THEN 'a' WHEN score_b > score_a THEN 'b' ELSE 'draw' END;

CREATE OR REPLACE MACRO pair_name(one, other) AS
CASE WHEN one IS NULL OR other IS NULL THEN coalesce(one, other) ELSE least(one, other) || ' & ' || greatest(one, other) END;

-- The matches with deals whose teams are known, in the columns of latest_results.
CREATE OR REPLACE VIEW dealt_results AS
SELECT match_id AS result_id, min(source_id) AS source_id, min(source_id) AS sheet, min(cohort_id) AS cohort_id,
    min(seating_id) AS seating_id, 'match' AS detail, min(played_on) AS played_on,
    coalesce(sum(score_a), 0)::INTEGER AS score_a, coalesce(sum(score_b), 0)::INTEGER AS score_b,
    if(max(ends_match) = 1, winner_of(sum(score_a), sum(score_b)), NULL) AS winner,
    sum((pit = 1 AND score_a > score_b)::INTEGER)::INTEGER AS pits_a,
    sum((pit = 1 AND score_b > score_a)::INTEGER)::INTEGER AS pits_b, false AS credited,
    false AS own_scoring, false AS removed
FROM deal_rows WHERE seating_id IS NOT NULL AND match_id IS NOT NULL
    AND cohort_id IN (SELECT cohort_id FROM cohorts WHERE origin_of(bots) <> 'played')
GROUP BY match_id;

-- A result, and the match with deals that it tells of again: the same teams and totals, or day and winners.
CREATE OR REPLACE VIEW retold_matches AS
WITH teams AS (
    SELECT seating_id, lower(coalesce(pair_name(player_0, player_2), team_a)) AS a,
        lower(coalesce(pair_name(player_1, player_3), team_b)) AS b
    FROM named_seatings
), both_ways AS (
    SELECT result_id, cohort_id, played_on, unnest([a, b]) AS a, unnest([b, a]) AS b,
        unnest([score_a, score_b]) AS score_a, unnest([score_b, score_a]) AS score_b,
        unnest([winner, if(winner = 'draw', winner, translate(winner, 'ab', 'ba'))]) AS winner
    FROM dealt_results JOIN teams USING (seating_id)
)
SELECT told.result_id, dealt.result_id AS match_id, told.played_on, told.round
FROM (FROM latest_results JOIN teams USING (seating_id) JOIN pools USING (cohort_id) WHERE detail = 'match') AS told
JOIN (FROM both_ways JOIN pools USING (cohort_id)) AS dealt USING (pool, a, b)
WHERE if(
    told.score_a IS NULL, told.played_on = dealt.played_on AND told.winner = dealt.winner,
    told.score_a = dealt.score_a AND told.score_b = dealt.score_b AND coalesce(told.played_on = dealt.played_on, true)
)
-- Equal results on one day pair off in order.
WINDOW alike AS (PARTITION BY told.pool, told.a, told.b, told.played_on, told.score_a, told.score_b, told.winner)
QUALIFY dense_rank() OVER (alike ORDER BY told.result_id) = dense_rank() OVER (alike ORDER BY dealt.result_id);

CREATE OR REPLACE VIEW results_without_deals AS FROM latest_results ANTI JOIN retold_matches USING (result_id);

CREATE OR REPLACE VIEW matches AS
WITH totals AS (
    SELECT match_id, min(source_id) AS source_id, min(cohort_id) AS cohort_id, min(seating_id) AS seating_id,
        min(match_name) AS name, min(played_on) AS played_on, count(*) AS deals,
        coalesce(sum(score_a), 0)::INTEGER AS score_a, coalesce(sum(score_b), 0)::INTEGER AS score_b,
        max(ends_match) = 1 AS finished, NULL::VARCHAR AS winner
    FROM deal_rows WHERE match_id IS NOT NULL GROUP BY match_id
    UNION ALL
    SELECT result_id, source_id, cohort_id, seating_id, match_name, played_on, 0, score_a, score_b, true, winner
    FROM results_without_deals WHERE detail = 'match'
)
SELECT match_id, source_id, origin_of(bots) AS origin,
    bots, seed, game, rules, name, played_on, deals, score_a, score_b, finished,
    if(finished, coalesce(winner, winner_of(score_a, score_b)), NULL) AS winner,
    coalesce(player_0 || ' & ' || player_2, team_a) AS team_a,
    coalesce(player_1 || ' & ' || player_3, team_b) AS team_b, cohorts.made_up, competition
FROM totals JOIN cohorts USING (cohort_id) LEFT JOIN named_seatings USING (seating_id);

-- A row for each player in each result, at whatever detail. A team whose players are not named stands for them.
CREATE OR REPLACE VIEW result_lines AS
WITH retold AS MATERIALIZED (FROM retold_matches), sides AS (
    SELECT *, unnest([0, 1, 2, 3]) AS seat FROM (
        FROM latest_results ANTI JOIN retold USING (result_id)
        UNION ALL BY NAME
        -- A match that is told twice takes its day and round from the result, which also shows that it was finished.
        SELECT dealt.* REPLACE (
            coalesce(dealt.played_on, told.played_on) AS played_on,
            if(told.match_id IS NULL, winner, winner_of(score_a, score_b)) AS winner
        ), told.round
        FROM dealt_results AS dealt LEFT JOIN (
            SELECT match_id, min(played_on) AS played_on, min(round) AS round FROM retold GROUP BY ALL
        ) AS told ON told.match_id = dealt.result_id
    ) JOIN (SELECT * EXCLUDE (made_up) FROM named_seatings) USING (seating_id)
)
SELECT result_id, source_id, cohort_id, pool, game, made_up, detail, played_on, round, credited,
    coalesce(played_on::VARCHAR, sides.evening, '#' || sheet) AS evening_key,
    if(starts_with(evening_key, '#'), NULL, evening_key) AS evening,
    CASE seat WHEN 0 THEN coalesce(player_0, team_a) WHEN 1 THEN coalesce(player_1, team_b)
        WHEN 2 THEN player_2 ELSE player_3 END AS player,
    CASE seat WHEN 0 THEN player_2 WHEN 1 THEN player_3 WHEN 2 THEN player_0 ELSE player_1 END AS partner,
    CASE seat WHEN 0 THEN player_0 IS NULL WHEN 1 THEN player_1 IS NULL ELSE false END AS is_team,
    team_letter(seat % 2) AS side, if(seat % 2 = 0, score_a, score_b) AS score, if(seat % 2 = 0, score_b, score_a) AS score_against,
    winner = team_letter(seat % 2) AS won, winner = team_letter(1 - seat % 2) AS lost,
    if(seat % 2 = 0, pits_a, pits_b) AS pits
FROM sides JOIN pools USING (cohort_id) WHERE player IS NOT NULL;

-- The finest that is known. Of an evening's total, only the part that its rounds and matches lack is left.
-- It takes the name of a table with the columns of result_lines.
CREATE OR REPLACE MACRO finest_results(chosen) AS TABLE
WITH lines AS MATERIALIZED (FROM query_table(chosen)), of_matches AS (FROM lines WHERE detail = 'match'),
finer AS NOT MATERIALIZED (
    SELECT of_matches.* REPLACE (coalesce(pits, pits_of_round) AS pits) FROM of_matches LEFT JOIN (
        SELECT player, evening_key, pool, round, max(pits) AS pits_of_round FROM lines WHERE detail = 'round' GROUP BY ALL
    ) USING (player, evening_key, pool, round)
    UNION ALL
    SELECT own.* FROM lines AS own ANTI JOIN of_matches AS other
        ON (own.player, own.evening_key, own.pool) = (other.player, other.evening_key, other.pool)
        AND other.score IS NOT NULL AND coalesce(own.round = other.round, own.score = other.score)
    WHERE own.detail = 'round'
), of_evenings AS (FROM lines WHERE detail = 'evening'), known AS (
    SELECT player, evening_key, pool, sum(score)::INTEGER AS known_score, sum(pits)::INTEGER AS known_pits
    FROM finer SEMI JOIN of_evenings USING (player, evening_key, pool) GROUP BY ALL
)
FROM finer
UNION ALL
SELECT of_evenings.* REPLACE (score - coalesce(known_score, 0) AS score, pits - least(pits, coalesce(known_pits, 0)) AS pits)
FROM of_evenings LEFT JOIN known USING (player, evening_key, pool) WHERE score IS DISTINCT FROM known_score;

-- Of each total that was carried forward, the part that is not stored, as a credit. It takes a table as finest_results does.
-- A total that is less than all the player's earlier ones began a new season, at the last pause of two months.
CREATE OR REPLACE MACRO carried_credits(all_lines) AS TABLE
WITH carrying AS MATERIALIZED (
    FROM query_table(all_lines)
    WHERE pool IN (SELECT pool FROM result_rows JOIN pools USING (cohort_id) WHERE detail = 'carried')
), carried AS (
    FROM carrying WHERE detail = 'carried'
    QUALIFY row_number() OVER (PARTITION BY pool, player, evening_key ORDER BY result_id DESC) = 1
), evenings AS (
    SELECT pool, player, evening_key, min(played_on) AS day,
        coalesce(sum(score) FILTER (detail <> 'carried'), 0) AS stored, max(score) FILTER (detail = 'carried') AS brought
    FROM (FROM finest_results('carrying') UNION ALL FROM carried UNION ALL FROM carrying WHERE detail = 'adjustment')
    GROUP BY ALL
), seasons AS (
    SELECT pool, day, max(if(pause > 60, day, NULL)) OVER (PARTITION BY pool ORDER BY day) AS season FROM (
        SELECT pool, day, day - lag(day) OVER (PARTITION BY pool ORDER BY day) AS pause
        FROM (SELECT DISTINCT pool, day FROM evenings)
    )
), ordered AS (
    -- Where evenings have no date, the totals that they bring put them in order.
    SELECT *, row_number() OVER (ORDER BY day IS NULL AND brought IS NOT NULL, day NULLS FIRST, brought) AS position
    FROM evenings LEFT JOIN seasons USING (pool, day)
), lacking AS (
    SELECT *, brought + stored - sum(stored) OVER (PARTITION BY pool, player ORDER BY position) AS of_all,
        brought + stored - sum(stored) OVER (PARTITION BY pool, player, season ORDER BY position) AS of_season,
        if(of_all < 0, season, NULL) AS start, if(of_all < 0, of_season, of_all) AS missing
    FROM ordered
), credits AS (
    SELECT pool, player, evening_key, missing - greatest(0, max(missing) OVER (
        PARTITION BY pool, player, start ORDER BY position ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )) AS credit FROM lacking WHERE brought IS NOT NULL
)
SELECT carried.* REPLACE (credit::INTEGER AS score, true AS credited)
FROM carried JOIN credits USING (pool, player, evening_key) WHERE credit > 0;

CREATE OR REPLACE VIEW carried_lines AS FROM carried_credits('result_lines');

-- As in `players`, a made-up namesake must differ. A view is planned anew wherever it is named, so result_lines is named once.
CREATE OR REPLACE VIEW results AS
WITH every_line AS MATERIALIZED (FROM result_lines), real_people AS (SELECT player FROM seats WHERE NOT made_up)
SELECT if(made_up AND player IN (FROM real_people), player || ' (made up)', player) AS player,
    played_on, round, if(detail = 'match', result_id, NULL) AS match_id,
    if(made_up AND partner IN (FROM real_people), partner || ' (made up)', partner) AS partner,
    score, score_against, won, pits, source_id, game, rules, lost, credited, detail, evening, made_up, competition
FROM (
    FROM finest_results('every_line') UNION ALL FROM carried_credits('every_line')
    UNION ALL SELECT * REPLACE (true AS credited) FROM every_line WHERE detail = 'adjustment'
) JOIN (SELECT cohort_id, rules, competition FROM cohorts) USING (cohort_id);
