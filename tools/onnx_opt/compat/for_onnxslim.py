"""A stand-in for `onnxslim.slim`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from onnx import ModelProto
from xdsl.dialects.builtin import ModuleOp

from onnx_dialect import labels
from onnx_dialect.dtypes import DType
from onnx_dialect.errors import UsageError
from onnx_dialect.model import main_graph
from onnx_dialect.proto.exporter import export_model
from onnx_dialect.types import dtype_of
from onnx_opt import api
from onnx_opt.command.arguments import parse_byte_count, parse_input_shape
from onnx_opt.compat.feeds import feeds_for
from onnx_opt.compat.running import DEFAULT_FOLD_LIMIT, cannot_honour, check_honoured, listed, optimized, write
from onnx_opt.compat.skips import rules_to_skip
from onnx_opt.options import AnyPath

# onnxslim reads the last two only when it is given a list of models to describe.
_HARMLESS = ("verbose", "inspect", "dump_to_disk")
_DTYPES = {"fp16": DType.FLOAT16, "fp32": DType.FLOAT} | {
    name: DType[name.upper()] for name in ("int32", "int64", "bool", "uint8", "int8")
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
    dtype: str | None = None,
    **others: Any,
) -> ModelProto | None:
    """Like `onnxslim.slim`: return the optimized model or, with `output_model`, write it there."""
    check_honoured("slim", others, _HARMLESS, off=("no_shape_infer",))
    if dtype and dtype not in ("fp16", "fp32"):
        raise cannot_honour("slim", "dtype", dtype)
    checked = [each.rpartition(":") for each in listed(model_check_inputs if model_check else None)]
    given = {name: _read_array(value) for name, _, value in checked if value.endswith(".npy")}
    shapes = dict(parse_input_shape(f"{name}:{value}") for name, _, value in checked if name not in given)
    typed_inputs, typed_outputs = (dict(map(_name_and_dtype, listed(ports))) for ports in (inputs, outputs))
    settings: api.Settings = {
        "input_shapes": dict(map(parse_input_shape, listed(input_shapes))),
        "inputs": [*typed_inputs],
        "outputs": [*typed_outputs],
        "skip": rules_to_skip([*listed(skip_optimizations), *listed(skip_fusion_patterns)]),
        "fold_limit": parse_byte_count(str(size_threshold)) if size_threshold else DEFAULT_FOLD_LIMIT,
        "freeze_initializers": True,
        "verify": model_check,
        "float16": "all" if dtype == "fp16" else False,
        "float32": dtype == "fp32",
    }
    settings["verify_inputs"] = feeds_for(model, settings, given, shapes)
    with optimized(model, settings) as module:
        _check_dtypes(module, typed_inputs | typed_outputs)
        if not output_model:
            return export_model(module)
        write(module, output_model, save_as_external_data)
    return None


def _name_and_dtype(port: str) -> tuple[str, DType | None]:
    name, _, suffix = port.rpartition(":")
    return (name, _DTYPES[suffix]) if name and suffix in _DTYPES else (port, None)


def _check_dtypes(module: ModuleOp, stated: dict[str, DType | None]) -> None:
    """`name:fp32` may state the type that a value has, but we do not convert it to another."""
    graph = main_graph(module)
    ports = *labels.input_labels(graph.body.block), *labels.output_labels(graph.body.block)
    for label, type_ in zip(ports, (*graph.function_type.inputs, *graph.function_type.outputs)):
        if stated.get(label.name) not in (None, dtype_of(type_)):
            raise UsageError(f"onnx_opt.compat.slim cannot change the type of '{label.name}'; give the name alone")


def _read_array(path: str) -> Any:
    try:
        return np.load(path)
    except (OSError, ValueError, EOFError) as error:
        raise UsageError(f"cannot read the input: {getattr(error, 'strerror', error)}", file=path) from None
