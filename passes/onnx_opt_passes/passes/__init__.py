"""The passes, one to a file."""

from onnx_opt_passes.passes.base import Pass
from onnx_opt_passes.passes.canonicalize import Canonicalize
from onnx_opt_passes.passes.constant_fold import ConstantFold
from onnx_opt_passes.passes.cse import CSE
from onnx_opt_passes.passes.dce import DCE
from onnx_opt_passes.passes.discardable_attrs import DiscardableAttrs
from onnx_opt_passes.passes.gather_to_split import GatherToSplit
from onnx_opt_passes.passes.infer_sequence_types import InferSequenceTypes
from onnx_opt_passes.passes.infer_shapes import InferShapes
from onnx_opt_passes.passes.inline import Inline
from onnx_opt_passes.passes.optimize import Optimize
from onnx_opt_passes.passes.strip_debuginfo import StripDebugInfo

PASSES: tuple[type[Pass], ...] = (
    Optimize,
    Canonicalize,
    ConstantFold,
    CSE,
    DCE,
    DiscardableAttrs,
    GatherToSplit,
    InferSequenceTypes,
    InferShapes,
    Inline,
    StripDebugInfo,
)
