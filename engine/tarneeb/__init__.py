"""The rules of Tarneeb."""
