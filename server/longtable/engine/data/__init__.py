"""Holding state as values, caching what is worked out from it, and writing it as JSON."""
