-- Results without deals. Each import keeps a row for every result in its file, known ones too, and the highest
-- `version` of a `result_id` counts. So undoing an import only has to delete its rows.
-- `detail` is 'match', or 'round' or 'evening' for one player's or pair's total, which stands on side a.
CREATE TABLE result_rows (
    result_id BIGINT NOT NULL,
    version INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    sheet INTEGER NOT NULL, -- the first import of its sheet, which stands for the evening where nothing else tells that
    cohort_id INTEGER NOT NULL,
    seating_id INTEGER,
    detail VARCHAR NOT NULL,
    match_name VARCHAR,
    played_on DATE,
    evening VARCHAR, -- its name, where it has no date
    round INTEGER,
    score_a INTEGER, score_b INTEGER,
    winner VARCHAR,
    pits_a INTEGER, pits_b INTEGER,
    credited BOOLEAN NOT NULL -- to someone who did not play
);
COMMENT ON COLUMN result_rows.source_id IS 'on delete cascade';

ALTER TABLE shares ADD COLUMN results BIGINT DEFAULT 0;

-- A season's regulations. Only the demo's have a source, and go with it.
CREATE TABLE seasons (
    name VARCHAR NOT NULL,
    since DATE, until DATE,
    evenings INTEGER, best INTEGER, absence INTEGER, sitting_out INTEGER,
    source_id INTEGER
);
COMMENT ON COLUMN seasons.source_id IS 'on delete cascade';

-- By 2, 4 or 8.
ALTER TABLE deal_rows ADD COLUMN doubled TINYINT;
ALTER TABLE replaced_rows ADD COLUMN doubled TINYINT;
