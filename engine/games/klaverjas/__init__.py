"""The rules of Klaverjassen, and of its relative Kruisjassen."""
