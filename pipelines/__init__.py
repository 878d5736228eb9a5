"""Games in, tables out."""
