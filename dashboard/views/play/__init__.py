"""Playing against the bots."""
