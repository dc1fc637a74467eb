"""Whether a value that no input batch reaches is the same for each item of a batch above 1."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from xdsl.ir import OpResult

from onnx_dialect import ops, traits
from onnx_dialect.dtypes import Array
from onnx_dialect.fast_ir import Value
from onnx_dialect.match_failure import Unknown
from onnx_dialect.op_groups import VIEWS
from onnx_dialect.operation import constant_of
from onnx_dialect.tensor import Tensor
from onnx_opt_passes.analysis.shapes.fact_table import FactTable
from onnx_opt_passes.transforms.surgery.rebatching.places import Place, leading_count, places_in
from onnx_opt_passes.transforms.surgery.rebatching.signatures import signature_of


def items_of(tensor: Tensor, place: Place, batch: int) -> list[Array]:
    leading = leading_count(tensor.shape, place)
    assert isinstance(leading, int)
    shape = [size // batch if axis == place.axis else size for axis, size in enumerate(tensor.shape)]
    split = tensor.array().reshape(leading, batch, tensor.size // (leading * batch or 1))
    return [split[:, item].reshape(shape) for item in range(batch)]


def require_same_items(known: FactTable, value: Value, place: Place, batch: int) -> None:
    """Raises a `MatchFailure` unless that is proven."""
    pending, seen = [(value, place)], set()
    while pending:
        if (each := pending.pop()) not in seen:
            seen.add(each)
            pending += _sources(known, *each, batch)


def _sources(known: FactTable, value: Value, place: Place, batch: int) -> Iterator[tuple[Value, Place]]:
    """The operands that have to be the same for each item, for `value` to be."""
    if tensor := constant_of(value):
        if not tensor.is_splat():
            first, *others = items_of(tensor, place, batch)
            if not all(np.array_equal(first, other) or first.tobytes() == other.tobytes() for other in others):
                raise Unknown("its items differ")
        return
    if not isinstance(value, OpResult) or value.op.has_trait(traits.Random):
        raise Unknown("its items may differ")
    op = value.op
    if isinstance(op, ops.ConstantOfShape):
        return
    if isinstance(op, ops.Tile) and place.outer == 1 and known.entries(op.repeats)[place.axis] == batch:
        return
    if isinstance(op, VIEWS):
        leading = leading_count(known.shape(value), place)
        if (source := next(places_in(known.shape(op.operands[0]), leading, batch), None)) is None:
            raise Unknown("its items may differ")
        yield op.operands[0], source
        return
    signature = signature_of(op, known)
    label = dict(enumerate(dict(enumerate(signature.results)).get(value.index, ()))).get(place.axis)
    if label is None:
        raise Unknown("its items may differ")
    for index, labels in signature.operands.items():
        if label in labels:
            size = known.shape(op.operands[index])[axis := labels.index(label)]
            if size == known.shape(value)[place.axis]:
                yield op.operands[index], Place(axis, place.outer)
            elif size != 1:
                raise Unknown("its items may differ")


def own_item_indices(tensor: Tensor, coordinate: int, batch: int) -> tuple[Place, Array] | None:
    """For indices with which each item addresses the same elements of itself: their batch, and the first item's."""
    for axis, size in enumerate(tensor.shape[:-1]):
        if size == batch and coordinate < tensor.shape[-1]:
            items, step = items_of(tensor, Place(axis), batch), np.arange(tensor.shape[-1]) == coordinate
            is_own = all(np.array_equal(each, items[0] + step * index) for index, each in enumerate(items))
            if is_own and not items[0][..., coordinate].any():
                return Place(axis), items[0]
    return None
