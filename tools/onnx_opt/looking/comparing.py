"""Comparing two models that may come from anywhere. The first counts as the original, and the second as the result."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import model
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import Error
from onnx_dialect.fast_ir import walk
from onnx_dialect.labels import input_labels
from onnx_dialect.types import dtype_of
from onnx_opt.benchmarking import benchmark
from onnx_opt.inspection import multiply_adds_of, summarize
from onnx_opt.looking import interfaces
from onnx_opt.looking.divergence import InnerValues
from onnx_opt.looking.findings import ModelComparison
from onnx_opt.options import Options
from onnx_opt.pipeline import Pipeline
from onnx_opt.report import Verification
from onnx_opt.surgery import operate
from onnx_opt.verification import randomness
from onnx_opt.verification.comparison import Comparison
from onnx_opt.verification.errors import CouldNotVerify
from onnx_opt.verification.graphs import main_block
from onnx_opt.verification.runtime import Rejected, Runtime
from onnx_opt_passes.analysis.custom_ops.declared_ops import DeclaredOps
from onnx_opt_passes.transforms.surgery.cutting import freeze_initializers


def compare_modules(
    original: ModuleOp,
    result: ModuleOp,
    sizes: tuple[int | None, int | None],
    pipeline: Pipeline,
) -> ModelComparison:
    """Both modules are used up. `sizes` are the bytes of their files."""
    options, declared_ops = pipeline.options, pipeline.pass_options.declared_ops
    announce = pipeline.on_progress or (lambda _: None)
    for module in (original, result):
        interfaces.name_ports(module)
    warnings = _operate_on_both(original, result, options, declared_ops)
    before, after = (
        replace(summarize(module, size), multiply_adds=multiply_adds_of(module, declared_ops))
        for module, size in zip((original, result), sizes)
    )
    mismatches = interfaces.mismatches_between(original, result)
    found = ModelComparison(
        before,
        after,
        Verification("could not check", "the models do not have the same inputs and outputs"),
        interface=[*mismatches.obstacles, *mismatches.differences, *mismatches.notes],
        warnings=warnings,
    )
    if mismatches.obstacles:
        return found

    freeze_initializers(model.main_graph(original), interfaces.defaults_to_freeze(original, result))
    interfaces.align(original, result)
    randomness.give_seeds(original)
    randomness.give_seeds(result, like=original)
    try:
        _run_both(original, result, options, declared_ops, announce, found)
    except CouldNotVerify as reason:
        found.verification = Verification("could not check", reason.message)
    if mismatches.differences and found.verification.outcome == "same":
        found.verification.outcome = "different"
        found.verification.message = "the outputs that both have agree; --outputs compares only the ones it names"
    if options.benchmark:
        try:
            found.benchmark = benchmark(original, result, options.verify_inputs, declared_ops, announce)
        except Error as error:
            found.warnings.append(error.message)
    return found


def _operate_on_both(original: ModuleOp, result: ModuleOp, options: Options, declared_ops: DeclaredOps) -> list[str]:
    """Returns warnings. The result may have had the surgery already, or lack the names of the original's sizes."""
    surgery = operate(original, options, declared_ops)

    def renamed(names: Iterable[str]) -> list[str]:
        return [surgery.new_names.get(name, name) for name in names]

    stated = input_labels(main_block(result))
    size_names = {name for label in stated for name in label.size_names.values()}
    set_dims = {name: size for name, size in options.set_dims.items() if name in size_names}
    inputs, shapes = renamed(options.inputs), zip(renamed(options.input_shapes), options.input_shapes.values())
    values = {label.name for label in stated} | {*inputs}
    for_result = replace(
        options,
        set_dims=set_dims,
        input_shapes={name: shape for name, shape in shapes if name in values},
        inputs=inputs,
        outputs=renamed(options.outputs),
        rebatch=None if interfaces.takes_inputs_of(result, original) else options.rebatch,
        rename=(),
    )
    try:
        operate(result, for_result, declared_ops)
    except Error as error:
        error.message = f"in the second model, {error.message}"
        raise
    return surgery.warnings


def _run_both(
    original: ModuleOp,
    result: ModuleOp,
    options: Options,
    declared_ops: DeclaredOps,
    announce: Callable[[str], None],
    found: ModelComparison,
) -> None:
    # Where they do not use float16 alike, they are compared as after a conversion to it.
    options = replace(options, float16=_use_of_float16(original) != _use_of_float16(result))
    with Runtime() as runtime:
        comparison = Comparison(original, options, runtime, announce, declared_ops)
        found.verification = comparison.with_result(result)
        if not (witness := comparison.witness) or comparison.is_result_rejected:
            return
        announce("comparing inner values")
        try:
            inner = InnerValues(original, result, witness.samples[0], witness.judge)
        except Rejected as reason:
            found.warnings.append(f"the inner values cannot be compared: {reason}")
            return
        # Where the outputs leave a doubt, verification goes by inner values, and trusts their names.
        if witness.segments and inner.forget_reused_names():
            found.verification = comparison.with_result(result)
        if found.verification.outcome == "different":
            found.divergence = inner.first_divergence()


def _use_of_float16(module: ModuleOp) -> tuple[bool, list[bool]]:
    """Whether it has any, and which outputs are of that type."""
    values = (*main_block(module).args, *(result for op in walk(module.body.block) for result in op.results))
    outputs = [dtype_of(type_) is DType.FLOAT16 for type_ in model.main_graph(module).function_type.outputs]
    return any(dtype_of(value.type) is DType.FLOAT16 for value in values), outputs
