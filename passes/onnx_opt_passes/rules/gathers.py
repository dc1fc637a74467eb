"""gathers."""
