"""The rules of Kruisjassen, the relative of Klaverjassen that Limburg plays."""
