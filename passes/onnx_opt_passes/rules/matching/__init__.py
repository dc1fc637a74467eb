"""Helpers that several families of rules share, for recognizing and rebuilding groups of ops."""
