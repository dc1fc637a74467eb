"""shape_arithmetic."""
