"""Judging what a rule has built, and handing names on to it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from xdsl.ir import Operation, OpResult

from onnx_dialect import labels, ops
from onnx_dialect.diagnostics import copy_origin
from onnx_dialect.fast_ir import Value, operands_of, users_of, uses_of
from onnx_dialect.operation import constant_of, is_absent
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.driver.accounting import MIN_FOLD_LIMIT, NODE_BYTES, byte_size, freed_bytes, is_node, node_count
from onnx_opt_passes.evaluation import can_evaluate


def contradicts(known: Analysis, old: Value, new: Value) -> bool:
    """Whether the two are proven to differ in type or shape."""
    before, after = known.fact(old), known.fact(new)
    if before.dtype and after.dtype and before.dtype is not after.dtype:
        return True
    if before.shape is None or after.shape is None or before.shape == after.shape:
        return False
    return len(before.shape) != len(after.shape) or any(map(known.sizes.differ, before.shape, after.shape))


def is_zero_divisor(value: Value) -> bool:
    """Runtimes refuse to load a constant integer divisor with a zero, even in a branch that never runs."""
    tensor = constant_of(value)
    return tensor is not None and tensor.dtype.is_integer and not tensor.array().all()


def becomes_zero_divisor(old: Value, new: Value) -> bool:
    if constant_of(new) is None:
        return False
    for user, index in uses_of(old):
        if index == 1 and type(user) in (ops.Div, ops.Mod):
            return is_zero_divisor(new)
    return False


def is_needed_copy(op: Operation, source: Value) -> bool:
    """Whether `op` is an Identity that the exporter would put back, since ONNX gives each output a node of its own."""
    if type(op) is not ops.Identity or constant_of(source) or op.parent is None:
        return False
    terminator, use = op.parent.last_op, op.result.get_unique_use()
    if use is None or use.operation is not terminator:
        return False
    if isinstance(source, OpResult):
        return source.op.parent is not op.parent or terminator in users_of(source)
    return not (isinstance(op.parent_op(), ops.Loop) and source in op.parent.args[use.index + 1 : use.index + 2])


def net_cost(known: Analysis, built: Sequence[Operation], dying: Sequence[Operation]) -> tuple[int, int]:
    """The nodes and the bytes that the model gains. Ops that are about to be folded count as their results."""
    nodes, size = -sum(map(node_count, dying)), -freed_bytes(dying)
    folding: dict[Operation, int] = {}
    for op in built:
        if tensor := getattr(op, "tensor", None):
            folding[op] = tensor.nbytes
            continue
        inputs = [value for value in operands_of(op) if not is_absent(value)]
        sizes = [byte_size(known.fact(result)) for result in op.results]
        if can_evaluate(op) and None not in sizes and all(constant_of(v) or v.owner in folding for v in inputs):
            freed = [
                v for v in inputs if v.owner in folding or all(user in built or user in dying for user in users_of(v))
            ]
            grown = sum(filter(None, sizes)) - sum(byte_size(known.fact(value)) or 0 for value in freed)
            if grown <= MIN_FOLD_LIMIT:
                folding[op] = grown
                continue
        nodes += node_count(op)
        size += NODE_BYTES * is_node(op)
    return nodes, size + sum(folding.values())


def hand_on_value_names(replaced: Mapping[Value, Value], built: Iterable[Operation]) -> None:
    new_ops = set(built)
    names: dict[OpResult, labels.Label] = {}
    for old, new in replaced.items():
        if (
            isinstance(old, OpResult)
            and isinstance(new, OpResult)
            and new.op in new_ops
            and not labels.result_name(new)
        ):
            new.name_hint = new.name_hint or old.name_hint
            if name := labels.result_name(old):
                names.setdefault(new, labels.Label(name))
    labels.relabel(names)


def hand_on_node_names(root: Operation, dying: Sequence[Operation], built: Sequence[Operation]) -> None:
    """A new node is the heir of a removed one of its kind; failing that, the last is the heir of the root."""
    unclaimed: dict[object, list[Operation]] = {}
    for op in dying:
        unclaimed.setdefault(type(op), []).append(op)
    heirs = [op for op in built if is_node(op) and not labels.node_name(op)]
    claimed = {op: unclaimed[type(op)].pop(0) for op in reversed(heirs) if unclaimed.get(type(op))}
    if heirs and root not in claimed.values() and not root.regions:
        claimed.setdefault(heirs[-1], root)
    for new, old in claimed.items():
        new.location = old.location
        new.attributes |= {
            key: old.attributes[key] for key in (labels.NODE_NAME, labels.EXTRA) if key in old.attributes
        }
        copy_origin(old, new)
