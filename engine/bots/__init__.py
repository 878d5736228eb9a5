"""Players for simulations. A bot is given the table and its own hand, and never another."""
