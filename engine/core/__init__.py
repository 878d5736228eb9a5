"""What every game is made of: cards, calls, dice, the table and the record of a deal."""
