"""The pages. Each has a function `show`."""
