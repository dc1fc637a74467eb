"""Finding Gathers and Slices that together take every element of an axis exactly once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from xdsl.ir import Operation

from onnx_dialect import ops
from onnx_dialect.fast_ir import Value, users_of
from onnx_opt_passes.analysis.shapes.facts import as_ints
from onnx_opt_passes.analysis.sizes.algebra import Impossible
from onnx_opt_passes.rewriting.builder import Builder
from onnx_opt_passes.rules.matching.slicing import Part, parts_of

Cover: TypeAlias = dict[Value, Part]
"""Results of Gathers and Slices, in their order along the axis."""

_MAX_SEARCHES = 8
"""How often a sweep goes through the users of one value, for one axis and block."""


def cover_starting_with(op: ops.Gather | ops.Slice, b: Builder) -> Cover:
    """The cover whose first member is `op`, or an empty one. The others are in its block or in regions under it."""
    first = _contiguous_part(op, b)
    if first is None or first.start != 0:
        return {}
    size, key = b.shape(first.source)[first.axis], (first.source, first.axis, op.parent)
    searches = (b.first_time((*key, search)) for search in range(_MAX_SEARCHES))
    if not isinstance(size, int) or not any(searches):  # Only saves time
        return {}
    # For each position, the last member of a chain of parts that reaches from 0 to there.
    reaching = {first.positions.stop: (op.result, first)}
    for value, part in sorted(_siblings(op, first, b), key=lambda each: each[1].positions.start):
        if part.start in reaching:
            reaching.setdefault(part.positions.stop, (value, part))
    members = []
    while size in reaching:
        value, part = reaching.pop(size)
        members.append((value, part))
        size = part.positions.start
    return dict(reversed(members)) if len(members) > 1 else {}


def is_covered(slices: Sequence[ops.Slice], b: Builder) -> bool:
    """Whether these Slices of one value are a cover."""
    parts = [part for op in slices if (part := _contiguous_part(op, b))]
    if len(parts) < len(slices) or len({part.axis for part in parts}) != 1:
        return False
    runs = sorted((part.positions.start, part.positions.stop) for part in parts)
    return [0, *(stop for _, stop in runs)] == [*(start for start, _ in runs), b.shape(parts[0].source)[parts[0].axis]]


def _siblings(op: ops.Gather | ops.Slice, first: Part, b: Builder) -> Iterator[tuple[Value, Part]]:
    assert op.parent is not None
    for user in users_of(first.source):
        match user:
            case ops.Gather() | ops.Slice() if op.parent.is_ancestor(user):
                part = _contiguous_part(user, b)
                if part and part.source is first.source and part.axis == first.axis:
                    yield user.result, part


def _contiguous_part(op: ops.Gather | ops.Slice, b: Builder) -> Part | None:
    try:
        parts = parts_of(op, b)
    except Impossible:
        return None
    return next((part for part in parts if part.step == 1 and as_ints([part.start, part.length]) and part.length), None)


def split_for(cover: Cover, op: ops.Gather | ops.Slice, b: Builder) -> Value:
    """Replace the members with the results of one Split, and return the replacement for `op`."""
    source, axis = op.data, cover[op.result].axis
    block = op.parent
    assert block is not None
    # Other members may stand before `op`, but none stands before the source.
    match source.owner:
        case Operation() as producer if producer.parent is block:
            anchor = producer.next_op
        case _:
            anchor = block.first_op
    assert anchor is not None
    with b.before(anchor):
        results = b.Split(source, [len(part.positions) for part in cover.values()], axis=axis, results=len(cover))
        for (old, part), new in zip(cover.items(), results):
            b.replace(old, b.Squeeze(new, [axis]) if part.is_squeezed else new)
    return b.replaced[op.result]
