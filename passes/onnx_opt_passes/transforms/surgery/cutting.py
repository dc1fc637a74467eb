"""Changing which values are a graph's inputs and outputs."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, BlockArgument, OpResult

from onnx_dialect import labels, model, ops
from onnx_dialect.errors import UsageError, suggestion
from onnx_dialect.fast_ir import Value, erase_op, new_op, replace_uses, walk
from onnx_dialect.labels import Label
from onnx_dialect.structure import terminator_of
from onnx_dialect.tensor import Tensor
from onnx_dialect.types import dtype_of, is_tensor, shape_of


def freeze_initializers(graph: FuncOp, only: Collection[str] | None = None) -> None:
    """Make a constant of each input that has a default, or of those with these names."""
    block = graph.body.block
    inputs = dict(zip(block.args, labels.input_labels(block)))
    first = terminator_of(block) if block.first_op is None else block.first_op
    for argument, label in [*inputs.items()]:
        if label.default and (only is None or label.name in only):
            key = "value" if isinstance(label.default, Tensor) else "sparse_value"
            constant = new_op(ops.Constant, (), [label.default.type], {key: label.default}, {})  # type: ignore[attr-defined]
            labels.set_result_labels(constant, [Label(label.name)])
            block.insert_op_before(constant, first)
            replace_uses(argument, constant.result)
            del inputs[argument]
    _set_inputs(graph, inputs)


def cut(graph: FuncOp, input_names: Sequence[str], output_names: Sequence[str]) -> None:
    """Keep what lies between the named values. A side without names stays, less the inputs no longer needed."""
    block, terminator = graph.body.block, terminator_of(graph.body.block)
    inputs = dict(zip(block.args, labels.input_labels(block)))
    outputs = [*zip(terminator.operands, graph.function_type.outputs, labels.output_labels(block))]
    values = _named_values(block) | {label.name: value for value, _, label in outputs if label.name}
    if output_names:
        existing = {port[2].name: port for port in outputs}
        found = {name: _find(name, values, block) for name in output_names}
        outputs = [
            existing.get(name) or (value, value.type, _port(name, value, inputs)) for name, value in found.items()
        ]
        terminator.operands = [value for value, _, _ in outputs]
        labels.set_output_labels(block, [label for _, _, label in outputs])

    chosen: dict[BlockArgument, Label] = {}
    for name in dict.fromkeys(input_names):
        value = _find(name, values, block)
        if isinstance(value, BlockArgument):
            chosen[value] = inputs[value]
        else:
            argument = block.insert_arg(value.type, len(block.args))
            chosen[argument] = _port(name, value, inputs)
            replace_uses(value, argument)
    for op in reversed([*block.ops]):
        if op is not terminator and not any(result.first_use for result in op.results):
            erase_op(op)

    needed = {argument: label for argument, label in inputs.items() if argument.first_use and argument not in chosen}
    missing = [labels.value_name(argument) for argument, label in needed.items() if not label.default]
    if input_names and missing:
        quoted = ", ".join(f"'{name}'" for name in missing)
        raise UsageError(f"the cut also needs input {quoted}; pass --inputs={','.join([*input_names, *missing])}")
    _set_inputs(graph, chosen | needed)
    model.set_signature(graph, [type_ for _, type_, _ in outputs])


def require_input_ranks(graph: FuncOp, names: Sequence[str]) -> None:
    for argument in graph.body.block.args if names else ():
        if (
            is_tensor(argument.type)
            and shape_of(argument.type) is None
            and (name := labels.value_name(argument)) in names
        ):
            raise UsageError(f"the shape of '{name}' cannot be inferred; give it with --input-shape={name}:SIZES")


def _named_values(block: Block) -> dict[str, Value]:
    values = (*block.args, *(result for op in block.ops for result in op.results))
    return {name: value for value in values if (name := labels.value_name(value))}


def _find(name: str, values: Mapping[str, Value], block: Block) -> Value:
    if name in values:
        return values[name]
    for op in walk(block):
        if name in map(labels.value_name, op.results):
            raise UsageError(f"value '{name}' is inside a subgraph, where the graph cannot be cut")
        if name == labels.node_name(op):
            results = " and ".join(f"'{each}'" for each in map(labels.value_name, op.results) if each)
            raise UsageError(f"'{name}' names a node, not a value; it makes {results or 'no value that has a name'}")
    raise UsageError(f"there is no value '{name}'{suggestion(name, values, 3)}")


def _port(name: str, value: Value, inputs: Mapping[BlockArgument, Label]) -> Label:
    if not dtype_of(value.type):
        raise UsageError(f"the type of '{name}' is neither declared nor can it be inferred; cut at another value")
    label = labels.result_label(value) if isinstance(value, OpResult) else inputs[value]  # type: ignore[index]
    return Label(name, label.dim_params)


def _set_inputs(graph: FuncOp, inputs: Mapping[BlockArgument, Label]) -> None:
    """Give the graph these of its arguments, in this order."""
    old = graph.body.block
    block = Block(arg_types=[argument.type for argument in inputs])
    for before, after in zip(inputs, block.args):
        after.name_hint = before.name_hint
        replace_uses(before, after)
    for op in [*old.ops]:
        block.add_op(old.detach_op(op))
    graph.body.detach_block(old)
    graph.body.add_block(block)
    labels.set_input_labels(block, [*inputs.values()])
    model.set_signature(graph, [*graph.function_type.outputs])
