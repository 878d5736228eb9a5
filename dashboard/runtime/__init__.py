"""What the server keeps between clicks: sessions, visitors and caches."""
