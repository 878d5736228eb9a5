"""Strategy guides: a saved list of charts and text, and the files that are built from it."""
