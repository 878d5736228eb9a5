"""Looking back at deals with the solver: what the cards, the contract and the play each came to."""
