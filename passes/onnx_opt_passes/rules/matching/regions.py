"""Reading and copying the regions of If, Loop and Scan. Rules never change an op, so they rebuild it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from xdsl.ir import Block, Operation, Region

from onnx_dialect import labels, ops
from onnx_dialect.attributes import to_attribute
from onnx_dialect.copying import copy_op
from onnx_dialect.diagnostics import copy_origin
from onnx_dialect.fast_ir import Value, append_op, new_op, operands_of, set_arguments, set_name_hint
from onnx_dialect.structure import terminator_of
from onnx_opt_passes.analysis.liveness import values_read
from onnx_opt_passes.analysis.shapes.control_flow import without_copies
from onnx_opt_passes.rewriting.builder import Builder


def yielded_by(block: Block) -> list[Value]:
    """The outputs of a region, seen through the Identity that ONNX demands around an outer value."""
    return [*map(without_copies, operands_of(terminator_of(block)))]


class Liveness:
    """The ops and arguments of a block that some values need, with those that have unknown effects."""

    def __init__(self, block: Block, b: Builder) -> None:
        self.block = block
        self.ops = {op for op in block.ops if b.has_unknown_effects(op)}
        self.arguments: list[Value] = []
        self.need(value for op in [*self.ops] for value in values_read(op))

    def need(self, values: Iterable[Value]) -> list[Value]:
        """Marks `values` as needed. Returns the arguments, of this block or an outer one, that they lead to."""
        pending, found = [*values], []
        while pending:
            value = pending.pop()
            match value.owner:
                case Block():
                    found.append(value)
                case Operation() as op if op.parent is self.block and op not in self.ops:  # Only saves time
                    self.ops.add(op)
                    pending += values_read(op)
        self.arguments += found
        return found


def copy_region(
    block: Block,
    b: Builder,
    outputs: Sequence[int],
    arguments: Sequence[int] = (),
    given: Mapping[Value, Value] = {},
) -> Region:
    """A copy of `block` with only these outputs and arguments, and with each key of `given` replaced by its value."""
    terminator, copy, mapping = terminator_of(block), Block(), dict(given)
    set_arguments(copy, [block.args[index].type for index in arguments])
    for index, argument in zip(arguments, copy.args):
        set_name_hint(argument, block.args[index].name_hint)
        mapping[block.args[index]] = argument
    values = [terminator.operands[index] for index in outputs]
    live = Liveness(block, b)
    live.need(values)
    for op in block.ops:
        if op in live.ops and not (op.results and op.results[0] in given):
            append_op(copy, copy_op(op, mapping))
    append_op(
        copy, new_op(ops.Yield, [mapping.get(value, value) for value in values], (), {}, {**terminator.attributes})
    )
    input_labels, output_labels = labels.input_labels(block), labels.output_labels(block)
    labels.set_input_labels(copy, [input_labels[index] for index in arguments])
    labels.set_output_labels(copy, [output_labels[index] for index in outputs])
    return Region(copy)


def rebuild(
    b: Builder,
    op: ops.Node,
    operands: Sequence[Value],
    regions: Sequence[Region],
    results: Sequence[int],
    **attributes: Any,
) -> list[Value | None]:
    """An op like `op` with only these `results`. Returns the replacement for each result of `op`.

    The `attributes` override those of `op`, and an empty one is removed.
    """
    properties = {**op.properties}
    for name, value in attributes.items():
        if value:
            properties[name] = to_attribute(value)
        else:
            properties.pop(name, None)
    old = [op.results[index] for index in results]
    new = new_op(type(op), operands, [result.type for result in old], properties, {**op.attributes}, regions)
    new.location = op.location
    copy_origin(op, new)
    labels.set_result_labels(new, [*map(labels.result_label, old)])
    new_results = dict(zip(results, b.add(new)))
    return [new_results.get(index) for index in range(len(op.results))]
