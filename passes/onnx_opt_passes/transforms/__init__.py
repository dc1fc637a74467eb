"""Changes to a whole module, as opposed to the rules, which each rewrite a few ops."""
