-- A match that a person plays with three bots. Its deals are in a cohort whose `bots` is 'against-' and their name.
CREATE TABLE practice_matches (
    source_id INTEGER NOT NULL,
    match_id BIGINT NOT NULL,
    rules VARCHAR NOT NULL,
    bot VARCHAR NOT NULL,
    player VARCHAR,
    seed BIGINT NOT NULL
);
COMMENT ON COLUMN practice_matches.source_id IS 'on delete cascade';

-- The person's score less a bot's with the same cards, and what each kind of decision is expected to have gained.
-- It can always be worked out again.
CREATE TABLE debrief_rows (
    deal_id BIGINT NOT NULL,
    overall INTEGER NOT NULL, calls DOUBLE NOT NULL, leads DOUBLE NOT NULL, later DOUBLE NOT NULL
);
COMMENT ON COLUMN debrief_rows.deal_id IS 'on delete cascade';

ALTER TABLE deal_rows ADD COLUMN helped TINYINT;
ALTER TABLE replaced_rows ADD COLUMN helped TINYINT;
