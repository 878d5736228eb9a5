"""The rules of Klaverjassen."""
