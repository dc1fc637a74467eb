"""What ops ask of their operands' sizes, beyond what inference needs for the shapes of their results.

These are ONNX Runtime's checks. Others may be more lenient, so they refuse a new size, but justify no rewrite.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from xdsl.ir import Operation

from onnx_dialect import ops
from onnx_dialect.dtypes import Array
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import MatchFailure, Unknown
from onnx_dialect.op_groups import spellings
from onnx_dialect.operation import constant_of, is_absent
from onnx_opt_passes.analysis.shapes.computing import kernel_windows
from onnx_opt_passes.analysis.shapes.elementwise import broadcast_shapes
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.shapes.facts import Shape, as_ints, normal_axis
from onnx_opt_passes.analysis.shapes.indexing import pad_amounts
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.analysis.sizes.expressions import Dim, product, total
from onnx_opt_passes.transforms.surgery.rebatching.signatures import RECURRENT, signature_of

Check: TypeAlias = Callable[[Any, FactTable], None]
_CHECKS: dict[type, list[Check]] = {}


def require_fit(op: Operation, known: FactTable) -> None:
    """Raises `Impossible` if `op` fails whenever it runs. Otherwise `known` learns which sizes it makes equal."""
    for check in _CHECKS.get(type(op), ()):
        with suppress(MatchFailure):
            check(op, known)


def _checks(*classes: type[ops.Node]) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        for each in spellings(classes):
            _CHECKS.setdefault(each, []).append(check)
        return check

    return register


def _require_equal(known: FactTable, first: Iterable[Dim], second: Iterable[Dim]) -> None:
    for sizes in zip(first, second):
        known.sizes.require_equal(*sizes)


def _require_at_most(known: FactTable, small: Dim, large: Dim) -> None:
    if known.sizes.at_most(large + 1, small):
        raise Impossible


def _has_empty_result(op: ops.Node, known: FactTable) -> bool:
    """Some ops then return before they check their operands."""
    return 0 in known.shape(op.result)


def _numbers(known: FactTable, value: Value) -> Array:
    """The elements of an integer tensor, flattened. Raises `Unknown` unless there are some, and all are known."""
    tensor = constant_of(value)
    numbers = tensor.array().ravel() if tensor else np.array(as_ints(known.fact(value).content or ()) or ())
    if not numbers.size:
        raise Unknown("no element is known")
    return numbers


def _require_in_range(known: FactTable, indices: Array, size: Dim) -> None:
    _require_at_most(known, max(int(indices.max()) + 1, -int(indices.min())), size)


# Weights, scales and states


@_checks(ops.BatchNormalization, ops.BatchNormalizationV7, ops.InstanceNormalization, ops.GroupNormalization)
@_checks(ops.ConvTranspose)
def _channels(op: ops.Node, known: FactTable) -> None:
    _require_equal(known, known.shape(op.operands[0])[1:2], known.shape(op.operands[1]))


@_checks(ops.Gemm, ops.PRelu, ops.LayerNormalization, ops.RMSNormalization)
def _broadcast_to_result(op: ops.Node, known: FactTable) -> None:
    whole = known.shape(op.results[0])
    for part in op.operands[2 if isinstance(op, ops.Gemm) else 1 :]:
        if not is_absent(part):
            _require_equal(known, whole, broadcast_shapes(known.sizes, [whole, known.shape(part)]))


@_checks(ops.QuantizeLinear, ops.DequantizeLinear)
def _scales(op: ops.QuantizeLinear | ops.DequantizeLinear, known: FactTable) -> None:
    shape, scales = known.shape(op.x), known.shape(op.operands[1])
    if not known.sizes.differ(product(scales), 1):
        return  # One scale serves the whole tensor.
    axis = normal_axis(op.axis, len(shape))
    blocks = [*shape[:axis], known.sizes.ceil_div(shape[axis], op.block_size or 1), *shape[axis + 1 :]]
    _require_equal(known, blocks if op.block_size else [shape[axis]], scales)


@_checks(*RECURRENT, ops.GridSample, ops.GridSampleV16)
def _one_batch(op: ops.Node, known: FactTable) -> None:
    labelled = signature_of(op, known).operands.items()
    first, *others = (dict(zip(axes, known.shape(op.operands[at]))).get("batch", 0) for at, axes in labelled)
    _require_equal(known, [first] * len(others), others)


@_checks(*RECURRENT)
def _features_and_lengths(op: ops.LSTM | ops.GRU | ops.RNN, known: FactTable) -> None:
    shape = known.shape(op.X)
    _require_equal(known, shape[2:], known.shape(op.W)[2:])
    if (lengths := op.operand("sequence_lens")) and len(shape) == 3:
        _require_at_most(known, int(_numbers(known, lengths).max()), shape[1 if op.layout else 0])


# Indices


@_checks(ops.Gather, ops.GatherElements, ops.ScatterElements, ops.Scatter)
def _indices_along_axis(op: Any, known: FactTable) -> None:
    shape = known.shape(op.data)
    _require_in_range(known, _numbers(known, op.indices), shape[normal_axis(op.axis, len(shape))])


@_checks(ops.GatherElements, ops.ScatterElements, ops.Scatter)
def _index_for_each_element(op: Any, known: FactTable) -> None:
    shape, indices = known.shape(op.data), known.shape(op.indices)
    for axis, (count, size) in enumerate(zip(indices, shape)):
        if axis != normal_axis(op.axis, len(shape)):
            _require_at_most(known, count, size)
    if not isinstance(op, ops.GatherElements):
        _require_equal(known, indices, known.shape(op.updates))


def _rows_and_depth(op: ops.GatherND | ops.ScatterND, known: FactTable) -> tuple[Shape, int]:
    shape = known.shape(op.indices)
    if not shape or not isinstance(depth := shape[-1], int):
        raise Unknown("the length of an index is unknown")
    return shape[:-1], depth


@_checks(ops.GatherND, ops.ScatterND)
def _coordinates(op: ops.GatherND | ops.ScatterND, known: FactTable) -> None:
    if isinstance(op, ops.GatherND) and _has_empty_result(op, known):
        return
    (_, depth), numbers = _rows_and_depth(op, known), _numbers(known, op.indices)
    first = op.batch_dims if isinstance(op, ops.GatherND) else 0
    for axis, size in enumerate(known.shape(op.data)[first : first + depth]):
        _require_in_range(known, numbers[axis::depth], size)


@_checks(ops.GatherND)
def _rows_for_each_batch(op: ops.GatherND, known: FactTable) -> None:
    (rows, _), batches = _rows_and_depth(op, known), product(known.shape(op.data)[: op.batch_dims])
    if known.sizes.is_positive(batches) and not _has_empty_result(op, known):
        known.sizes.divide_exactly(product(rows), batches)


@_checks(ops.ScatterND)
def _updates(op: ops.ScatterND, known: FactTable) -> None:
    rows, depth = _rows_and_depth(op, known)
    _require_equal(known, rows + known.shape(op.data)[depth:], known.shape(op.updates))


# Windows


@_checks(ops.DepthToSpace, ops.SpaceToDepth)
def _whole_blocks(op: ops.DepthToSpace | ops.SpaceToDepth, known: FactTable) -> None:
    known.sizes.require_equal(product(known.shape(op.input)), product(known.shape(op.result)))


@_checks(ops.Conv, ops.ConvInteger, ops.QLinearConv)
def _kernel_in_image(op: ops.Conv | ops.ConvInteger | ops.QLinearConv, known: FactTable) -> None:
    kernel = as_ints(known.shape(op.operands[3 if isinstance(op, ops.QLinearConv) else 1])[2:])
    if kernel and not op.auto_pad.startswith("SAME"):
        for size, (extent, _, before, after) in zip(known.shape(op.operands[0])[2:], kernel_windows(op, kernel)):
            _require_at_most(known, extent, size + before + after)


@_checks(ops.Pad)
def _reflection(op: ops.Pad, known: FactTable) -> None:
    if op.mode == "reflect" and not _has_empty_result(op, known):
        for size, amounts in zip(known.shape(op.data), pad_amounts(op, known)):
            cropped = size + total([known.sizes.min(amount, 0) for amount in amounts])
            for amount in filter(known.sizes.is_positive, amounts):
                _require_at_most(known, amount + 1, cropped)


@_checks(ops.STFT)
def _frame_in_signal(op: ops.STFT, known: FactTable) -> None:
    frame = known.shape(op.window) if op.window else known.fact(op.frame_length).content if op.frame_length else None
    for length, size in zip(frame or (), known.shape(op.signal)[1:]):
        _require_at_most(known, length, size)
