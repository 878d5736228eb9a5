-- reviews and seat_reviews are public: add to them, never take away.

CREATE OR REPLACE VIEW reviews AS
SELECT deal_id, cards + contract + play AS result, cards, contract, play, makeable, open_tricks, chance
FROM review_rows;

-- One row for each seat of each reviewed deal, seen from that seat's team.
CREATE OR REPLACE VIEW seat_reviews AS
WITH seated AS (
    SELECT *, 1 - 2 * (seat % 2) AS side FROM review_rows, (VALUES (0), (1), (2), (3)) AS places(seat)
)
SELECT deal_id, seat, player, side * (cards + contract + play) AS result,
    side * cards AS cards, side * contract AS contract, side * play AS play,
    lost_in_play[seat + 1] AS lost_in_play, judged_calls[seat + 1] AS judged_calls,
    right_calls[seat + 1] AS right_calls, lost_in_calls[seat + 1] AS lost_in_calls, cohorts.made_up
FROM seated JOIN deal_rows USING (deal_id) JOIN cohorts USING (cohort_id) LEFT JOIN seats USING (seating_id, seat);
