"""Inputs for a check, of which the caller may have given some values or shapes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from onnx import ModelProto

from onnx_dialect import labels, model
from onnx_dialect.dtypes import Array, DType
from onnx_dialect.errors import UsageError, suggestion
from onnx_dialect.types import dtype_of, is_tensor, shape_of
from onnx_opt import api
from onnx_opt.compat.running import optimized
from onnx_opt.options import AnyPath

FILLS = ("random", "ones", "zeros", "arange")


def feeds_for(
    source: ModelProto | AnyPath,
    settings: api.Settings,
    given: Mapping[str, Any],
    tested: Mapping[str, Sequence[Any]],
    fill: str = "random",
) -> list[dict[str, Any]]:
    """The `given` values, and made-up ones for the other inputs. If nothing was asked for, verification chooses."""
    if not given and not tested and fill == "random":
        return []
    with optimized(source, {**settings, "passes": (), "verify": False}) as module:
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
        feed[name] = _filled(shape, dtype_of(type_), fill, random).astype(dtype_of(type_).numpy)
    return [feed]


def _filled(shape: list[int], dtype: DType, fill: str, random: np.random.Generator) -> Array:
    if fill == "random":
        return np.asarray(random.standard_normal(shape) if dtype.is_float else random.integers(0, 2, shape))
    return np.arange(math.prod(shape)).reshape(shape) if fill == "arange" else np.full(shape, fill == "ones")
