"""Keeping a club's scores."""
