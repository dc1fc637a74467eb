"""Writing what the analysis knows into the types and size names of a function."""

from __future__ import annotations

from collections.abc import Container, Mapping
from functools import cached_property

import onnx
from xdsl.dialects.func import FuncOp
from xdsl.ir import Block, Operation

from onnx_dialect import labels, model, ops
from onnx_dialect.fast_ir import Value, set_type, users_of, walk
from onnx_dialect.labels import Label
from onnx_dialect.operation import is_absent
from onnx_dialect.proto.types import relabelled
from onnx_dialect.residue import Residue, restore
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import UNKNOWN, dtype_of, is_tensor, shape_of, tensor_type, without_shape
from onnx_opt_passes.analysis.custom_ops.declared_ops import BUILT_IN_OPS, DeclaredOps
from onnx_opt_passes.analysis.shapes.analysis import Analysis
from onnx_opt_passes.analysis.shapes.disputes import DisputeFinder
from onnx_opt_passes.analysis.shapes.facts import Fact, type_of
from onnx_opt_passes.analysis.shapes.size_names import SizeNames
from onnx_opt_passes.analysis.sizes.expressions import Expr

_MAX_VISITS = 4


def annotate(
    function: FuncOp,
    functions: Mapping[model.FunctionKey, FuncOp],
    new_names: bool,
    for_interface: bool = False,
    declared_ops: DeclaredOps = BUILT_IN_OPS,
) -> None:
    """Replace the declared shapes in `function`, which may be stale, with inferred ones.

    Without `new_names`, a size has a name afterwards only if it had that name before. `for_interface` keeps
    the names that several input axes share, which only a graph's inputs and outputs may carry in the end.
    """
    known = DisputeFinder(function, functions, declared_ops)
    _Annotator(known, SizeNames(known, for_interface), new_names).visit(function.body.block)
    for op in walk(function.body.block):
        # The exporter makes these copies and declares them like their sources. A second run must not change that.
        if type(op) is ops.Identity and _only_hands_out(op) and not _is_row(op.result):
            set_type(op.result, op.input.type)
    known.hide_operands()


