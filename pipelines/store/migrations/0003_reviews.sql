-- What the solver and the advisor made of a deal. It can always be worked out again.
CREATE TABLE review_rows (
    deal_id BIGINT NOT NULL,
    version INTEGER NOT NULL,
    -- Team a's score less team b's, in three parts.
    cards INTEGER NOT NULL, contract INTEGER NOT NULL, play INTEGER NOT NULL,
    makeable BOOLEAN,
    open_tricks INTEGER,
    chance DOUBLE,
    -- By seat.
    lost_in_play INTEGER[] NOT NULL,
    judged_calls INTEGER[] NOT NULL,
    right_calls INTEGER[] NOT NULL,
    lost_in_calls DOUBLE[] NOT NULL
);

COMMENT ON COLUMN review_rows.deal_id IS 'on delete cascade';
