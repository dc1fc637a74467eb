"""Finding where two models part, by the values of their main graphs that have the same name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import OpResult

from onnx_dialect.diagnostics import describe
from onnx_dialect.fast_ir import Value, operands_of, set_type
from onnx_dialect.labels import output_labels, relabel, result_label, value_name
from onnx_dialect.operation import constant_of
from onnx_dialect.structure import terminator_of
from onnx_dialect.types import UNKNOWN, dtype_of, is_tensor, tensor_type
from onnx_opt.looking.findings import Divergence
from onnx_opt.report import OutputError
from onnx_opt.verification.comparing import Distance, distance
from onnx_opt.verification.graphs import analyze, main_block, show_only, sources_of, values_read_by
from onnx_opt.verification.judging import Judge
from onnx_opt.verification.sampling import Sample
from onnx_opt.verification.segments import can_be_fed, named_values, selections_in

_BATCH_BYTES = 1 << 28
_UNKNOWN_BYTES = 1 << 20
"""What a value is taken to hold if its size cannot be inferred."""


class InnerValues:
    """How far apart the values of the same name are in one run. Raises `Rejected` if the runtime cannot show them.

    Tools reuse names: a Conv that takes in its BatchNormalization may keep the name of its own result. The values after
    such a one agree again, so only those differences matter that lead on to an output, or to a selection like ArgMax.
    """

    def __init__(self, original: ModuleOp, result: ModuleOp, sample: Sample, judge: Judge) -> None:
        self._before, self._after = _values(original), _values(result)
        sizes, comparable = (_bytes_by_name(module, sample, judge) for module in (original, result))
        errors: dict[str, Distance] = {}
        for names in _batches({name: size for name, size in sizes.items() if name in comparable}):
            wanted, found = (_record(module, names, sample, judge) for module in (original, result))
            errors |= {name: distance(one, other, judge.tolerance) for name, one, other in zip(names, wanted, found)}
        self._differing = {name: error for name, error in errors.items() if not error.is_close}
        agreeing = {self._before[name] for name in errors.keys() - self._differing.keys()}
        ends = terminator_of(main_block(original)), *selections_in(original)
        self._mattering = set(sources_of([each for op in ends for each in values_read_by(op)], agreeing.__contains__))

    def first_divergence(self) -> Divergence | None:
        for name, error in self._differing.items():
            if self._before[name] in self._mattering:
                value = OutputError(name, error.absolute, error.relative, False, error.mismatch)
                return Divergence(value, describe(self._before[name].op), describe(self._after[name].op))
        return None

    def forget_reused_names(self) -> bool:
        """Take from the result's values the names that mean something else in the original. Returns whether any do."""
        reused = [self._after[name] for name in self._differing if self._before[name] not in self._mattering]
        relabel({value: result_label(value)._replace(name="") for value in reused})
        for value in reused:
            value.name_hint = None
        return bool(reused)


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
