"""A class for each op, as in `ops.Transpose` or `from onnx_opt.ops import Transpose`."""

from onnx_dialect.ops import *  # noqa: F403
