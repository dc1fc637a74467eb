"""casts."""
