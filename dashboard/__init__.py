"""Tables to pictures: charts, pages and the command line."""
