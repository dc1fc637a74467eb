"""clamps."""
