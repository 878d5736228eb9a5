"""The games: their rules, bots and solver."""
