CREATE TABLE state (revision UUID NOT NULL, demo_offered BOOLEAN NOT NULL);
INSERT INTO state VALUES (uuid(), false);

CREATE TABLE counters (kind VARCHAR PRIMARY KEY, last BIGINT NOT NULL);

-- An import, a simulation or a score pad.
CREATE TABLE source_rows (
    source_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    created_at TIMESTAMP NOT NULL,
    demo BOOLEAN NOT NULL
);

-- The rules, and who played under them: people (no bots), or these bots on this seed.
CREATE TABLE cohorts (
    cohort_id INTEGER NOT NULL,
    game VARCHAR NOT NULL,
    rules VARCHAR NOT NULL,
    options JSON NOT NULL,
    bots VARCHAR,
    bots_version INTEGER,
    seed BIGINT
);

-- How far a simulation has come. It was interrupted if fewer deals are played than wanted.
CREATE TABLE runs (
    source_id INTEGER NOT NULL,
    cohort_id INTEGER NOT NULL,
    wanted BIGINT NOT NULL,
    played BIGINT NOT NULL,
    last_match INTEGER NOT NULL,
    last_deal INTEGER NOT NULL
);

-- Names as they were written. Where a log names only teams, their players are put opposite each other.
CREATE TABLE seatings (
    seating_id INTEGER NOT NULL,
    player_0 VARCHAR, player_1 VARCHAR, player_2 VARCHAR, player_3 VARCHAR,
    team_a VARCHAR, team_b VARCHAR
);

-- Spellings that have been merged into a name.
CREATE TABLE aliases (spelling VARCHAR NOT NULL, name VARCHAR NOT NULL);

CREATE TABLE house_rules (name VARCHAR NOT NULL, rules VARCHAR NOT NULL);

-- The columns from hands_0 on are the fields of the engine's Deal.
CREATE TABLE deal_rows (
    deal_id BIGINT NOT NULL,
    source_id INTEGER NOT NULL,
    cohort_id INTEGER NOT NULL,
    match_id BIGINT,
    match_name VARCHAR,
    played_on DATE,
    seating_id INTEGER,
    hands_0 BIGINT, hands_1 BIGINT, hands_2 BIGINT, hands_3 BIGINT,
    trick_points BIGINT, trick_roem BIGINT, trick_winners INTEGER, callers INTEGER,
    match_no INTEGER, deal_no INTEGER,
    score_a SMALLINT, score_b SMALLINT,
    points_a SMALLINT, points_b SMALLINT,
    roem_a SMALLINT, roem_b SMALLINT,
    missed_roem_a SMALLINT, missed_roem_b SMALLINT,
    roem_total SMALLINT,
    tricks_a TINYINT, tricks_b TINYINT,
    detail TINYINT, passed TINYINT, uncertain TINYINT, ends_match TINYINT,
    dealer TINYINT, opener TINYINT, offered TINYINT,
    maker TINYINT, maker_team TINYINT, trump TINYINT, bid TINYINT,
    forced TINYINT, made TINYINT, pit TINYINT, "revoke" TINYINT, revoke_team TINYINT,
    trump_length TINYINT, honours TINYINT, side_aces TINYINT, strength TINYINT,
    partner_trumps TINYINT, longest_defence TINYINT, free_choices TINYINT,
    -- One character a call or card: its number plus 48.
    calls VARCHAR USING COMPRESSION uncompressed,
    plays VARCHAR USING COMPRESSION uncompressed
);

-- Deals that a source brought too, after another had stored them.
CREATE TABLE holdings (source_id INTEGER NOT NULL, deal_id BIGINT NOT NULL);

-- How many deals of each cohort a source has stored, so that listing them reads no deal.
CREATE TABLE shares (source_id INTEGER NOT NULL, cohort_id INTEGER NOT NULL, deals BIGINT NOT NULL);

-- The answers to statistics' queries on large shares. They can always be worked out again.
CREATE TABLE summaries (
    source_id INTEGER NOT NULL, cohort_id INTEGER NOT NULL, query VARCHAR NOT NULL, answer JSON NOT NULL
);

-- DuckDB has no cascading keys, so the store looks for this comment.
COMMENT ON COLUMN source_rows.source_id IS 'on delete cascade';
COMMENT ON COLUMN runs.source_id IS 'on delete cascade';
COMMENT ON COLUMN holdings.source_id IS 'on delete cascade';
COMMENT ON COLUMN holdings.deal_id IS 'on delete cascade';
COMMENT ON COLUMN shares.source_id IS 'on delete cascade';
COMMENT ON COLUMN summaries.source_id IS 'on delete cascade';
