"""Ops whose result ONNX's own inference gets wrong once it sees the sizes of their operands.

Runtimes run that inference when they load a model, and refuse the model if the wrong size does not fit further on.
Folding and declaring sizes may show it what the original computed at run time. So such an op is given attributes on
which both agree or, failing that, its operand is hidden behind `Reshape(x, Shape(x))`.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from xdsl.dialects.func import FuncOp
from xdsl.ir import Block

from onnx_dialect import labels, model, ops
from onnx_dialect.attributes import to_attribute
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import insert_before, new_op, set_type
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.proto.types import relabelled
from onnx_dialect.types import tensor_type, without_shape
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS, DeclaredOps
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.shapes.computing import kernel_windows, resize_scales, scaled_size
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.fallback import infer_by_onnx
from onnx_opt_passes.analysis.shapes.indexing import OPEN_ENDS
from onnx_opt_passes.analysis.sizes.algebra import Impossible

_POOLS = (ops.MaxPool, ops.AveragePool, ops.LpPool)


def resolve_disputes(
    function: FuncOp, functions: Mapping[model.FunctionKey, FuncOp], declared_ops: DeclaredOps = BUILT_IN_OPS
) -> None:
    known = DisputeFinder(function, functions, declared_ops)

    def visit(block: Block) -> None:
        for op in block.ops:
            known.infer(op, visit)
        known.check(block)

    visit(function.body.block)
    known.hide_operands()


class DisputeFinder(Analysis):
    """An analysis that also checks the functions that it follows calls into, as ONNX's inference follows them."""

    def __init__(
        self, function: FuncOp, functions: Mapping[model.FunctionKey, FuncOp], declared_ops: DeclaredOps = BUILT_IN_OPS
    ) -> None:
        super().__init__(function, functions, declared_ops)
        self._disputed: dict[ops.Node, None] = {}

    def visit(self, block: Block) -> None:
        super().visit(block)
        if self.calls:
            self.check(block)

    def check(self, block: Block) -> None:
        """Find the disputed ops of a block that has just been inferred."""
        for op in block.ops:
            with suppress(MatchFailure, Impossible):
                if not isinstance(op, ops.Node) or not _is_disputed(op, self):
                    continue
                # Another call of the function may have other sizes.
                if isinstance(op, _POOLS) and not self.calls:
                    _avoid_empty_windows(op, self)
                if _is_disputed(op, self):
                    self._disputed[op] = None

    def hide_operands(self) -> None:
        """This comes last, since it removes declarations."""
        for op in self._disputed:
            _hide(op, 1 if isinstance(op, ops.Squeeze) else 0)
        if self._disputed and (module := self.function.parent_op()):
            module.attributes.pop(model.VERBATIM_NAMES, None)


def _is_disputed(op: ops.Node, known: FactTable) -> bool:
    """Whether ONNX infers a rank or a number that we cannot confirm."""
    if not _is_suspect(op, known) or known.opsets.get(op.domain) not in op.versions:
        return False
    theirs, ours = infer_by_onnx(op, known)[0].shape, known.fact(op.results[0]).shape
    if theirs is None or ours is None:
        return theirs is not None
    return any(isinstance(their_size, int) and their_size != size for their_size, size in zip(theirs, ours))


def _is_suspect(op: ops.Node, known: FactTable) -> bool:
    """Whether the op has one of the forms on which ONNX's inference and ONNX Runtime's kernels are known to differ."""
    if isinstance(op, _POOLS):
        # ONNX counts a last window that starts in the padding, and pads for the dilated kernel.
        return bool(op.ceil_mode) or (op.auto_pad.startswith("SAME") and max(op.dilations or [1]) > 1)
    if isinstance(op, ops.ConvTranspose):
        return op.auto_pad.startswith("SAME") and any(op.output_padding or ())
    if isinstance(op, ops.Resize | ops.ResizeV10 | ops.Upsample):
        # ONNX multiplies in another precision.
        shape, scales = known.shape(op.X), resize_scales(op, known)
        return any(scaled_size(known.sizes, shape[axis], scale) is None for axis, scale in scales.items())
    if isinstance(op, ops.Slice):
        bounds = zip(known.dims(op, "ends") or (), known.ints(op, "steps") or ())
        return any(step < 0 and end in OPEN_ENDS for end, step in bounds)
    if isinstance(op, ops.Squeeze):
        return op.operand("axes") is not None and known.ints(op, "axes") == ()
    # ONNX does not broadcast a size of 1 that has a letter.
    return isinstance(op, ops.Einsum) and known.fact(op.results[0]).shape is not None


def _avoid_empty_windows(op: Any, known: FactTable) -> None:
    """Stop rounding up, or trim the padding that no window reaches, so that the same windows remain."""
    if op.auto_pad.startswith("SAME"):
        return
    windows = kernel_windows(op, op.kernel_shape)
    sizes, counts = known.shape(op.X)[2:], known.shape(op.results[0])[2:]
    needs_rounding_up, pads_after = False, []
    for size, count, (extent, stride, before, after) in zip(sizes, counts, windows):
        reached = (count - 1) * stride + extent - size - before
        needs_rounding_up |= not isinstance(reached, int) or reached > after
        pads_after.append(reached if isinstance(reached, int) and 0 <= reached < after else after)
    if not needs_rounding_up:
        op.properties.pop("ceil_mode", None)
    elif op.pads:
        op.properties["pads"] = to_attribute([*op.pads[: len(windows)], *pads_after])


def _hide(op: ops.Node, index: int) -> None:
    value = op.operands[index]
    if isinstance(owner := value.owner, ops.Reshape) and _reshapes_to_own_shape(owner):
        for result in owner.operands[1], value:
            set_type(result, without_shape(result.type))
        labels.set_result_labels(owner, [relabelled(labels.result_label(owner.results[0]), "")])
        return
    shape = new_op(ops.Shape, [value], [tensor_type(DType.INT64)], {}, {})
    reshape = new_op(ops.Reshape, [value, shape.results[0]], [without_shape(value.type)], {}, {})
    insert_before(shape, op)
    insert_before(reshape, op)
    op.operands[index] = reshape.results[0]


def _reshapes_to_own_shape(op: ops.Reshape) -> bool:
    shape = op.operands[1].owner
    return isinstance(shape, ops.Shape) and shape.data is op.data and not shape.properties
