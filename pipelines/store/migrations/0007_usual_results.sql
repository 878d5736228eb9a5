-- Team a's mean lead when many tables of bots play these cards. NULL in a review by an earlier method.
-- The view `hands` comes with this step too.
ALTER TABLE review_rows ADD COLUMN usual DOUBLE;
