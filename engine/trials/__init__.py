"""What a call is worth to a player who sees one hand: deal the others many times, and let `basic` play on."""
