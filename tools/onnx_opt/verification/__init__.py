"""Checking in ONNX Runtime that a result gives the same outputs as its original."""
