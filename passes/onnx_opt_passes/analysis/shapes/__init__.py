"""Symbolic reasoning about sizes, and about the small integer tensors that hold them."""
