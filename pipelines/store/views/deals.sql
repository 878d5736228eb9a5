-- deals, tricks, calls, players and sources are public: add to them, never take away.

CREATE OR REPLACE MACRO suit_letter(suit) AS ['C', 'D', 'H', 'S'][suit + 1];
CREATE OR REPLACE MACRO team_letter(team) AS ['a', 'b'][team + 1];
CREATE OR REPLACE MACRO unpacked(text, position) AS ascii(text[position]) - 48;
CREATE OR REPLACE MACRO card_text(card) AS '23456789TJQKA'[card % 16 + 1] || suit_letter(card // 16);
CREATE OR REPLACE MACRO origin_of(bots) AS
CASE WHEN bots IS NULL THEN 'imported' WHEN starts_with(bots, 'against-') THEN 'played' ELSE 'simulated' END;

-- Merged spellings are about real people, and leave a made-up namesake alone.
CREATE OR REPLACE VIEW named_seatings AS
SELECT seating_id,
    coalesce(a0.name, player_0) AS player_0, coalesce(a1.name, player_1) AS player_1,
    coalesce(a2.name, player_2) AS player_2, coalesce(a3.name, player_3) AS player_3,
    team_a, team_b, made_up
FROM seatings
LEFT JOIN aliases a0 ON a0.spelling = if(made_up, NULL, player_0)
LEFT JOIN aliases a1 ON a1.spelling = if(made_up, NULL, player_1)
LEFT JOIN aliases a2 ON a2.spelling = if(made_up, NULL, player_2)
LEFT JOIN aliases a3 ON a3.spelling = if(made_up, NULL, player_3);

CREATE OR REPLACE VIEW seats AS
SELECT * FROM (
    SELECT seating_id, unnest([0, 1, 2, 3]) AS seat, unnest([player_0, player_1, player_2, player_3]) AS player, made_up
    FROM named_seatings
) WHERE player IS NOT NULL;

-- Numbers are INTEGER, so that users' arithmetic does not overflow.
CREATE OR REPLACE VIEW deals AS
SELECT deal_id, source_id,
    origin_of(bots) AS origin,
    ['score', 'result', 'cards'][detail + 1] AS detail, bots, seed, game, rules,
    match_id, deal_no, played_on,
    dealer::INTEGER AS dealer, maker::INTEGER AS maker, team_letter(maker_team) AS maker_team,
    suit_letter(trump) AS trump, bid::INTEGER AS bid, forced = 1 AS forced, made = 1 AS made,
    tricks_a::INTEGER AS tricks_a, tricks_b::INTEGER AS tricks_b,
    points_a::INTEGER AS points_a, points_b::INTEGER AS points_b,
    roem_a::INTEGER AS roem_a, roem_b::INTEGER AS roem_b, roem_total::INTEGER AS roem_total,
    pit = 1 AS pit, score_a::INTEGER AS score_a, score_b::INTEGER AS score_b,
    passed = 1 AS passed, uncertain = 1 AS uncertain, suit_letter(offered) AS offered,
    team_letter(revoke_team) AS revoke_team,
    missed_roem_a::INTEGER AS missed_roem_a, missed_roem_b::INTEGER AS missed_roem_b,
    trump_length::INTEGER AS trump_length, side_aces::INTEGER AS side_aces, strength::INTEGER AS strength,
    player_0, player_1, player_2, player_3, cohorts.made_up, doubled::INTEGER AS doubled,
    coalesce(helped = 1, false) AS helped, competition, total_before_a, total_before_b
FROM deal_rows JOIN cohorts USING (cohort_id) LEFT JOIN named_seatings USING (seating_id);

CREATE OR REPLACE VIEW tricks AS
WITH dealt AS (
    SELECT *, unnest(range(length(plays) // 4))::INTEGER AS i FROM deal_rows JOIN cohorts USING (cohort_id)
), played AS (
    SELECT *, (trick_winners >> (2 * i)) & 3 AS winner, (trick_roem >> (4 * i)) & 15 AS kinds,
        1::BIGINT << unpacked(plays, 1) AS first_card,
        list_transform([1, 2, 3, 4], lambda n: card_text(unpacked(plays, 4 * i + n))) AS cards
    FROM dealt
)
SELECT deal_id, i + 1 AS trick_no,
    (CASE WHEN i > 0 THEN (trick_winners >> (2 * i - 2)) & 3 WHEN (hands_0 & first_card) > 0 THEN 0
        WHEN (hands_1 & first_card) > 0 THEN 1 WHEN (hands_2 & first_card) > 0 THEN 2 ELSE 3 END)::INTEGER AS leader,
    array_to_string(cards, ' ') AS cards, winner, team_letter(winner % 2) AS winner_team,
    ((trick_points >> (7 * i)) & 127)::INTEGER AS points,
    (20 * (kinds & 1) + 25 * (kinds & 2) + 5 * (kinds & 4) + CASE
        WHEN kinds <> 8 THEN 0
        WHEN cards[1][1] = 'J' AND (options ->> 'four_of_a_kind') <> 'any' THEN 200
        ELSE 100 END)::INTEGER AS roem,
    (kinds & 1) > 0 AS run_of_three, (kinds & 2) > 0 AS run_of_four,
    (kinds & 4) > 0 AS stuk, (kinds & 8) > 0 AS four_of_a_kind
FROM played;

CREATE OR REPLACE VIEW calls AS
WITH listed AS (
    SELECT deal_id, opener, callers, calls, unnest(range(length(calls)))::INTEGER AS i FROM deal_rows
), coded AS (
    SELECT *, unpacked(calls, i + 1) AS code FROM listed
)
SELECT deal_id, i + 1 AS call_no,
    (CASE WHEN i < 15 THEN (callers >> (2 * i)) & 3 ELSE (opener + i) % 4 END)::INTEGER AS seat,
    CASE WHEN code = 0 THEN 'pass' WHEN code = 1 THEN 'play' WHEN code < 6 THEN suit_letter(code - 2)
        WHEN code < 20 THEN (code - 6)::VARCHAR
        ELSE ((code - 20) // 4)::VARCHAR || suit_letter(code % 4) END AS "call"
FROM coded;

-- One row for each named player in each deal. Queries group it by name, so a made-up namesake must differ.
CREATE OR REPLACE VIEW players AS
WITH told_apart AS (
    SELECT * REPLACE (
        if(made_up AND player IN (SELECT player FROM seats WHERE NOT made_up), player || ' (made up)', player) AS player
    ) FROM seats
), partners AS (
    SELECT seating_id, xor(seat, 2) AS seat, player AS partner FROM told_apart
)
SELECT deal_id, player, seat, team_letter(seat % 2) AS team, partner,
    CASE WHEN maker_team <> seat % 2 THEN false ELSE maker = seat END AS is_maker,
    (CASE WHEN seat % 2 = 0 THEN score_a ELSE score_b END)::INTEGER AS score,
    (CASE WHEN seat % 2 = 0 THEN score_b ELSE score_a END)::INTEGER AS score_against, made_up, competition
FROM told_apart LEFT JOIN partners USING (seating_id, seat) JOIN deal_rows USING (seating_id)
JOIN (SELECT cohort_id, competition FROM cohorts) USING (cohort_id);

CREATE OR REPLACE VIEW sources AS
WITH stored AS (
    SELECT source_id, sum(deals)::BIGINT AS deals, sum(results)::BIGINT AS results,
        string_agg(DISTINCT rules, '; ' ORDER BY rules) AS rules,
        string_agg(DISTINCT competition, '; ' ORDER BY competition) AS competition
    FROM shares JOIN cohorts USING (cohort_id) GROUP BY source_id
), held AS (
    SELECT source_id, count(*) AS deals FROM holdings GROUP BY source_id
)
SELECT source_id, kind, name, coalesce(stored.rules, cohorts.rules) AS rules, bots, seed,
    coalesce(stored.deals, 0) AS deals, coalesce(held.deals, 0) AS shared_deals,
    CASE WHEN played < wanted THEN 'interrupted' ELSE 'complete' END AS status, demo, created_at,
    coalesce(results, 0) AS results, stored.competition
FROM source_rows
LEFT JOIN stored USING (source_id) LEFT JOIN held USING (source_id)
LEFT JOIN runs USING (source_id) LEFT JOIN cohorts USING (cohort_id)
ORDER BY source_id;
