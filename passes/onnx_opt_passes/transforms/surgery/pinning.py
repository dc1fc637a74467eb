"""Giving the sizes of inputs numbers or names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import NamedTuple

from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute

from onnx_dialect import labels, model, ops
from onnx_dialect.errors import UsageError, suggestion
from onnx_dialect.fast_ir import Value, set_type, walk
from onnx_dialect.labels import Label
from onnx_dialect.proto.types import relabelled
from onnx_dialect.types import dtype_of, is_tensor, shape_of, tensor_type, with_tensor
from onnx_opt_passes.analysis.shapes.analysis import UNNAMED

Size = int | str | None
_MAX_SIZE = (1 << 63) - 1


class FixedSize(NamedTuple):
    """A size of an input that was a number, and has been changed."""

    input: str
    axis: int
    old: int
    new: int | str


def set_dims(graph: FuncOp, sizes: Mapping[str, int | str]) -> None:
    """Pin or rename named sizes, wherever the graph declares them."""
    if not sizes:
        return
    block = graph.body.block
    inputs = labels.input_labels(block)
    known = [*dict.fromkeys(name for label in inputs for name in label.size_names.values() if name not in UNNAMED)]
    for name in sizes:
        if name not in known:
            listed = f"; they have {', '.join(known)}" if known else "; --input-shape sets sizes that have no name"
            raise UsageError(f"no input has a size called '{name}'{suggestion(name, known, 3) or listed}")
    checked = {name: checked_size(size) for name, size in sizes.items()}
    if None in checked.values():
        raise UsageError("a pinned size must be a name, or a number that is not negative")

    def substituted(type_: Attribute, label: Label) -> tuple[Attribute, Label]:
        stated = declared_sizes(type_, label)
        if stated is None or checked.keys().isdisjoint(stated):
            return type_, label
        return declare(type_, label, [checked.get(size, size) if isinstance(size, str) else size for size in stated])

    for index, argument in enumerate(block.args):
        type_, inputs[index] = substituted(argument.type, inputs[index])
        set_type(argument, type_)
    labels.set_input_labels(block, inputs)
    found = {}
    for op in walk(block):
        for result in op.results if labels.DIM_PARAMS in op.attributes else ():
            type_, found[result] = substituted(result.type, labels.result_label(result))
            set_type(result, type_)
    labels.relabel(found)
    outputs = [*map(substituted, graph.function_type.outputs, labels.output_labels(block))]
    labels.set_output_labels(block, [label for _, label in outputs])
    model.set_signature(graph, [type_ for type_, _ in outputs])


def set_input_shapes(graph: FuncOp, shapes: Mapping[str, Sequence[Size]]) -> list[FixedSize]:
    """A size that has a name is set wherever that name stands. Returns the fixed sizes that were changed."""
    block = graph.body.block
    inputs = labels.input_labels(block)
    indices = {labels.value_name(argument): argument.index for argument in block.args} if shapes else {}
    by_name: dict[str, int | str] = {}
    changed = []
    for name, given in shapes.items():
        if name not in indices:
            raise UsageError(
                f"there is no input '{name}'{suggestion(name, indices, 3) or '; there are ' + ', '.join(indices)}"
            )
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise UsageError(f"the shape of '{name}' must be a list of sizes, not {given!r}")
        argument, sizes = block.args[indices[name]], [*map(checked_size, given)]
        if not is_tensor(argument.type):
            raise UsageError(f"input '{name}' is not a tensor")
        stated = declared_sizes(argument.type, inputs[argument.index])
        stated = [None] * len(sizes) if stated is None else stated
        if len(stated) != len(sizes):
            raise UsageError(f"input '{name}' has {len(stated)} axes, not {len(sizes)}")
        for axis, (old, new) in enumerate(zip(stated, sizes)):
            if new is None or old == new:
                continue
            if isinstance(old, int):
                changed.append(FixedSize(name, axis, old, new))
            if not isinstance(old, str):
                stated[axis] = new
            elif by_name.setdefault(old, new) != new:
                raise UsageError(f"size '{old}' cannot be both {by_name[old]} and, in input '{name}', {new}")
        type_, inputs[argument.index] = declare(argument.type, inputs[argument.index], stated)
        set_type(argument, type_)
    if shapes:
        labels.set_input_labels(block, inputs)
        model.set_signature(graph, [*graph.function_type.outputs])
        set_dims(graph, by_name)
    if changed:
        forget_inner_sizes(graph)
    return changed


def forget_inner_sizes(graph: FuncOp) -> None:
    """Leave only the ranks of what the graph declares about its inner values. Inference can fill in the rest."""

    def opened(value: Value, label: Label) -> Label:
        if shape := shape_of(value.type):
            set_type(value, with_tensor(value.type, tensor_type(dtype_of(value.type), (None,) * len(shape))))
        return relabelled(label, "") if shape else label

    for op in walk(graph.body.block):
        if not isinstance(op, ops.Constant):
            labels.set_result_labels(op, [opened(each, labels.result_label(each)) for each in op.results])
        for block in (region.block for region in op.regions):
            inputs = labels.input_labels(block)
            first = 2 if isinstance(op, ops.Loop) else 0  # The counter and the condition
            labels.set_input_labels(block, [*inputs[:first], *map(opened, block.args[first:], inputs[first:])])
            labels.set_output_labels(block, [relabelled(label, "") for label in labels.output_labels(block)])


def checked_size(size: object) -> Size:
    """`None` for what stands for an unknown size."""
    if size is None or size == -1 or size in UNNAMED:
        return None
    if isinstance(size, str) and size and size[0] not in "+-." and not size[0].isdigit():
        return size
    if isinstance(size, Integral) and 0 <= int(size) <= _MAX_SIZE:
        return int(size)
    raise UsageError(f"{size!r} is neither a size nor the name of one")


def declared_sizes(type_: Attribute, label: Label) -> list[Size] | None:
    shape = shape_of(type_)
    names = {axis: name for axis, name in label.size_names.items() if name not in UNNAMED}
    return None if shape is None else [names.get(axis) if size is None else size for axis, size in enumerate(shape)]


def declare(type_: Attribute, label: Label, sizes: Sequence[Size]) -> tuple[Attribute, Label]:
    shape = tuple(size if isinstance(size, int) else None for size in sizes)
    default = getattr(label.default, "shape", None)
    if default is not None and (
        len(default) != len(shape) or any(new not in (old, None) for old, new in zip(default, shape))
    ):
        raise UsageError(
            f"input '{label.name}' has a default of shape {list(default)}, which does not fit {list(sizes)}"
        )
    names = {axis: size for axis, size in enumerate(sizes) if isinstance(size, str)}
    return with_tensor(type_, tensor_type(dtype_of(type_), shape)), relabelled(label, labels.format_dim_params(names))
