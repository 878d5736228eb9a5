"""The DuckDB file: connections, schema, and the one way that deals go in and out."""
