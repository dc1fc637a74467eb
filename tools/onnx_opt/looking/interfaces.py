"""Matching the inputs and outputs of two models by name, so that one can be run in place of the other."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute

from onnx_dialect import labels, model
from onnx_dialect.dtypes import DType
from onnx_dialect.fast_ir import operands_of
from onnx_dialect.labels import Label
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import dtype_of, shape_of
from onnx_opt.inspection import type_text
from onnx_opt.verification.graphs import main_block

_MAX_NAMES = 4
_MIXABLE = {DType.FLOAT, DType.FLOAT16}


@dataclass
class Mismatches:
    """How two interfaces differ, in sentences."""

    obstacles: list[str] = field(default_factory=list)
    """The models cannot run on the same inputs, or have no output in common."""
    differences: list[str] = field(default_factory=list)
    """They can be compared, but are different whatever comes of it."""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Input:
    type: Attribute
    label: Label

    def __str__(self) -> str:
        return type_text(self.type, self.label.size_names)


def name_ports(module: ModuleOp) -> None:
    """In MLIR text, inputs and outputs need have no names. They get the one after their `%`, or else their number."""
    block = main_block(module)
    sides = (
        ("input", block.args, labels.input_labels(block), labels.set_input_labels),
        ("output", operands_of(terminator_of(block)), labels.output_labels(block), labels.set_output_labels),
    )
    for stem, values, stated, set_labels in sides:
        names = (label.name or labels.value_name(value) for value, label in zip(values, stated))
        set_labels(block, [stated[index]._replace(name=name or f"{stem}_{index}") for index, name in enumerate(names)])


def mismatches_between(original: ModuleOp, result: ModuleOp) -> Mismatches:
    found, before, after = Mismatches(), _inputs(original), _inputs(result)
    if needed := [name for name, each in after.items() if name not in before and not each.label.default]:
        found.obstacles.append(f"only the result has the {_listed('input', needed)}")
    if dropped := [name for name, each in before.items() if name not in after and not each.label.default]:
        (found.obstacles if needed else found.notes).append(f"only the original has the {_listed('input', dropped)}")
    if frozen := [name for name, each in before.items() if name not in after and each.label.default]:
        found.notes.append(f"only the original lets callers override the {_listed('initializer', frozen)}")
    shared = [name for name in before if name in after]
    if unfit := [name for name in shared if not _may_take_same_value(before[name], after[name])]:
        found.obstacles += _changes_of_type(unfit, before, after)
    if narrowed := [name for name in shared if name not in unfit and _fixes_more(after[name], before[name])]:
        found.notes += _changes_of_type(narrowed, before, after)
        found.notes.append("--set-dims or --input-shape limits the comparison to the sizes that the result takes")

    old, new = _outputs(original), _outputs(result)
    for side, own, other in (("original", old, new), ("result", new, old)):
        if alone := [name for name in own if name not in other]:
            severity = found.obstacles if old.keys().isdisjoint(new) else found.differences
            severity.append(f"only the {side} has the {_listed('output', alone)}")
    if (needed and dropped) or (old.keys() - new.keys() and new.keys() - old.keys()):
        found.notes.append("--rename=OLD:NEW gives an input or output of the original its name in the result")
    return found


def takes_inputs_of(result: ModuleOp, original: ModuleOp) -> bool:
    """Whether `result` accepts whatever `original` does."""
    after = _inputs(result)
    return all(
        name in after and _may_take_same_value(each, after[name]) and not _fixes_more(after[name], each)
        for name, each in _inputs(original).items()
        if not each.label.default
    )


def align(original: ModuleOp, result: ModuleOp) -> None:
    """Leave both with their common outputs in one order, and let the result take whatever is fed to the original."""
    others = _outputs(result)
    common = [name for name in _outputs(original) if name in others]
    before, after = _inputs(original), _inputs(result)
    ignored = [each for name, each in before.items() if name not in after and not each.label.default]
    block = main_block(result)
    stated = [*labels.input_labels(block), *(each.label for each in ignored)]
    for each in ignored:
        block.insert_arg(each.type, len(block.args))
    labels.set_input_labels(block, stated)
    for module in (original, result):
        _keep_outputs(module, common)


def defaults_to_freeze(original: ModuleOp, result: ModuleOp) -> set[str]:
    """The original's inputs with a default that the result does not take, so that no run may override them."""
    after = _inputs(result)
    return {name for name, each in _inputs(original).items() if each.label.default and name not in after}


def _inputs(module: ModuleOp) -> dict[str, _Input]:
    block = main_block(module)
    return {label.name: _Input(value.type, label) for value, label in zip(block.args, labels.input_labels(block))}


def _outputs(module: ModuleOp) -> dict[str, int]:
    return {label.name: index for index, label in enumerate(labels.output_labels(main_block(module)))}


def _keep_outputs(module: ModuleOp, names: list[str]) -> None:
    graph, block = model.main_graph(module), main_block(module)
    indices = [*map(_outputs(module).__getitem__, names)]
    terminator, stated = terminator_of(block), labels.output_labels(block)
    values, types = operands_of(terminator), graph.function_type.outputs.data
    terminator.operands = [values[index] for index in indices]
    model.set_signature(graph, [types[index] for index in indices])
    labels.set_output_labels(block, [stated[index] for index in indices])


def _may_take_same_value(one: _Input, other: _Input) -> bool:
    dtypes = {dtype_of(one.type), dtype_of(other.type)}
    first, second = shape_of(one.type), shape_of(other.type)
    if len(dtypes) > 1 and dtypes != _MIXABLE:
        return False
    if first is None or second is None:
        return True
    return len(first) == len(second) and all(a is None or b is None or a == b for a, b in zip(first, second))


def _fixes_more(one: _Input, other: _Input) -> bool:
    sizes = shape_of(one.type) or ()
    return any(a is not None and b is None for a, b in zip(sizes, shape_of(other.type) or [None] * len(sizes)))


def _changes_of_type(names: list[str], before: dict[str, _Input], after: dict[str, _Input]) -> Iterator[str]:
    for name in names[:_MAX_NAMES]:
        yield f"input '{name}' is {before[name]} in the original and {after[name]} in the result"
    if rest := names[_MAX_NAMES:]:
        yield f"the same goes for the {_listed('input', rest)}"


def _listed(kind: str, names: Collection[str]) -> str:
    shown = ", ".join(f"'{name}'" for name in [*names][:_MAX_NAMES])
    more = f" and {len(names) - _MAX_NAMES} more" * (len(names) > _MAX_NAMES)
    return f"{kind}{'s' * (len(names) > 1)} {shown}{more}"
