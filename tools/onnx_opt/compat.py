"""Stand-ins for `onnxslim.slim` and `onnxsim.simplify`. An argument that cannot be honoured is an error."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from onnx import ModelProto
from xdsl.ir import Block

from onnx_dialect import labels, model
from onnx_dialect.errors import UsageError, suggestion
from onnx_dialect.types import dtype_of, is_tensor, shape_of
from onnx_opt import api
from onnx_opt.command.arguments import parse_byte_count, parse_input_shape
from onnx_opt.options import AnyPath
from onnx_opt.verification.errors import OutputsDiffer
from onnx_opt_passes.driver.folding import FOLD
from onnx_opt_passes.driver.sweep import CSE, MERGE_CONSTANTS, MERGE_SIZES
from onnx_opt_passes.rules import built_in_rules

__all__ = ["simplify", "slim"]

_ALL_RULES = tuple(rule.name for rule in built_in_rules())

# What the originals call their rewrites, and the rules or families of ours that do the same.
_SKIPS: dict[str, Sequence[str]] = {
    "constant_folding": [FOLD],
    "graph_fusion": _ALL_RULES,
    "subexpression_elimination": [CSE, MERGE_SIZES],
    "eliminate_common_subexpression": [CSE, MERGE_SIZES],
    "weight_tying": [MERGE_CONSTANTS],
    "eliminate_duplicate_initializer": [MERGE_CONSTANTS],
    "eliminate_identity": ["drop_identity"],
    "eliminate_nop_dropout": ["drop_inference_dropout"],
    "eliminate_nop_pad": ["drop_zero_pad"],
    "eliminate_if_with_const_cond": ["inline_constant_if"],
}
_SKIPS_BY_FAMILY = {
    "activations": "FusionGelu",
    "casts": "eliminate_nop_cast",
    "concats": "EliminationConcat fuse_consecutive_concats",
    "no_ops arithmetic casts concats expands padding splits views": "dead_node_elimination",
    "matmuls weights": "FusionGemm FusionGemmMul FusionGemmAdd fuse_matmul_add_bias_into_gemm",
    "matmuls transposes": "fuse_transpose_into_gemm",
    "padding": "FusionPadConv fuse_pad_into_conv fuse_pad_into_pool",
    "shape_arithmetic": "FusionConcatReshape EliminationReshapeAs fuse_concat_into_reshape",
    "slices": "EliminationSlice fuse_consecutive_slices",
    "transposes": "EliminationTranspose EliminationTransposeViewTranspose EliminationTransposeAsReshape "
    "fuse_consecutive_transposes eliminate_nop_transpose",
    "views": "EliminationReshape EliminationUnsqueeze FusionReduce fuse_consecutive_squeezes "
    "fuse_consecutive_unsqueezes fuse_consecutive_reduce_unsqueeze",
    "weights": "FusionConvAdd FusionConvMul FusionConvBN FusionConvTransposeAdd FusionConvTransposeMul "
    "FusionConvTransposeBN fuse_bn_into_conv fuse_add_bias_into_conv",
}
_SKIPS |= {name: families.split() for families, names in _SKIPS_BY_FAMILY.items() for name in names.split()}
# Skipping what is never done is honoured by doing nothing.
_SKIPS |= {"fuse_qkv": [], "fuse_matmul_add_bias_into_gemm_batched": []}

# The arguments of `simplify` that can only be honoured at their defaults.
_SIMPLIFY_DEFAULTS: dict[str, Any] = {
    "initializers_as_constants": True,
    "import_custom_schemas": True,
    "input_fill": "random",
    **dict.fromkeys(("skip_shape_inference", "custom_lib", "target_opset_version", "extra_optimizers", "providers")),
}


def slim(
    model: ModelProto | AnyPath,
    output_model: AnyPath | None = None,
    *,
    model_check: bool = False,
    model_check_inputs: Sequence[str] | None = None,
    input_shapes: Sequence[str] | None = None,
    inputs: Sequence[str] | None = None,
    outputs: Sequence[str] | None = None,
    skip_optimizations: Sequence[str] | None = None,
    skip_fusion_patterns: Sequence[str] | None = None,
    size_threshold: int | None = None,
    save_as_external_data: bool = False,
    **others: Any,
) -> ModelProto | None:
    """Like `onnxslim.slim`: return the optimized model or, with `output_model`, write it there."""
    _refuse("slim", others, no_shape_infer=False, dtype=None, inspect=False, dump_to_disk=False, verbose=False)
    if save_as_external_data and output_model is None:
        raise UsageError("save_as_external_data needs output_model")
    checked = [each.rpartition(":") for each in _listed(model_check_inputs)]
    given = {name: _read_array(value) for name, _, value in checked if value.endswith(".npy")}
    shapes = dict(parse_input_shape(f"{name}:{value}") for name, _, value in checked if name not in given)
    settings: api.Settings = {
        "input_shapes": dict(map(parse_input_shape, _listed(input_shapes))),
        "inputs": _without_dtypes(inputs),
        "outputs": _without_dtypes(outputs),
        "skip": _skips([*_listed(skip_optimizations), *_listed(skip_fusion_patterns)]),
        "fold_limit": parse_byte_count(str(size_threshold)) if size_threshold else None,
        "freeze_initializers": True,
        "verify": model_check,
    }
    if model_check:
        settings["verify_inputs"] = _feeds(model, settings, given, shapes)
    if output_model is None:
        return api.optimize(model, **settings)
    api.optimize(model, output=output_model, external_data=save_as_external_data or None, **settings)
    return None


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
    output_path: AnyPath | None = None,
    **others: Any,
) -> tuple[ModelProto, bool]:
    """Like `onnxsim.simplify`: return the optimized model, and whether it passed the check, if one was asked for.

    A result that fails the check is withheld: the model then comes back as it was.
    Dynamic sizes and subgraphs are always handled, so the two arguments that ask for that are met as they are.
    """
    unsupported = others | {"skip_shape_inference": skip_shape_inference, "custom_lib": custom_lib}
    _refuse("simplify", unsupported, **_SIMPLIFY_DEFAULTS)
    if dynamic_input_shape and input_shapes:
        test_input_shapes, input_shapes = test_input_shapes or input_shapes, None
    skipped = [*_listed(skipped_optimizers), *["graph_fusion"] * (not perform_optimization)]
    skipped += ["fuse_bn_into_conv"] * bool(skip_fuse_bn) + ["constant_folding"] * bool(skip_constant_folding)
    settings: api.Settings = {
        "passes": ["inline", "optimize"] if inline_functions else ["optimize"],
        "input_shapes": _by_input_name(model, overwrite_input_shapes or input_shapes),
        "outputs": _outputs_except(model, _listed(unused_output)),
        "skip": _skips(skipped),
        "fold_limit": None if tensor_size_threshold is None else parse_byte_count(str(tensor_size_threshold)),
        "freeze_initializers": not mutable_initializer,
        "verify": check_n > 0,
        "rtol": check_rtol,
        "atol": check_atol,
    }
    if check_n > 0:
        settings["verify_inputs"] = _feeds(model, settings, input_data or {}, _by_input_name(model, test_input_shapes))
    try:
        result = api.optimize(model, **settings)
    except OutputsDiffer:
        return api.optimize(model, passes=()), False
    if output_path is not None:
        api.optimize(result, output=output_path, passes=())
    return result, True


def _refuse(function: str, given: Mapping[str, Any], **honoured: Any) -> None:
    for name, value in given.items():
        if name not in honoured or (value or None) != (honoured[name] or None):
            raise UsageError(f"onnx_opt.compat.{function} cannot honour {name}={value!r}; leave it out")


def _listed(names: Iterable[str] | None) -> list[str]:
    return [names] if isinstance(names, str) else [*(names or ())]


def _skips(names: Sequence[str]) -> list[str]:
    ours = {*_ALL_RULES, *(rule.family for rule in built_in_rules())}
    for name in names:
        if name not in _SKIPS and name not in ours:
            raise UsageError(f"cannot skip '{name}': no rule corresponds to it{suggestion(name, [*_SKIPS, *ours])}")
    return [rule for name in names for rule in _SKIPS.get(name, [name])]


def _without_dtypes(ports: Sequence[str] | None) -> list[str]:
    for port in _listed(ports):
        if port.rpartition(":")[2] in ("fp16", "fp32", "int32", "int64", "bool", "uint8", "int8") and ":" in port:
            raise UsageError(f"onnx_opt.compat.slim cannot honour the type in '{port}'; give the name alone")
    return _listed(ports)


def _by_input_name(
    source: ModelProto | AnyPath, shapes: Mapping[Any, Sequence[int]] | None
) -> dict[str, Sequence[int]]:
    """onnxsim takes `None` or an empty name for the only input."""
    if all(shapes or ()):
        return dict(shapes or {})
    names = [label.name for label in labels.input_labels(_graph(source)) if not label.default]
    if len(names) != 1:
        raise UsageError(f"the model has {len(names)} inputs, so each shape needs an input's name")
    return {name or names[0]: shape for name, shape in (shapes or {}).items()}


def _outputs_except(source: ModelProto | AnyPath, unused: Sequence[str]) -> list[str]:
    names = [label.name for label in labels.output_labels(_graph(source))] if unused else []
    for name in unused:
        if name not in names:
            raise UsageError(f"there is no output '{name}'{suggestion(name, names)}")
    if unused and set(names) <= set(unused):
        raise UsageError("unused_output names every output")
    return [name for name in names if name not in unused]


def _read_array(path: str) -> Any:
    try:
        return np.load(path)
    except (OSError, ValueError, EOFError) as error:
        raise UsageError(f"cannot read the input: {getattr(error, 'strerror', error)}", file=path) from None


def _feeds(
    source: ModelProto | AnyPath, settings: api.Settings, given: Mapping[str, Any], tested: Mapping[str, Sequence[Any]]
) -> list[dict[str, Any]]:
    """The inputs to check on, if the caller has a say in any: those given, and random ones for the rest."""
    if not given and not tested:
        return []
    module = api.load(source)
    only_surgery: dict[str, Any] = {**settings, "passes": (), "verify": False}
    api.run_passes(module, **only_surgery)
    block = model.main_graph(module).body.block
    ports = {labels.value_name(arg): (arg.type, label) for arg, label in zip(block.args, labels.input_labels(block))}
    shapes = {**tested, **{name: np.shape(value) for name, value in given.items()}}
    for name in shapes.keys() - ports.keys():
        raise UsageError(f"there is no input '{name}'{suggestion(name, ports)}")
    named_sizes = {
        ports[name][1].size_names.get(axis): size for name, shape in shapes.items() for axis, size in enumerate(shape)
    }
    feed, random = dict(given), np.random.default_rng(0)
    for name, (type_, label) in ports.items():
        if name in given or (label.default and name not in tested) or not is_tensor(type_):
            continue
        declared = [
            named_sizes.get(label.size_names.get(axis, "")) if size is None else size
            for axis, size in enumerate(shape_of(type_) or ())
        ]
        shape = [
            int(size) if isinstance(size, Integral) and int(size) >= 0 else 1 for size in shapes.get(name, declared)
        ]
        values = random.standard_normal(shape) if dtype_of(type_).is_float else random.integers(0, 2, shape)
        feed[name] = np.asarray(values).astype(dtype_of(type_).numpy)
    return [feed]


def _graph(source: ModelProto | AnyPath) -> Block:
    return model.main_graph(api.load(source)).body.block
