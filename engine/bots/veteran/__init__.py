"""The `veteran` bot: small networks judge its cards and its hand, and plain rules turn that into calls."""