class _Annotator:
    def __init__(self, known: DisputeFinder, names: SizeNames, new_names: bool) -> None:
        self.known = known
        self.new_names = new_names
        self._names = names

    def visit(self, block: Block) -> None:
        # Later ops may teach more about earlier values, so all are inferred first.
        for op in block.ops:
            self.known.infer(op, self.visit)
        self.known.check(block)
        for op in block.ops:
            if isinstance(op, ops.Node) or (isinstance(op, ops.Custom) and op.callee in self.known.functions):
                self._results(op, op.results)
            elif shaped := self.known.shaped_by_declaration.intersection(op.results):
                self._results(op, shaped)
        owner = block.parent_op()
        if isinstance(owner, FuncOp):
            self._function_results(owner)
        else:
            self._region_ports(block, fixed_arguments=2 if isinstance(owner, ops.Loop) else 0)
        drop_loose_declarations(block)

    def _results(self, op: Operation, inferred: Container[Value]) -> None:
        before = [*map(labels.result_label, op.results)]
        after = [self._result(each, label) if each in inferred else label for each, label in zip(op.results, before)]
        if after != before:
            labels.set_result_labels(op, after)

    def _result(self, result: Value, label: Label) -> Label:
        if type(result.owner) is ops.Constant:
            return relabelled(label, "")
        if is_absent(result):
            return label
        return self._retype(result, label, is_port=ops.Yield in map(type, users_of(result)))

    def _retype(self, value: Value, label: Label, is_port: bool) -> Label:
        fact = self._with_confirmed_numbers(value)
        inferred = type_of(fact) if is_tensor(value.type) or value.type == UNKNOWN else None
        if inferred is not None and fact.shape is not None:
            if is_port and _is_row(value) and len(declared := shape_of(value.type) or ()) == len(fact.shape):
                fact = fact._replace(
                    shape=tuple(n if type(n) is int else old or n for n, old in zip(fact.shape, declared))
                )
                inferred = type_of(fact) or inferred
            set_type(value, inferred)
            return relabelled(label, self._dim_params(fact, label))
        if is_port:
            return label  # Runtimes go by a region's declarations where it never runs.
        set_type(value, inferred or without_shape(value.type))
        return relabelled(label, "")

    def _with_confirmed_numbers(self, value: Value) -> Fact:
        """The fact of `value`, with each declared number that is proven unless an input is empty.

        Other optimizers need them, such as the number of heads that a Reshape with `allowzero` gives as -1.
        """
        fact, declared = self.known.fact(value), shape_of(value.type)
        if fact.shape is None or declared is None or len(declared) != len(fact.shape):
            return fact
        if all(number is None or isinstance(size, int) for size, number in zip(fact.shape, declared)):
            return fact
        usual = self._without_empty_inputs.fact(value).shape or ()
        confirmed = {axis: size for axis, (size, number) in enumerate(zip(usual, declared)) if size == number}
        return fact._replace(shape=tuple(confirmed.get(axis, size) for axis, size in enumerate(fact.shape)))

    @cached_property
    def _without_empty_inputs(self) -> Analysis:
        analysis = Analysis(self.known.function, self.known.functions, self.known.declared_ops)
        body = analysis.function.body.block
        for argument in body.args:
            for size in analysis.fact(argument).shape or ():
                analysis.sizes.learn_at_most(1, size)
        # Each further visit applies what later ops have taught.
        for _ in range(_MAX_VISITS):
            learned = analysis.sizes.amount
            analysis.visit(body)
            if analysis.sizes.amount == learned:
                break
        return analysis

    def _dim_params(self, fact: Fact, before: Label | None = None) -> str:
        if before and not self.new_names and not before.dim_params:
            return ""
        names = {axis: self._names.name(size) for axis, size in enumerate(fact.shape or ()) if isinstance(size, Expr)}
        allowed = before.size_names if before and not self.new_names else names
        return labels.format_dim_params(
            {axis: name for axis, name in names.items() if name and allowed.get(axis) == name}
        )

    def _region_ports(self, block: Block, fixed_arguments: int) -> None:
        inputs = labels.input_labels(block)
        for index in range(fixed_arguments, len(inputs)):
            inputs[index] = self._retype(block.args[index], inputs[index], is_port=True)
        labels.set_input_labels(block, inputs)
        outputs = labels.output_labels(block)
        for index, value in enumerate(terminator_of(block).operands):
            if (fact := self.known.fact(value)).shape is not None:
                outputs[index] = relabelled(outputs[index], self._dim_params(fact, outputs[index]))
        labels.set_output_labels(block, outputs)

    def _function_results(self, function: FuncOp) -> None:
        """An output's size becomes a number where one is proven, and keeps its declaration otherwise."""
        block = function.body.block
        values = terminator_of(block).operands
        if model.is_local(function):
            model.set_signature(function, [value.type for value in values])
            return
        types, outputs = [*function.function_type.outputs], labels.output_labels(block)
        for index, (value, declared) in enumerate(zip(values, types)):
            fact, stated = self.known.fact(value), shape_of(declared)
            if fact.shape is None or not (is_tensor(declared) or declared == UNKNOWN):
                continue
            names = outputs[index].size_names
            if stated is None or len(stated) != len(fact.shape):
                stated, names = (None,) * len(fact.shape), Label(dim_params=self._dim_params(fact)).size_names
            shape = tuple(size if isinstance(size, int) else old for size, old in zip(fact.shape, stated))
            if shape != shape_of(declared):
                types[index] = tensor_type(dtype_of(declared) or fact.dtype, shape)
                kept = {axis: name for axis, name in names.items() if axis < len(shape) and shape[axis] is None}
                outputs[index] = relabelled(outputs[index], labels.format_dim_params(kept))
        labels.set_output_labels(block, outputs)
        model.set_signature(function, types)


def _only_hands_out(op: ops.Identity) -> bool:
    """Whether it copies an outer tensor for its region to yield."""
    source = op.input.owner
    is_outer = (source if isinstance(source, Block) else source.parent) is not op.parent
    is_ranked = is_tensor(op.input.type) and shape_of(op.input.type) is not None
    return is_outer and is_ranked and all(type(user) is ops.Yield for user in users_of(op.result))


def _is_row(value: Value) -> bool:
    """Whether it is made in a Loop that stacks it. After no trip, its declared sizes are those of the result."""
    loops = ((use.index, use.operation.parent_op()) for use in value.uses if type(use.operation) is ops.Yield)
    return any(
        isinstance(loop, ops.Loop) and index > len(loop.v_initial) and loop.is_ancestor(value.owner)
        for index, loop in loops
    )


def drop_loose_declarations(block: Block) -> None:
    """Those that belong to no value, or repeat a port's, would contradict the new ones."""
    attributes = labels.graph_attributes(block)
    for message in (onnx.GraphProto(), onnx.FunctionProto()):
        if restore(attributes.get(labels.EXTRA), message).value_info:
            message.ClearField("value_info")
            attributes[labels.EXTRA] = Residue.of(message)
