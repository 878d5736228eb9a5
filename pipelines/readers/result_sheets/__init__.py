"""Results without deals, as clubs keep them: by table, winners and losers, by player, by season, or as a list."""
