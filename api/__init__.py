"""Statistics for the card games Klaverjassen and Tarneeb."""
