"""The `expert` bot: it deals the unseen cards many times to fit what it has seen, and plays each deal out."""
