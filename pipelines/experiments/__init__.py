"""Testing a rule of thumb: from its words, through the same cards played every way, to a verdict."""
