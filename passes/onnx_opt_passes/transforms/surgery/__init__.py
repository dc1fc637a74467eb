"""Changes to a model's interface: its inputs, its outputs and their sizes."""
