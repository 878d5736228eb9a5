"""One module for each command, or for a few that belong together. Heavy imports wait until one runs."""
