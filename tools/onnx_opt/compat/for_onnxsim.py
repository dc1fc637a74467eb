"""A stand-in for `onnxsim.simplify`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from numbers import Integral
from typing import Any

from onnx import ModelProto
from xdsl.dialects.func import FuncOp

from onnx_dialect import labels
from onnx_dialect.errors import UsageError, suggestion
from onnx_dialect.files.sources import tensors_in
from onnx_dialect.model import main_graph
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.types import shape_of
from onnx_opt import api
from onnx_opt.command.arguments import parse_byte_count
from onnx_opt.compat.feeds import FILLS, feeds_for
from onnx_opt.compat.running import DEFAULT_FOLD_LIMIT, cannot_honour, check_honoured, listed, optimized, write
from onnx_opt.compat.skips import rules_to_skip
from onnx_opt.options import AnyPath
from onnx_opt.verification.errors import OutputsDiffer

# These steer onnxsim's own machinery, or allow rewrites that we need not make.
_HARMLESS = ("import_custom_schemas", "gemm_fusion_backend", "gradient_precision")
_LACKING = (
    *("skip_shape_inference", "custom_lib", "extra_optimizers", "custom_rewriter", "function_rewrite_rules"),
    *("profile", "ort_profile", "merge_ort_profile", "range_opt", "certify", "check_hazards", "check_gradients"),
)


def simplify(
    model: ModelProto | AnyPath,
    check_n: int = 0,
    perform_optimization: bool = True,
    skip_fuse_bn: bool = False,
    overwrite_input_shapes: Mapping[Any, Sequence[int]] | None = None,
    test_input_shapes: Mapping[Any, Sequence[int]] | None = None,
    skipped_optimizers: Sequence[str] | None = None,
    skip_constant_folding: bool = False,
    skip_shape_inference: bool = False,
    input_data: Mapping[str, Any] | None = None,
    dynamic_input_shape: bool = False,
    custom_lib: str | None = None,
    include_subgraph: bool = False,
    unused_output: Sequence[str] | None = None,
    tensor_size_threshold: str | None = None,
    mutable_initializer: bool = False,
    *,
    input_shapes: Mapping[Any, Sequence[int]] | None = None,
    inline_functions: bool = False,
    check_rtol: float | None = None,
    check_atol: float | None = None,
    input_fill: str = "random",
    initializers_as_constants: bool = True,
    target_opset_version: int | str | None = None,
    providers: Sequence[str | tuple[str, Any]] | None = None,
    output_path: AnyPath | None = None,
    external_data_threshold: str = "100MB",
    **others: Any,
) -> tuple[ModelProto, bool]:
    """Like `onnxsim.simplify`: return the optimized model, and whether it passed the check, if one was asked for.

    If the check fails, the model is returned as it was. Dynamic sizes and subgraphs are always handled, so the two
    arguments that ask for that need nothing more.
    """

    @cache
    def original() -> FuncOp:
        """The main graph, for the few arguments that cannot be understood without it."""
        with optimized(model, {"passes": ()}) as module:
            return main_graph(module)

    others |= {"skip_shape_inference": skip_shape_inference, "custom_lib": custom_lib}
    check_honoured("simplify", others, _HARMLESS, off=_LACKING)
    if not initializers_as_constants:
        raise cannot_honour("simplify", "initializers_as_constants", initializers_as_constants)
    if any((each if isinstance(each, str) else each[0]) != "CPUExecutionProvider" for each in providers or ()):
        raise cannot_honour("simplify", "providers", providers)
    if input_fill not in FILLS:
        raise cannot_honour("simplify", "input_fill", input_fill)
    inline_bytes = parse_byte_count(str(external_data_threshold))

    if input_shapes and dynamic_input_shape:
        test_input_shapes = test_input_shapes or input_shapes
    elif input_shapes:
        overwrite_input_shapes = input_shapes
    skipped = [*listed(skipped_optimizers), *["graph_fusion"] * (not perform_optimization)]
    skipped += ["fuse_bn_into_conv"] * bool(skip_fuse_bn) + ["constant_folding"] * bool(skip_constant_folding)
    settings: api.Settings = {
        "passes": ["inline", "optimize"] if inline_functions else ["optimize"],
        "input_shapes": _shapes_to_set(original(), overwrite_input_shapes) if overwrite_input_shapes else {},
        "outputs": _outputs_except(original(), listed(unused_output)) if unused_output else [],
        "opset": target_opset_version,
        "skip": rules_to_skip(skipped),
        "fold_limit": DEFAULT_FOLD_LIMIT
        if tensor_size_threshold is None
        else parse_byte_count(str(tensor_size_threshold)),
        "freeze_initializers": not mutable_initializer,
        "verify": check_n > 0,
        "rtol": check_rtol,
        "atol": check_atol,
    }
    if check_n > 0:
        tested = _by_input_name(original(), test_input_shapes) if test_input_shapes else {}
        settings["verify_inputs"] = feeds_for(model, settings, input_data or {}, tested, input_fill)
    try:
        with optimized(model, settings) as module:
            result = export_model(module)
            if output_path is not None:
                write(module, output_path, sum(tensor.nbytes for tensor in tensors_in(module)) > inline_bytes)
            return result, True
    except OutputsDiffer:
        with optimized(model, {"passes": ()}) as module:
            return export_model(module), False


def _by_input_name(graph: FuncOp, shapes: Mapping[Any, Sequence[int]]) -> dict[str, Sequence[int]]:
    """onnxsim takes `None` or an empty name for the only input."""
    names = [label.name for label in labels.input_labels(graph.body.block) if not label.default]
    if not all(shapes) and len(names) != 1:
        raise UsageError(f"the model has {len(names)} inputs, so each shape needs an input's name")
    return {name or names[0]: shape for name, shape in shapes.items()}


def _shapes_to_set(graph: FuncOp, shapes: Mapping[Any, Sequence[int]]) -> dict[str, list[int | None]]:
    """onnxsim leaves an axis alone if its size is not positive, or if the list ends before it."""
    ranks = {labels.value_name(argument): len(shape_of(argument.type) or ()) for argument in graph.args}
    return {
        name: [None if isinstance(size, Integral) and size <= 0 else size for size in shape]
        + [None] * (ranks.get(name, 0) - len(shape))
        for name, shape in _by_input_name(graph, shapes).items()
    }


def _outputs_except(graph: FuncOp, unused: Sequence[str]) -> list[str]:
    names = [label.name for label in labels.output_labels(graph.body.block)]
    for name in unused:
        if name not in names:
            raise UsageError(f"there is no output '{name}'{suggestion(name, names)}")
    if set(names) <= set(unused):
        raise UsageError("unused_output names every output")
    return [name for name in names if name not in unused]
