"""Making a model as small as a failure allows. `search.py` is the place to start."""
