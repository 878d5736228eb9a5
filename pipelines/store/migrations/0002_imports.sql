-- The file of each import as it came: `digest` is its SHA-256, and its parts are compressed with zlib.
CREATE TABLE uploads (source_id INTEGER NOT NULL, digest VARCHAR NOT NULL, size BIGINT NOT NULL);
CREATE TABLE upload_parts (source_id INTEGER NOT NULL, part INTEGER NOT NULL, content BLOB NOT NULL);

-- What the user has said that each column holds, for sheets with these headers.
CREATE TABLE column_mappings (signature VARCHAR NOT NULL, roles VARCHAR[] NOT NULL);

-- The match that a score pad keeps.
CREATE TABLE score_pads (
    source_id INTEGER NOT NULL,
    match_id BIGINT NOT NULL,
    rules VARCHAR NOT NULL,
    played_on DATE,
    players VARCHAR[] NOT NULL
);

-- Matches as they were before an import changed them, in the columns of deal_rows, for when it is undone.
-- `slot` is the match, or minus the id of the loose deal that stands in this one's place.
-- `holders` are the sources that brought the deal, its owner first.
CREATE TABLE replaced_rows AS
SELECT 0 AS replaced_by, 0::BIGINT AS slot, [0] AS holders, * EXCLUDE (source_id, seating_id)
FROM deal_rows JOIN seatings USING (seating_id) LIMIT 0;

COMMENT ON COLUMN uploads.source_id IS 'on delete cascade';
COMMENT ON COLUMN upload_parts.source_id IS 'on delete cascade';
COMMENT ON COLUMN score_pads.source_id IS 'on delete cascade';
