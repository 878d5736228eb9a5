"""The catalogue of charts, and how each is drawn."""
