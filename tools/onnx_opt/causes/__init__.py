"""Finding out why another tool fails on a model: which rewrite is to blame, and which part of the model."""
