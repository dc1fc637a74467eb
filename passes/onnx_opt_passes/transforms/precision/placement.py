"""Choosing float or float16 for the ops that may have either, so that as few values as possible need a Cast."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from xdsl.ir import Operation

from onnx_dialect import ops, traits
from onnx_dialect.fast_ir import operands_of, uses_of
from onnx_dialect.op_groups import classes_with
from onnx_dialect.operation import constant_of
from onnx_opt_passes.transforms.precision.groups import Group, Groups
from onnx_opt_passes.transforms.precision.min_cut import source_side

_HEAVY = classes_with(traits.Layer) - classes_with(traits.Normalization)
_DECISIONS = classes_with(traits.Comparison, traits.Decision)
_WITHOUT_ARITHMETIC = _DECISIONS | classes_with(traits.Selecting) | {ops.Identity, ops.Concat, ops.TopK}
_WEIGHT_BYTES = 1 << 14
"""An op that reads a constant of this size is converted for the constant's sake."""

Net = Sequence[Group]
"""The groups that define and read one value. It needs one Cast unless all of them have the same type."""


def choose_float16(groups: Groups) -> None:
    """Layers and the readers of weights are converted if they can be. The ops between them follow a minimum cut."""
    for op, group in groups.of_op.items():
        group.leader.is_wanted |= _is_worth_casts(op)
    nets = [*_nets(groups)]
    kept: set[Group] = set()
    for part in _connected_parts(groups, nets):
        # Where only the interface is in float, the fewest Casts would mean converting nothing, which nobody asks for.
        if any(group.obstacle and group.op for group in part) or not any(map(_computes, part)):
            kept.update(group for group in part if group.obstacle)
    wanted = {group for group in groups if group.is_wanted and not group.obstacle}
    in_float = source_side(nets, [group for group in groups if group in kept], wanted)
    for group in groups:
        group.is_converted = not group.obstacle and group not in in_float
    # A decision such as ArgMax gains nothing from rounded operands if they exist in float too.
    for op, group in groups.of_op.items():
        producers = [groups.of_value[value].leader for value in operands_of(op) if value in groups.of_value]
        if type(op) in _DECISIONS and not any(each.is_converted for each in producers):
            group.leader.is_converted = False


def _is_worth_casts(op: Operation) -> bool:
    constants = filter(None, map(constant_of, operands_of(op)))
    return type(op) in _HEAVY or any(each.dtype.is_float and each.nbytes >= _WEIGHT_BYTES for each in constants)


def _computes(group: Group) -> bool:
    return group.is_wanted or (group.op is not None and type(group.op) not in _WITHOUT_ARITHMETIC)


def _nets(groups: Groups) -> Iterator[Net]:
    for value, producer in groups.of_value.items():
        readers = (groups.of_use[use] for use in uses_of(value) if use in groups.of_use)
        if len(net := [*dict.fromkeys(group.leader for group in (producer, *readers))]) > 1:
            yield net


def _connected_parts(groups: Iterable[Group], nets: Iterable[Net]) -> Iterator[list[Group]]:
    neighbors: dict[Group, list[Group]] = defaultdict(list)
    for first, *others in nets:
        neighbors[first] += others
        for other in others:
            neighbors[other].append(first)
    seen: set[Group] = set()
    for start in groups:
        if start not in seen:
            seen.add(start)
            part = [start]
            for group in part:
                fresh = [*dict.fromkeys(each for each in neighbors[group] if each not in seen)]
                seen.update(fresh)
                part += fresh
            yield part
