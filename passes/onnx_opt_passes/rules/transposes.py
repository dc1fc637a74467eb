"""transposes."""
