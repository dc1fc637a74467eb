"""Replacing calls with the bodies of their functions."""
