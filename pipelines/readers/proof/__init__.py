"""Holding the reading of a sheet against its own arithmetic, and asking what that leaves open."""
