"""Finding where two models part, by the values of their main graphs that have the same name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import OpResult

from onnx_dialect.diagnostics import describe
from onnx_dialect.fast_ir import Value, operands_of, set_type
from onnx_dialect.labels import output_labels, value_name
from onnx_dialect.operation import constant_of
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import UNKNOWN, dtype_of, is_tensor, tensor_type
from onnx_opt.looking.findings import Divergence
from onnx_opt.report import OutputError
from onnx_opt.verification.comparing import Distance, distance
from onnx_opt.verification.graphs import analyze, main_block, show_only, sources_of
from onnx_opt.verification.judging import Judge
from onnx_opt.verification.sampling import Sample
from onnx_opt.verification.segments import can_be_fed, named_values

_BATCH_BYTES = 1 << 28
_UNKNOWN_BYTES = 1 << 20
"""What a value is taken to hold if its size cannot be inferred."""


def first_divergence(original: ModuleOp, result: ModuleOp, sample: Sample, judge: Judge) -> Divergence | None:
    """Raises `Rejected` if the runtime cannot show the inner values.

    Tools reuse names: a Conv that takes in its BatchNormalization may keep the name of its own result. The values after
    such a one agree again, so only differences count that lead to an output without passing a value that agrees.
    """
    before, after = _values(original), _values(result)
    sizes = _bytes_by_name(original, sample, judge)
    comparable = _bytes_by_name(result, sample, judge)
    errors: dict[str, Distance] = {}
    for names in _batches({name: size for name, size in sizes.items() if name in comparable}):
        wanted, found = (_record(module, names, sample, judge) for module in (original, result))
        errors |= {name: distance(one, other, judge.tolerance) for name, one, other in zip(names, wanted, found)}
    agreeing = {before[name] for name, error in errors.items() if error.is_close}
    reaching = set(sources_of(operands_of(terminator_of(main_block(original))), agreeing.__contains__))
    for name, error in errors.items():
        if not error.is_close and before[name] in reaching:
            value = OutputError(name, error.absolute, error.relative, False, error.mismatch)
            return Divergence(value, describe(before[name].op), describe(after[name].op))
    return None


def _values(module: ModuleOp) -> dict[str, OpResult]:
    """The computed values, in order. One that is an output goes by the name of that."""
    block = main_block(module)
    names: dict[Value, str] = {value: name for name, value in named_values(module).items()}
    names |= {value: label.name for value, label in zip(operands_of(terminator_of(block)), output_labels(block))}
    return {names[value]: value for op in block.ops for value in op.results if value in names}


def _bytes_by_name(module: ModuleOp, sample: Sample, judge: Judge) -> dict[str, int]:
    """How large each value is in this run. Constants are left out, and so are types that NumPy lacks."""
    module = module.clone()
    for argument in main_block(module).args:
        if is_tensor(argument.type) and (array := sample.feed.get(value_name(argument))) is not None:
            set_type(argument, tensor_type(dtype_of(argument.type), array.shape))
    known = analyze(module, judge.declared_ops)
    facts = {name: known.fact(value) for name, value in _values(module).items() if not constant_of(value)}
    shown = {name: fact for name, fact in facts.items() if not fact.dtype or can_be_fed(fact.dtype)}
    return {name: fact.byte_size or _UNKNOWN_BYTES for name, fact in shown.items()}


def _batches(sizes: dict[str, int]) -> Iterator[list[str]]:
    """All inner values together may not fit into memory."""
    batch, total = list[str](), 0
    for name, size in sizes.items():
        if batch and total + size > _BATCH_BYTES:
            yield batch
            batch, total = [], 0
        batch.append(name)
        total += size
    if batch:
        yield batch


def _record(module: ModuleOp, names: list[str], sample: Sample, judge: Judge) -> list[Any]:
    values = _values(module := module.clone())
    show_only(module, [values[name] for name in names], [UNKNOWN] * len(names))
    judge.runtime.load(module)
    inputs = set(map(value_name, main_block(module).args))
    return judge.runtime.run({name: value for name, value in sample.feed.items() if name in inputs}, sample.patience)
