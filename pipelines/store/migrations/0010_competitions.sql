-- The competition that people played in. NULL is the default one, which holds all that was stored before.
ALTER TABLE cohorts ADD COLUMN competition VARCHAR;
ALTER TABLE score_pads ADD COLUMN competition VARCHAR;
ALTER TABLE seasons ADD COLUMN competition VARCHAR;
ALTER TABLE seasons ADD COLUMN rank_by VARCHAR;
ALTER TABLE seasons ADD COLUMN minimum INTEGER;

-- `detail` may now be 'carried', a total from before the evening that the row names, or 'adjustment', such as a penalty.
ALTER TABLE result_rows ADD COLUMN removed BOOLEAN DEFAULT false; -- this version takes the result away
ALTER TABLE result_rows ADD COLUMN own_scoring BOOLEAN DEFAULT false; -- the totals are not in the game's points

-- The season that the title of the sheet names.
ALTER TABLE uploads ADD COLUMN season VARCHAR;

-- What a user answered about a competition's sheets of one layout. Undoing the import forgets it.
CREATE TABLE answers (
    source_id INTEGER NOT NULL,
    competition VARCHAR,
    layout VARCHAR NOT NULL,
    question VARCHAR NOT NULL,
    answer VARCHAR NOT NULL
);
COMMENT ON COLUMN answers.source_id IS 'on delete cascade';

-- Matches that count as finished for as long as they have this many deals, although their rules ask for more.
-- `source_id` is the import that said so, if it was not said by hand.
CREATE TABLE short_matches (match_id BIGINT NOT NULL, deals INTEGER NOT NULL, source_id INTEGER);
COMMENT ON COLUMN short_matches.source_id IS 'on delete cascade';

-- Headers can be players' names, which must not outlive their import.
UPDATE column_mappings SET signature = sha256(signature);
