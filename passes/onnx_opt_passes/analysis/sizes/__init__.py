"""The algebra of symbolic sizes. It knows nothing of ops."""
