"""normalizations."""
