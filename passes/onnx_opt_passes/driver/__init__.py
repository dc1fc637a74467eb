"""The machinery that applies rules, folds and merges in one forward sweep."""
