"""Stand-ins for `onnxslim.slim` and `onnxsim.simplify`. An argument that cannot be honoured is an error."""

from onnx_opt.compat.for_onnxsim import simplify
from onnx_opt.compat.for_onnxslim import slim

__all__ = ["simplify", "slim"]
