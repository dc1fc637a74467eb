"""Conversion between the dialect and ONNX protobuf messages."""
