"""What to do with a hand."""
