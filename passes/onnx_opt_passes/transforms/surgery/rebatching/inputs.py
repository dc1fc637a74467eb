"""Deciding which axis of each input holds the batch."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from xdsl.ir import Block, OpResult

from onnx_dialect import labels
from onnx_dialect.errors import UsageError
from onnx_dialect.fast_ir import Value, operands_of, walk
from onnx_dialect.match_failure import MatchFailure
from onnx_dialect.types import is_tensor, shape_of
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.transforms.surgery.rebatching.signatures import RECURRENT, signature_of


def batch_axes(block: Block, known: FactTable, stated: Mapping[str, int | None]) -> tuple[int, dict[Value, int]]:
    """The old batch size, and the axis of each input that has it. The first of these inputs decided the size."""
    shapes = {
        argument: shape
        for argument, label in zip(block.args, labels.input_labels(block))
        if not label.default and is_tensor(argument.type) and (shape := shape_of(argument.type))
        if stated.get(labels.value_name(argument), 0) is not None
    }
    if not shapes:
        raise UsageError("no input has an axis that could hold a batch")
    given = {each: axis for each in shapes if (axis := stated.get(labels.value_name(each))) is not None}
    evident = _recurrent_batch_axes(block, known) | given
    # A vector is often a list of settings.
    first = min(shapes, key=lambda each: (each not in given, len(shapes[each]) == 1))
    axes: dict[Value, int] = {first: evident.get(first, 0)}
    if not (size := shapes[first][axes[first]]):
        advice = "--set-dims or --input-shape pins it, also to the size at which a model was exported"
        raise UsageError(f"axis {axes[first]} of input '{labels.value_name(first)}' is no fixed batch; {advice}")
    for argument, shape in shapes.items():
        if argument in evident and shape[evident[argument]] == size:
            axes[argument] = evident[argument]
        elif argument in given:
            raise UsageError(f"the batch is {size}, but input '{labels.value_name(argument)}' has another on that axis")
        elif size in shape:
            axes[argument] = shape.index(size)
    return size, axes


def _recurrent_batch_axes(block: Block, known: FactTable) -> dict[Value, int]:
    """The axes that end up as the batch of a recurrent op, whose data and states have it second."""
    found: dict[Value, int] = {}
    for op in reversed([*walk(block)]):
        if isinstance(op, RECURRENT) or any(result in found for result in op.results):
            with suppress(MatchFailure, Impossible):
                signature = signature_of(op, known)
                reached = zip(op.results, signature.results)
                wanted = {dict(enumerate(axes)).get(found[result]) for result, axes in reached if result in found}
                for label in {"batch"} if isinstance(op, RECURRENT) else wanted - {None}:
                    found |= {
                        op.operands[at]: axes.index(label) for at, axes in signature.operands.items() if label in axes
                    }
    return found


def inputs_behind(value: Value) -> set[Value]:
    """The arguments that `value` is computed from, by way of operands."""
    pending, seen = [value], {value}
    while pending:
        if isinstance(each := pending.pop(), OpResult):
            pending += (new := set(operands_of(each.op)) - seen)
            seen |= new
    return {each for each in seen if not isinstance(each, OpResult)}
