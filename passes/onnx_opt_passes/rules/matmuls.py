"""matmuls."""
