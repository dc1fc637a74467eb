"""The ONNX dialect for xDSL: ops, types, tensors, their text form, import and export."""
