"""concats."""
