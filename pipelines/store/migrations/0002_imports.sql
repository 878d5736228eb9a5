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

COMMENT ON COLUMN uploads.source_id IS 'on delete cascade';
COMMENT ON COLUMN upload_parts.source_id IS 'on delete cascade';
COMMENT ON COLUMN score_pads.source_id IS 'on delete cascade';
