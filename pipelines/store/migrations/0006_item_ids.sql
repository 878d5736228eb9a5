-- A lasting id for each item of a guide or notebook, in their order. NULL stands for 0, 1, 2 and so on.
ALTER TABLE documents ADD COLUMN item_ids BIGINT[];
