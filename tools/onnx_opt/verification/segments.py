"""Cutting two models at the inner values that both have under one name.

Between those values lie short segments. When each segment of the result starts from the original's own values, rounding
cannot build up, so it can be compared strictly even if the model as a whole is chaotic.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import BlockArgument, Operation, OpResult

from onnx_dialect import model, ops
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import Value, operands_of, replace_uses, walk
from onnx_dialect.labels import Label, input_labels, set_input_labels, value_name
from onnx_dialect.operation import constant_of
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import tensor_type
from onnx_opt.verification.graphs import (
    analyze,
    blocks_of,
    fingerprint,
    main_block,
    show_only,
    sources_of,
    values_read_by,
)
from onnx_opt.verification.runtime import Feed
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps

End: TypeAlias = str | int
"""Where a segment ends: at the inner value with this name, or at the output with this index."""

_SELECTIONS = ops.TopK, ops.NonMaxSuppression, ops.ArgMax, ops.ArgMin


@dataclass(frozen=True)
class Segments:
    ends: Sequence[End]
    starts: Sequence[str]
    """The inner values that the segments start from."""
    dtypes: dict[str, DType]
    declared_ops: DeclaredOps

    def recorder(self, original: ModuleOp) -> ModuleOp:
        """A copy of the original whose outputs are the ends, followed by the starts."""
        self._show(module := original.clone(), [*self.ends, *self.starts])
        return module

    def isolated(self, module: ModuleOp) -> ModuleOp:
        """A copy that takes the starts as further inputs, and whose outputs are the ends."""
        module = module.clone()
        block, values = main_block(module), named_values(module)
        labels = [*input_labels(block), *(Label(f"start:{name}") for name in self.starts)]
        shown = [_value_at(end, module, values) for end in self.ends]
        known = analyze(module, self.declared_ops)
        # A conversion to or from float16 changes the types.
        dtypes = self.dtypes | {name: dtype for name, value in values.items() if (dtype := known.fact(value).dtype)}
        for name in self.starts:
            argument = block.insert_arg(tensor_type(dtypes[name]), len(block.args))
            if name in values:
                replace_uses(values[name], argument)
        set_input_labels(block, labels)
        show_only(module, shown, _types(module, self.ends, dtypes))
        return module

    def split(self, recorded: Sequence[Any]) -> tuple[list[Any], Feed]:
        """From the recorder's outputs: the values at the ends, and the further inputs of an isolated model."""
        count = len(self.ends)
        return [*recorded[:count]], {f"start:{name}": value for name, value in zip(self.starts, recorded[count:])}

    def are_in(self, module: ModuleOp) -> bool:
        values = named_values(module)
        return all(isinstance(end, int) or end in values for end in self.ends)

    def _show(self, module: ModuleOp, ends: Sequence[End]) -> None:
        values = named_values(module)
        show_only(module, [_value_at(end, module, values) for end in ends], _types(module, ends, self.dtypes))


def _types(module: ModuleOp, ends: Sequence[End], dtypes: dict[str, DType]) -> list[Any]:
    outputs = model.main_graph(module).function_type.outputs.data
    return [outputs[end] if isinstance(end, int) else tensor_type(dtypes[end]) for end in ends]


def changed_segments(original: ModuleOp, result: ModuleOp, declared_ops: DeclaredOps) -> Segments:
    """The segments in which the two models differ, in the order in which the original computes them."""
    known, before, after = analyze(original, declared_ops), named_values(original), named_values(result)
    dtypes = {
        name: dtype
        for name, value in before.items()
        if name in after and not constant_of(value) and can_be_fed(dtype := known.fact(value).dtype)
    }
    names: dict[Value, str] = {values[name]: name for values in (before, after) for name in dtypes}

    def identify(value: Value) -> Hashable:
        if isinstance(value, BlockArgument):
            return "input", value_name(value) or value.index
        return names.get(value) or constant_of(value) or object()

    has_same_opsets = model.opsets_of(model.main_graph(original)) == model.opsets_of(model.main_graph(result))

    def is_unchanged(old: OpResult, new: OpResult) -> bool:
        if not has_same_opsets or old.index != new.index or _calls_function(old.op, original):
            return False
        return fingerprint(old.op, identify) == fingerprint(new.op, identify)

    ends: list[End] = [name for name in dtypes if not is_unchanged(before[name], after[name])]
    outputs = zip(*(operands_of(terminator_of(main_block(each))) for each in (original, result)))
    ends += [index for index, (old, new) in enumerate(outputs) if identify(old) != identify(new)]

    starts: dict[str, None] = {}
    for module, values in ((original, before), (result, after)):
        shown = [_value_at(end, module, values) for end in ends]
        inner = [each for value in shown if isinstance(value.owner, Operation) for each in values_read_by(value.owner)]
        needed = sources_of(inner, names.__contains__)
        starts |= dict.fromkeys(names[value] for value in needed if value in names)
    return Segments(ends, [*starts], dtypes, declared_ops)


def selections_in(module: ModuleOp) -> set[Operation]:
    """The ops of the main graph that pick elements by their order, themselves or in a region or function."""
    functions = model.local_functions(module).values()
    calls_select = any(isinstance(op, _SELECTIONS) for function in functions for op in walk(function.body.block))
    return {
        op
        for op in main_block(module).ops
        if any(isinstance(each, _SELECTIONS) for each in _with_nested(op))
        or (calls_select and _calls_function(op, module))
    }


def outputs_after_selections(module: ModuleOp) -> set[int]:
    """The outputs that depend on a selection, so that a near tie decides them."""
    block, selections = main_block(module), selections_in(module)
    selected: set[Value] = set()
    for op in block.ops:
        if op in selections or not selected.isdisjoint(values_read_by(op)):
            selected.update(op.results)
    return {index for index, value in enumerate(operands_of(terminator_of(block))) if value in selected}


def _with_nested(op: Operation) -> list[Operation]:
    return [op, *(each for block in blocks_of(op) for each in walk(block))]


def _calls_function(op: Operation, module: ModuleOp) -> bool:
    callees = [each.callee for each in _with_nested(op) if isinstance(each, ops.Custom)]
    return bool(callees) and not model.local_functions(module).keys().isdisjoint(callees)


def named_values(module: ModuleOp) -> dict[str, OpResult]:
    """The results in the main graph that have a name of their own."""
    results = [(value_name(result), result) for op in main_block(module).ops for result in op.results]
    counts = Counter(name for name, _ in results)
    return {name: result for name, result in results if name and counts[name] == 1}


def _value_at(end: End, module: ModuleOp, values: dict[str, OpResult]) -> Value:
    return operands_of(terminator_of(main_block(module)))[end] if isinstance(end, int) else values[end]


def can_be_fed(dtype: DType) -> bool:
    """Whether ONNX Runtime exchanges it as a NumPy array."""
    return bool(dtype) and dtype.numpy.isbuiltin == 1 and dtype.numpy.kind in "biuf"
