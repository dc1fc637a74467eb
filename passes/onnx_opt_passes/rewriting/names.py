"""Giving new ops and values the names of those that they replace."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from xdsl.ir import Operation, OpResult

from onnx_dialect import labels
from onnx_dialect.diagnostics import copy_origin
from onnx_dialect.fast_ir import Value
from onnx_opt_passes.targets.cost import is_node


def transfer_value_names(replaced: Mapping[Value, Value], built: Iterable[Operation]) -> None:
    new_ops = set(built)
    names: dict[OpResult, labels.Label] = {}
    for old, new in replaced.items():
        if not isinstance(old, OpResult) or not isinstance(new, OpResult):
            continue
        if new.op in new_ops and not labels.result_name(new):
            new.name_hint = new.name_hint or old.name_hint
            if name := labels.result_name(old):
                names.setdefault(new, labels.Label(name))
    labels.relabel(names)


def transfer_node_names(root: Operation, dying: Sequence[Operation], built: Sequence[Operation]) -> None:
    """A new node takes the name of a removed one of its class. Failing that, the last takes the name of the root."""
    unclaimed: dict[object, list[Operation]] = {}
    for op in dying:
        unclaimed.setdefault(type(op), []).append(op)
    unnamed = [op for op in built if is_node(op) and not labels.node_name(op)]
    claimed = {op: unclaimed[type(op)].pop(0) for op in reversed(unnamed) if unclaimed.get(type(op))}
    if unnamed and root not in claimed.values() and not root.regions:
        claimed.setdefault(unnamed[-1], root)
    for new, old in claimed.items():
        new.location = old.location
        new.attributes |= {
            key: old.attributes[key] for key in (labels.NODE_NAME, labels.EXTRA) if key in old.attributes
        }
        copy_origin(old, new)
