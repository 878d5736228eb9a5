-- reviews and seat_reviews are public: add to them, never take away.

-- `luck` starts from the bots' usual result. Tables differ in how much they make of good cards, so it is corrected by
-- a ridge regression of what is left on that result and on the open-card value, over the cohort's reviewed deals.
CREATE OR REPLACE VIEW reviews AS
WITH guessed AS (
    SELECT *, cards + contract + play AS result, coalesce(usual, 0) AS u, cards::DOUBLE AS c,
        coalesce(usual, 0.6::DOUBLE * cards) AS guess, -- a result follows the open-card value about this far
        2 * cohort_id + (usual IS NULL)::INTEGER AS fit_id
    FROM review_rows JOIN (SELECT deal_id, cohort_id FROM deal_rows) USING (deal_id)
), sums AS (
    SELECT fit_id, 15 * avg(c * c) + 1 AS ridge, -- the guess weighs as much as 15 deals
        sum(u * u) + ridge AS uu, sum(c * c) + ridge AS cc, sum(u * c) AS uc,
        sum(u * (result - guess)) AS ur, sum(c * (result - guess)) AS cr
    FROM guessed GROUP BY fit_id
)
SELECT deal_id, result, cards, contract, play, makeable, open_tricks, chance,
    round(guess + (u * (ur * cc - cr * uc) + c * (cr * uu - ur * uc)) / (uu * cc - uc * uc), 2) AS luck
FROM guessed JOIN sums USING (fit_id);

-- One row for each seat of each reviewed deal, seen from that seat's team.
CREATE OR REPLACE VIEW seat_reviews AS
WITH seated AS (
    SELECT *, 1 - 2 * (seat % 2) AS side
    FROM review_rows JOIN (SELECT deal_id, luck FROM reviews) USING (deal_id), (VALUES (0), (1), (2), (3)) AS places(seat)
)
SELECT deal_id, seat, player, side * (cards + contract + play) AS result,
    side * cards AS cards, side * contract AS contract, side * play AS play,
    lost_in_play[seat + 1] AS lost_in_play, judged_calls[seat + 1] AS judged_calls,
    right_calls[seat + 1] AS right_calls, lost_in_calls[seat + 1] AS lost_in_calls, cohorts.made_up,
    side * luck + 0 AS luck
FROM seated JOIN deal_rows USING (deal_id) JOIN cohorts USING (cohort_id) LEFT JOIN seats USING (seating_id, seat);
