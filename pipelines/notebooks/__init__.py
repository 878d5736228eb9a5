"""A user's own SQL."""
