"""What is known about ops that ONNX does not define: those of ONNX Runtime, and those that users declare."""
