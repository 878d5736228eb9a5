"""Experiments on the same cards: two rule sets, two bots, or whole matches. Nothing is stored."""
