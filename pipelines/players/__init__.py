"""People and their matches: names, personal figures beside the bots', ratings and score sheets."""
