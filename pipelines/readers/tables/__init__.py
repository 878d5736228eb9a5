"""What sheets of deals and sheets of results have in common: a header, columns and dates."""
