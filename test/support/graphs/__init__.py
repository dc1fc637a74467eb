"""Valid random graphs, and the properties that optimizing them must have."""
