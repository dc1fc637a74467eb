"""Applies folding, CSE and the rules to a module until nothing changes."""
