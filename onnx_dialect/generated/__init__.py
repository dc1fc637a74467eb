"""Written by tools/generate_ops.py."""
