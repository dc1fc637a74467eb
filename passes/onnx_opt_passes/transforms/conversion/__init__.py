"""Making every op legal for a target and an opset, after the model of MLIR's dialect conversion.

The target and the opset say what is legal, patterns rewrite what is not, and what remains is an error.
"""
