"""Score sheets as people keep them."""
