"""A person at the table: playing against bots, and entering a deal that was played with real cards."""
