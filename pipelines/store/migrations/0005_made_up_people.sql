-- Made-up people, such as the demo's, get cohorts and seatings of their own, so that they never count with real ones.
ALTER TABLE cohorts ADD COLUMN made_up BOOLEAN DEFAULT false;
ALTER TABLE seatings ADD COLUMN made_up BOOLEAN DEFAULT false;
ALTER TABLE replaced_rows ADD COLUMN made_up BOOLEAN DEFAULT false;

-- The demo's matches. One that a later import corrected or added to stays in one piece.
CREATE TEMP TABLE demo_logs AS SELECT source_id FROM source_rows WHERE demo AND kind = 'import';
CREATE TEMP TABLE demo_matches AS
SELECT match_id FROM deal_rows SEMI JOIN demo_logs USING (source_id)
UNION SELECT match_id FROM replaced_rows WHERE holders[1] IN (FROM demo_logs);

CREATE TEMP TABLE moving AS
SELECT deal_id, source_id, cohort_id, seating_id FROM deal_rows SEMI JOIN demo_matches USING (match_id);

CREATE TEMP TABLE cohort_twins AS
SELECT cohort_id, (SELECT last FROM counters WHERE kind = 'cohort') + row_number() OVER (ORDER BY cohort_id) AS twin
FROM (SELECT cohort_id FROM moving UNION SELECT cohort_id FROM replaced_rows SEMI JOIN demo_matches USING (match_id));
INSERT INTO cohorts SELECT cohorts.* REPLACE (twin AS cohort_id, true AS made_up) FROM cohorts JOIN cohort_twins USING (cohort_id);
UPDATE counters SET last = last + (SELECT count(*) FROM cohort_twins) WHERE kind = 'cohort';

CREATE TEMP TABLE seating_twins AS
SELECT seating_id, (SELECT last FROM counters WHERE kind = 'seating') + row_number() OVER (ORDER BY seating_id) AS twin
FROM (SELECT DISTINCT seating_id FROM moving WHERE seating_id IS NOT NULL);
INSERT INTO seatings SELECT seatings.* REPLACE (twin AS seating_id, true AS made_up) FROM seatings JOIN seating_twins USING (seating_id);
UPDATE counters SET last = last + (SELECT count(*) FROM seating_twins) WHERE kind = 'seating';

UPDATE deal_rows SET cohort_id = cohort_twins.twin, seating_id = seating_twins.twin
FROM moving JOIN cohort_twins USING (cohort_id) LEFT JOIN seating_twins USING (seating_id)
WHERE moving.deal_id = deal_rows.deal_id;
UPDATE replaced_rows SET cohort_id = twin, made_up = true FROM cohort_twins
WHERE cohort_twins.cohort_id = replaced_rows.cohort_id AND match_id IN (FROM demo_matches);
DELETE FROM seatings
WHERE seating_id IN (SELECT seating_id FROM seating_twins EXCEPT SELECT seating_id FROM deal_rows);

DELETE FROM summaries WHERE source_id IN (SELECT source_id FROM moving);
DELETE FROM shares WHERE source_id IN (SELECT source_id FROM moving);
INSERT INTO shares SELECT source_id, cohort_id, count(*) FROM deal_rows SEMI JOIN moving USING (source_id) GROUP BY ALL;
