"""Bots playing into the store, on threads or a cluster."""
