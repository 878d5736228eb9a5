"""What a move is worth to a player who sees one hand: deal the others many times, and let bots play on."""
