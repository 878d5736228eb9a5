"""From stored deals to tables with intervals. The database aggregates; pandas sees only the sums."""
