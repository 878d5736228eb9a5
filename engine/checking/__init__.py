"""Checking logged deals with the compiled rules that also play the simulated ones."""
