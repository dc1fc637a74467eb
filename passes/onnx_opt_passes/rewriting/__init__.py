"""Rules, the builder that they work with, and the rewriter that commits what they build."""
