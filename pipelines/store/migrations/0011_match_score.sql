-- Each team's total before the deal. It is unknown outside a match, and after a deal that the log lacks.
ALTER TABLE deal_rows ADD COLUMN total_before_a INTEGER;
ALTER TABLE deal_rows ADD COLUMN total_before_b INTEGER;
ALTER TABLE replaced_rows ADD COLUMN total_before_a INTEGER;
ALTER TABLE replaced_rows ADD COLUMN total_before_b INTEGER;

UPDATE deal_rows SET total_before_a = totals.a, total_before_b = totals.b
FROM (
    SELECT deal_id, coalesce(sum(score_a) OVER earlier, 0) AS a, coalesce(sum(score_b) OVER earlier, 0) AS b
    FROM deal_rows WHERE match_id IS NOT NULL
    WINDOW earlier AS (PARTITION BY match_id ORDER BY deal_no ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
    QUALIFY count(*) OVER earlier = deal_no - 1
) AS totals WHERE totals.deal_id = deal_rows.deal_id;

-- What each card gave away, in the order of play. Earlier reviews kept only each seat's sum.
ALTER TABLE review_rows ADD COLUMN card_costs INTEGER[];
