"""expands."""
