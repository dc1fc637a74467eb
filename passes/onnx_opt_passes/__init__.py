"""Analyses and transformations of the ONNX dialect."""
